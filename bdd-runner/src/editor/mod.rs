//! Checks a document's unsaved text for an editor, by the rules of a run.
//!
//! Only a test binary has its project's steps, so the language server starts one to [`check`] the text there.

mod check;
pub mod claim;
mod model;
pub(crate) mod serve;
pub mod wire;

pub use bdd_documents::matching::Part;

pub use self::check::{Findings, Problem, Question, check, definitions};
pub use self::model::{Analysis, Definition, Diagnostic, Heading, Location, Span, Step};
pub use self::serve::inspect;
