//! What a rendered page makes of each line. Markdown and AsciiDoc answer in the same terms.

use std::borrow::Cow;

use super::Error;
use super::lines::{Line, Lines};
use crate::{At, DocString, Row};

pub(super) trait Page {
    /// Reads `line`, and from `rest` whatever else belongs to the same block or heading.
    fn part<'a>(&mut self, line: Line<'a>, rest: &mut Lines<'a>) -> Result<Part<'a>, Error>;

    /// The text of `line`, if it goes on with the paragraph of the last part. A comment has none.
    fn continuation<'a>(&self, line: Line<'a>) -> Option<Cow<'a, str>>;
}

pub(super) struct Part<'a> {
    /// Where its text starts.
    pub(super) at: At,
    /// How many of the list items around the last part are also around this one. `None` if all are.
    pub(super) within: Option<usize>,
    pub(super) shape: Shape<'a>,
}

/// Texts are as they were written, but without their comments.
pub(super) enum Shape<'a> {
    Blank,
    /// A comment, or markup that leaves no text on the page.
    Hidden,
    Heading {
        level: usize,
        text: String,
    },
    /// The first line of a list item.
    Item {
        /// It is 1 for an item that is in no other.
        depth: usize,
        is_numbered: bool,
        text: Cow<'a, str>,
    },
    /// A line in which nothing is a heading, a bullet or a fence, whatever it looks like.
    Text(Setting, Cow<'a, str>),
    /// A line of a table, or one that starts with a bar.
    Row(Cow<'a, str>),
    Table(Vec<Row>),
    Block(DocString),
    /// A block that cannot be a doc string.
    OtherBlock,
    /// A fenced block that ends with its list item, and has no closing fence.
    OpenBlock(String),
    /// AsciiDoc's `include::`, `ifdef::` and the like.
    Directive,
}

/// What a line of text is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// An ordinary paragraph.
    Paragraph,
    /// Indented code, or a literal paragraph.
    Code,
    /// Raw HTML.
    Html,
    /// A quotation.
    Quote,
    /// What stands between `ifdef::` and `endif::`.
    Condition,
}

impl<'a> Shape<'a> {
    /// A table needs no row of dashes, and may be indented. The page then still shows its bars.
    pub(super) fn of_line(setting: Setting, text: Cow<'a, str>) -> Self {
        if text.is_empty() {
            Self::Hidden
        } else if text.starts_with('|') && matches!(setting, Setting::Paragraph | Setting::Code) {
            Self::Row(text)
        } else {
            Self::Text(setting, text)
        }
    }
}

/// The three or more backticks or tildes with which `text` would open a fenced block.
pub(super) fn fence(text: &str) -> Option<&str> {
    let mark = text.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let info = text.trim_start_matches(mark);
    let marks = &text[..text.len() - info.len()];
    let is_inline_code = mark == '`' && info.contains('`');
    (marks.len() >= 3 && !is_inline_code).then_some(marks)
}
