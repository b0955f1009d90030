//! What is known of the documents that an editor has open.

mod layout;

use std::path::Path;

use bdd_documents::{Format, read};
use bdd_runner::Environment;
use bdd_runner::editor::{Analysis, Definition};

use self::layout::Layout;

/// Checks documents against the steps that would run them. Each document's own path says which project it is in.
pub struct Project {
    notices: Vec<String>,
}

impl Project {
    pub fn new(_environment: Environment) -> Self {
        Self {
            notices: Vec::new(),
        }
    }

    /// Checks `text` as the document at the absolute `path`. A file that is no document gives nothing.
    pub fn analyse(&mut self, path: &Path, text: &str) -> Analysis {
        let name = path.to_string_lossy();
        if Format::of(&name).is_none() {
            return Analysis::default();
        }
        let (document, errors) = read::despite_errors(&name, text.to_owned());
        Layout::of(text).analysis(document.as_ref(), &errors)
    }

    /// The wordings that the document at `path` may use.
    pub fn definitions(&mut self, _path: &Path) -> Vec<Definition> {
        Vec::new()
    }

    /// Whether tests were built or run since the last call, so that the open documents need a new analysis.
    /// It is cheap enough to ask twice a second.
    pub fn has_changed(&mut self) -> bool {
        false
    }

    /// What the user should be told, such as that there are no definitions yet. Each is given once.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}
