//! The reports of `bdd`. Depend on `bdd-story`, which re-exports what users need.
//!
//! Each process appends its scenarios to the run's [`journal`]. At its end the journal is read into
//! a [`Report`], the one model that every format and Cucumber's [`messages`] are made from.

mod closing;
mod error;
mod formats;
mod formatter;
mod glossary;
mod holdings;
pub mod journal;
mod merge;
pub mod messages;
mod model;
mod nesting;
mod origin;
mod output;
mod process;
mod render;
mod reporter;
mod selection;
mod tag_links;

pub use closing::Closing;
pub use error::Error;
pub use formats::built_in_names;
pub use formatter::{Formatter, Output};
use glossary::Glossary;
pub use glossary::ParameterType;
pub use holdings::{Holdings, Ignored};
pub use merge::{is_shard, merge};
pub use model::Report;
pub use origin::{Candidate, Origin, Source, StepArgument, StepMatch};
pub use process::{Process, RunId};
pub use render::{latest_run, render};
pub use reporter::Reporter;
pub use selection::Reports;
pub use serde_json;
pub use tag_links::TagLink;
