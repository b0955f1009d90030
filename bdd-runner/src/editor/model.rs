//! What an editor is told. Each [`Span`] is in bytes of the text that was analysed, byte order mark included.

use std::ops::Range;
use std::path::PathBuf;

use bdd_documents::Kind;
use bdd_documents::matching::Part;
use bdd_runtime::Role;

/// It lies in the text, and starts and ends between characters.
pub type Span = Range<usize>;

/// All that is known of one document's text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// In the order of the text.
    pub steps: Vec<Step>,
    /// It is empty for Markdown or AsciiDoc that has no scenario.
    pub outline: Vec<Heading>,
}

/// Something that would fail a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub span: Span,
    /// Plain text, whose further lines may give a remedy.
    pub message: String,
    /// For an undefined step: texts that could replace the one at `span`, the nearest first.
    pub wordings: Vec<String>,
    /// For an undefined step: Rust code that would define it.
    pub snippet: Option<String>,
}

/// A step as it is written, so one of an outline or a background is here once.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// From its keyword to the end of its text.
    pub span: Span,
    /// Its text alone.
    pub text: Span,
    /// Its own, or the one that it continues.
    pub role: Option<Role>,
    /// Several if it is ambiguous, or if that depends on the example or the tags. A command step has none.
    pub definitions: Vec<Definition>,
}

/// One wording of a step.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    /// The keywords that it is for.
    pub roles: Vec<Role>,
    /// As its author wrote it, to be shown.
    pub pattern: String,
    /// What to type for it.
    pub parts: Vec<Part>,
    /// Its doc comment, as Markdown. It may be empty.
    pub doc: String,
    /// `None` for a command step.
    pub location: Option<Location>,
}

/// A place in Rust source. Both numbers count from 1, the column in characters.
#[derive(Clone, Debug, PartialEq)]
pub struct Location {
    /// It is absolute in an [`Analysis`].
    pub file: PathBuf,
    pub line: u32,
    pub column: u32,
}

/// A feature, rule, background, scenario or table of examples.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub kind: Kind,
    /// In the document's language.
    pub keyword: String,
    /// It may be empty.
    pub title: String,
    /// The heading's own line, which lies within `span`.
    pub line: Span,
    /// The heading with all that belongs to it.
    pub span: Span,
    pub children: Vec<Heading>,
}
