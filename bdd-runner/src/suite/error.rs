//! Why there is no suite to run.

use std::{fmt, io};

use bdd_runtime::ExtensionError;
use bdd_runtime::console::counted;

use super::Shard;
use bdd_documents::matching::phrasebook::MAX_COPIES;
use bdd_documents::read::{FileError, MAX_STEPS};

#[derive(Debug)]
pub enum Error {
    /// A file or folder that cannot be looked at, with its whole path.
    Inaccessible(String, io::Error),
    Unreadable(FileError),
    /// A scenario source or the humanizer failed.
    Extension(ExtensionError),
    /// A tag that sets an option has a wrong value.
    BadTag {
        place: String,
        tag: String,
        remedy: &'static str,
    },
    /// The scenario at this place has too many alternatives.
    TooManyCopies(String),
    /// This file or folder holds no scenario.
    Empty(String),
    NoScenario,
    /// No scenario in this file or folder has a step.
    NoSteps(String),
    /// `path` or `path:line`.
    NothingAt(String),
    NothingTagged(String),
    /// There are only this many scenarios to share out.
    EmptyShard(Shard, usize),
    RerunUnreadable(String, io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Inaccessible(path, error) => {
                write!(
                    f,
                    "could not look for documents in `{path}`: {error}\nhelp: check the path and its permissions"
                )
            }
            Self::Unreadable(error) => error.fmt(f),
            Self::Extension(error) => error.fmt(f),
            Self::BadTag { place, tag, remedy } => {
                write!(f, "{place}: {}", Self::bad_tag(tag, remedy))
            }
            Self::TooManyCopies(place) => write!(f, "{place}: {}", Self::too_many_copies()),
            Self::Empty(path) => write!(
                f,
                "there is no scenario in `{path}`\n\
                 help: documents are named `.feature`, `.feature.md`, `.md` or `.adoc`, and hold a `Scenario:`"
            ),
            Self::NoScenario => {
                f.write_str("there is no scenario to run\nhelp: name a folder of documents")
            }
            Self::NoSteps(path) => write!(
                f,
                "no scenario in `{path}` has a step\nhelp: write one, or mark the test `#[ignore]`"
            ),
            Self::NothingAt(place) => write!(
                f,
                "there is no scenario at `{place}`\n\
                 help: name one of this run's documents, and a line of a scenario, example row, rule or feature in it"
            ),
            Self::NothingTagged(tags) => {
                write!(
                    f,
                    "no scenario matches the tags `{tags}`\nhelp: check their spelling and letter case"
                )
            }
            Self::EmptyShard(shard, scenarios) => {
                write!(
                    f,
                    "the shard {shard} has no scenario to run\nhelp: use at most {}",
                    counted(*scenarios, "shard")
                )
            }
            Self::RerunUnreadable(path, error) => write!(
                f,
                "could not read the rerun file `{path}`: {error}\n\
                 help: `--report rerun:{path}` writes it; to select by a tag, use `--tags @{path}`"
            ),
        }
    }
}

impl std::error::Error for Error {}

/// The words of errors without their places, which an editor shows in its own way.
impl Error {
    pub(crate) fn bad_tag(tag: &str, remedy: &str) -> String {
        format!("the tag `{tag}` is malformed\n  help: {remedy}")
    }

    pub(crate) fn too_many_copies() -> String {
        format!(
            "the commands with `or` between them make too many copies of this scenario\n  \
             help: split it; it may have {MAX_COPIES}, and a document's copies {MAX_STEPS} steps"
        )
    }
}
