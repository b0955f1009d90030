//! Checks a document's unsaved text for an editor, by the rules of a run.

mod model;

pub use self::model::{Analysis, Definition, Diagnostic, Heading, Location, Part, Span, Step};
