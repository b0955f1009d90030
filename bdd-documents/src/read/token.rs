//! What a lexer makes of a line, and the pieces of syntax that formats share.

use std::borrow::Cow;

use super::language::Language;
use super::lines::{Line, Lines};
use super::{Cause, Mistake};
use crate::{At, Cell, DocString, Kind, Row, Step, Tag};

pub(super) trait Lexer {
    /// Reads `line`, and from `rest` whatever else belongs to the same token.
    fn token<'a>(&mut self, line: Line<'a>, rest: &mut Lines<'a>, context: Context) -> Token;

    fn language(&self) -> &'static Language;
}

/// What the builder would accept, where the same line could be two things.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// Nothing but comments and blank lines has come.
    pub(super) at_start: bool,
    pub(super) step_fits: bool,
    pub(super) examples_fit: bool,
    /// The last step has no doc string yet.
    pub(super) block_fits: bool,
    pub(super) table_fits: bool,
    /// The last heading has had nothing but its description.
    pub(super) describing: bool,
}

pub(super) enum Token {
    Blank,
    Comment,
    Prose,
    /// A line that the lexer has dealt with.
    Nothing,
    Tags(Vec<Tag>),
    Heading {
        kind: Kind,
        at: At,
        keyword: Cow<'static, str>,
        title: String,
    },
    /// One without a keyword, which ends a scenario.
    OtherHeading {
        /// Its level puts it inside that scenario.
        nested: bool,
    },
    Step(Step),
    Row(Row),
    Table(Vec<Row>),
    Block(DocString),
    Mistake(Mistake),
}

/// The cells between the bars of a line that starts with one. `\|`, `\n` and `\\` are escapes.
pub(super) fn row(line: Line<'_>) -> Row {
    cells(line.start(), line.text)
}

/// The row that is `written` at `at`.
pub(super) fn cells(at: At, written: &str) -> Row {
    const PADDING: [char; 7] = [' ', '\t', '\u{b}', '\u{c}', '\r', '\u{85}', '\u{a0}'];
    let (mut cells, mut text, mut start) = (Vec::new(), String::new(), at.column + 1);
    let mut chars = written.chars().zip(at.column..).skip(1);
    while let Some((c, column)) = chars.next() {
        match c {
            '|' => {
                let padding = text.chars().take_while(|c| PADDING.contains(c)).count() as u32;
                cells.push(Cell { column: start + padding, text: text.trim_matches(PADDING).to_owned() });
                text.clear();
                start = column + 1;
            }
            '\\' => match chars.next() {
                Some(('n', _)) => text.push('\n'),
                Some((c @ ('|' | '\\'), _)) => text.push(c),
                Some((c, _)) => text.extend(['\\', c]),
                None => {}
            },
            c => text.push(c),
        }
    }
    Row { at, cells }
}

/// The block that `opening` starts with `delimiter`, up to the line that `closes` it.
pub(super) fn block<'a>(
    opening: Line<'a>,
    delimiter: &str,
    rest: &mut Lines<'a>,
    closes: &dyn Fn(Line<'_>) -> bool,
) -> Result<DocString, Mistake> {
    let (at, start, mut content) = (opening.start(), rest.offset(), String::new());
    let media_type = Some(opening.text[delimiter.len()..].trim()).filter(|text| !text.is_empty()).map(str::to_owned);
    for line in rest {
        if closes(line) {
            content.pop();
            return Ok(DocString {
                at,
                delimiter: delimiter.to_owned(),
                media_type,
                content,
                span: start..line.offset,
            });
        }
        content.push_str(line.outdented(at.column - 1));
        content.push('\n');
    }
    Err(Mistake { at, cause: Cause::UnclosedBlock(delimiter.to_owned()) })
}
