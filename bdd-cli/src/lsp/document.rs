//! A document that the editor has open.

use std::path::PathBuf;

use bdd_documents::Format;
use bdd_runner::editor::{self, Analysis};
use lsp_types::{Diagnostic, DiagnosticSeverity};

use super::project::Project;
use super::text::Text;
use super::uri;

pub struct Document {
    /// As the editor spelt it.
    pub uri: String,
    pub path: PathBuf,
    pub format: Format,
    pub text: Text,
    pub version: Option<i64>,
    /// The editor lacks the diagnostics of this text and these definitions.
    pub is_unpublished: bool,
    analysis: Option<Analysis>,
}

impl Document {
    /// Gives `None` for what no run would read, such as a Rust file or the left side of a diff.
    pub fn open(uri: &str, text: Text, version: Option<i64>) -> Option<Self> {
        let path = uri::to_path(uri)?;
        Some(Self {
            uri: uri.to_owned(),
            format: Format::of(&path.to_string_lossy())?,
            path,
            text,
            version,
            is_unpublished: true,
            analysis: None,
        })
    }

    /// Notes that the text or the definitions have changed.
    pub fn forget_analysis(&mut self) {
        self.analysis = None;
        self.is_unpublished = true;
    }

    /// The document with its analysis, which is made when it is first needed.
    pub fn analysed(&mut self, project: &mut Project) -> (&Self, &Analysis) {
        if self.analysis.is_none() {
            self.analysis = Some(project.analyse(&self.path, self.text.as_str()));
        }
        (self, self.analysis.as_ref().expect("it was just made"))
    }
}

pub fn diagnostic(found: &editor::Diagnostic, text: &Text) -> Diagnostic {
    Diagnostic {
        range: text.range(found.span.clone()),
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some("bdd".to_owned()),
        message: found.message.clone(),
        ..Diagnostic::default()
    }
}
