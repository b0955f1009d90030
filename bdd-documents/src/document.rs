//! The tree that every format is read into.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use bdd_runtime::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gherkin,
    /// Cucumber's Markdown with Gherkin.
    GherkinMarkdown,
    Markdown,
    AsciiDoc,
}

impl Format {
    /// The format of a file, by the end of its name in any letter case.
    pub fn of(path: &str) -> Option<Self> {
        let endings = [
            (".feature", Self::Gherkin),
            (".feature.md", Self::GherkinMarkdown),
            (".md", Self::Markdown),
            (".adoc", Self::AsciiDoc),
        ];
        let path = path.to_ascii_lowercase();
        endings
            .into_iter()
            .find(|(ending, _)| path.ends_with(ending))
            .map(|(_, format)| format)
    }

    /// Whether it is a format for any document, in which scenarios stand among prose.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Markdown | Self::AsciiDoc)
    }
}

#[derive(Debug)]
pub struct Document {
    pub path: String,
    /// As it was saved, byte order mark included. The reports share it.
    pub text: Arc<str>,
    pub format: Format,
    pub language: &'static str,
    /// In Gherkin, at most one feature. Other formats may also have a background and scenarios here.
    pub sections: Vec<Section>,
    /// The number and text of each comment line.
    pub comments: Vec<(u32, String)>,
    pub(crate) surroundings: Surroundings,
}

/// What a page has in and near the bullets of its steps. Only the definitions can tell whether it is prose.
/// Each entry starts with the place of the step above it and its own, and they are in the order of the text.
#[derive(Debug, Default)]
pub(crate) struct Surroundings {
    /// What the bullets hold besides their sentences.
    pub(crate) contents: Vec<(At, At, Content)>,
    /// The text of prose that may have been meant as a step.
    pub(crate) remarks: Vec<(At, At, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Block,
    Table,
    List,
    /// More of the sentence, right below a block or a table.
    Text,
}

/// A position. Both parts count from 1, the column in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct At {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Feature,
    Rule,
    Background,
    Scenario,
    Examples,
}

/// A heading and what belongs to it.
#[derive(Debug)]
pub struct Section {
    pub kind: Kind,
    pub at: At,
    pub keyword: Cow<'static, str>,
    pub title: String,
    pub description: String,
    pub tags: Vec<Tag>,
    pub steps: Vec<Step>,
    /// The table of an `Examples` section, header first.
    pub rows: Vec<Row>,
    pub children: Vec<Section>,
}

impl Section {
    /// Whether it is a scenario with at least one example row.
    pub(crate) fn has_examples(&self) -> bool {
        self.children.iter().any(|examples| examples.rows.len() > 1)
    }
}

#[derive(Debug)]
pub struct Tag {
    pub at: At,
    /// With its `@`.
    pub name: String,
}

/// What a step's keyword says of its role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Opens(Role),
    /// `And` or `But`.
    Continues,
    /// `*`, or a word that its language has for several roles.
    Unknown,
}

impl Meaning {
    /// The role of a step with this keyword, below a step with the role `previous`.
    pub fn role_after(self, previous: Option<Role>) -> Option<Role> {
        match self {
            Self::Opens(role) => Some(role),
            Self::Continues => previous,
            Self::Unknown => None,
        }
    }
}

#[derive(Debug)]
pub struct Step {
    pub at: At,
    /// With the space that follows it, in languages that have one.
    pub keyword: Cow<'static, str>,
    pub meaning: Meaning,
    pub text: String,
    /// Where in `text` the lines that continue its bullet start, with the space before them.
    pub wraps_at: Option<usize>,
    /// At most one of each kind.
    pub arguments: Vec<Argument>,
}

#[derive(Debug)]
pub enum Argument {
    Table(Vec<Row>),
    DocString(DocString),
}

#[derive(Debug)]
pub struct Row {
    pub at: At,
    pub cells: Vec<Cell>,
}

#[derive(Debug)]
pub struct Cell {
    pub column: u32,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct DocString {
    pub at: At,
    pub delimiter: String,
    pub media_type: Option<String>,
    /// Its lines with `\n` between them, less the indentation of its fence.
    pub content: String,
    /// Where the lines between its fences are in the document's text, line endings included.
    pub span: Range<usize>,
}
