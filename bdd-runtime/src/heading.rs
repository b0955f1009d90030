//! The headings that stand between a document's feature and its scenarios.

use crate::Scenario;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeadingKind {
    Rule,
    Background,
    Outline,
    Examples,
}

/// What a document says in and below a heading, apart from steps and rows.
#[derive(Clone, Debug)]
pub struct Heading {
    pub kind: HeadingKind,
    pub line: u32,
    /// In the document's language, without its colon.
    pub keyword: String,
    pub title: String,
    pub description: String,
    /// Only its own.
    pub tags: Vec<String>,
}

impl Scenario {
    /// The headings of one kind that it stands under, the outermost first.
    #[doc(hidden)]
    pub fn headings(&self, kind: HeadingKind) -> impl Iterator<Item = &Heading> {
        let all = self.story.as_ref().map_or(&[][..], |story| &story.headings);
        let find = |line: &u32| all.binary_search_by_key(line, |heading| heading.line).ok();
        self.heading_lines
            .iter()
            .filter_map(move |line| all.get(find(line)?))
            .filter(move |heading| heading.kind == kind)
    }
}
