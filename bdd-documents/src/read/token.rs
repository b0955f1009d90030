//! What a lexer makes of a line, and the pieces of syntax that formats share.

use super::language::Language;
use super::lines::{Line, Lines};
use super::{Error, ErrorKind};
use crate::{At, Cell, DocString, Kind, Meaning, Row, Step, Surroundings, Tag};

pub(super) trait Lexer {
    /// Reads `line`, and from `rest` whatever else belongs to the same token.
    fn token<'a>(
        &mut self,
        line: Line<'a>,
        rest: &mut Lines<'a>,
        context: Context,
    ) -> Result<Token, Error>;

    fn language(&self) -> &'static Language;

    /// What it has found around the steps, once the document is read.
    fn surroundings(self: Box<Self>) -> Surroundings {
        Surroundings::default()
    }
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
    /// A `console` block that no step takes.
    Transcript(DocString),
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

    /// The lines of a wrapped step have `\n` between them.
    pub(super) fn step(at: At, keyword: &'static str, meaning: Meaning, text: &str) -> Self {
        let wraps_at = text.find('\n');
        Self::Step(Step {
            at,
            keyword: keyword.into(),
            meaning,
            text: match wraps_at {
                Some(_) => text.replace('\n', " "),
                None => text.to_owned(),
            },
            wraps_at,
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
    cells.shrink_to_fit();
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

/// Whether this is like the row of dashes below a table's header.
pub(super) fn is_separator(row: &Row) -> bool {
    let is_dashes = |text: &str| {
        let text = text.strip_prefix(':').unwrap_or(text);
        text.starts_with('-') && matches!(text.trim_start_matches('-'), "" | ":")
    };
    !row.cells.is_empty() && row.cells.iter().all(|cell| is_dashes(&cell.text))
}

/// The token of a table's row. Below the second row, `| - | - |` is data.
pub(super) fn row_token(row: Row, rows_above: usize) -> Result<Token, Error> {
    match rows_above {
        1 if is_separator(&row) => Ok(Token::Nothing),
        2.. if is_separator(&row) && row.cells.iter().all(|cell| cell.text.len() >= 3) => {
            Err(ErrorKind::SecondTable.at(row.at))
        }
        _ => Ok(Token::Row(row)),
    }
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

/// The tags of a line that has nothing else, with or without backticks.
pub(super) fn tags(mut at: At, text: &str) -> Option<Vec<Tag>> {
    let mut tags = Vec::new();
    for word in text.split(char::is_whitespace) {
        let name = word.trim_matches('`');
        if name.len() > 1 && name.starts_with('@') {
            let column = at.column + u32::from(word.starts_with('`'));
            tags.push(Tag {
                at: At { column, ..at },
                name: name.to_owned(),
            });
        } else if !word.is_empty() {
            return None;
        }
        at.column += word.chars().count() as u32 + 1;
    }
    Some(tags)
}
