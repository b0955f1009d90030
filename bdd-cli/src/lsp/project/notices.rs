//! What the user is told beside the diagnostics.

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;

use super::process::Fault;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Notice {
    /// No test binary of this workspace is known to run a document that is open.
    NoDefinitions(PathBuf),
    /// Cargo could not describe a workspace.
    Cargo(String),
    /// The test with this name gives no answers.
    Unusable(String, Fault),
    /// The test with this name answers only if it parses no values.
    NoValues(String, Fault),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDefinitions(workspace) => write!(
                f,
                "There are no step definitions yet for a document in {}, so its steps are not checked. \
                 Run the test that reads it with `cargo test`.",
                workspace.display()
            ),
            Self::Cargo(error) => write!(f, "Steps are not checked: {error}"),
            Self::Unusable(test, fault) => write!(
                f,
                "The steps of the test `{test}` are not checked until it is built again: {fault}"
            ),
            Self::NoValues(test, fault) => write!(
                f,
                "The test `{test}` was parsing the values of steps, and {fault}. Look at your `FromStr` \
                 implementations, which are not used until it is built again."
            ),
        }
    }
}

#[derive(Default)]
pub struct Notices {
    waiting: Vec<Notice>,
    given: HashSet<Notice>,
}

impl Notices {
    /// Does nothing if the same has been said before.
    pub fn add(&mut self, notice: Notice) {
        if self.given.insert(notice.clone()) {
            self.waiting.push(notice);
        }
    }

    pub fn take(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.waiting)
    }
}

impl Extend<Notice> for Notices {
    fn extend<T: IntoIterator<Item = Notice>>(&mut self, notices: T) {
        notices.into_iter().for_each(|notice| self.add(notice));
    }
}
