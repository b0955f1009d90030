//! What a lexer makes of a line, and the pieces of syntax that formats share.

use super::language::Language;
use super::lines::{Line, Lines};
use super::{Error, ErrorKind};
use crate::{At, Cell, DocString, Kind, Meaning, Row, Step, Tag};

pub(super) trait Lexer {
    /// Reads `line`, and from `rest` whatever else belongs to the same token.
    fn token<'a>(
        &mut self,
        line: Line<'a>,
        rest: &mut Lines<'a>,
        context: Context,
    ) -> Result<Token, Error>;

    fn language(&self) -> &'static Language;
}

/// What the builder would accept next. It tells a lexer how to read a line that could be two things.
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
    pub(super) in_description: bool,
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
        keyword: &'static str,
        title: String,
    },
    /// A heading without a keyword, which ends a scenario.
    OtherHeading {
        /// Its level puts it inside that scenario.
        nested: bool,
    },
    Step(Step),
    Row(Row),
    Table(Vec<Row>),
    Block(DocString),
}

impl Token {
    pub(super) fn heading(at: At, keyword: &'static str, kind: Kind, title: &str) -> Self {
        Self::Heading {
            kind,
            at,
            keyword,
            title: title.to_owned(),
        }
    }

    pub(super) fn step(at: At, keyword: &'static str, meaning: Meaning, text: &str) -> Self {
        Self::Step(Step {
            at,
            keyword: keyword.into(),
            meaning,
            text: text.to_owned(),
            wraps_at: None,
            arguments: Vec::new(),
        })
    }
}

/// The cells between the bars of `text`, which starts with a bar at `at`.
pub(super) fn row(at: At, text: &str) -> Row {
    let mut cells = Vec::new();
    let mut column = at.column + 1;
    let mut rest = &text[1..];
    while let Some((written, after)) = split_at_bar(rest) {
        let padding = written.chars().take_while(|&c| is_padding(c)).count();
        cells.push(Cell {
            column: column + padding as u32,
            text: unescape(written.trim_matches(is_padding)),
        });
        column += written.chars().count() as u32 + 1;
        rest = after;
    }
    Row { at, cells }
}

/// Splits at the first bar that is not escaped.
fn split_at_bar(text: &str) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    for (index, c) in text.char_indices() {
        if c == '|' && !is_escaped {
            return Some((&text[..index], &text[index + 1..]));
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    None
}

/// The white space that Cucumber trims from a cell.
fn is_padding(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{a0}')
}

/// In a cell, `\|`, `\n` and `\\` are escapes.
fn unescape(cell: &str) -> String {
    if !cell.contains('\\') {
        return cell.to_owned();
    }
    let parts: Vec<_> = cell
        .split(r"\\")
        .map(|part| part.replace(r"\|", "|").replace(r"\n", "\n"))
        .collect();
    parts.join(r"\")
}

/// Reads the block that `opening` starts with `delimiter`, up to the line that `closes` it.
pub(super) fn block<'a>(
    opening: Line<'a>,
    delimiter: &str,
    rest: &mut Lines<'a>,
    closes: impl Fn(Line<'_>) -> bool,
) -> Result<DocString, Error> {
    let at = opening.start();
    let start = rest.offset();
    let media_type = opening.text[delimiter.len()..].trim();
    let mut lines = Vec::new();
    for line in rest {
        if closes(line) {
            return Ok(DocString {
                at,
                delimiter: delimiter.to_owned(),
                media_type: (!media_type.is_empty()).then(|| media_type.to_owned()),
                content: lines.join("\n"),
                span: start..line.offset,
            });
        }
        lines.push(line.outdented(at.column - 1));
    }
    Err(ErrorKind::UnclosedBlock(delimiter.to_owned()).at(at))
}
