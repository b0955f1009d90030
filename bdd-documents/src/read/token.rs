//! What a lexer makes of a line, and the pieces of syntax that formats share.

use std::borrow::Cow;

use bdd_runtime::lean::{Listed, replaced};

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

/// The row that is `written` at `at`, from its first bar.
pub(super) fn cells(at: At, written: &str) -> Row {
    // Slice patterns, unlike searches of a `str`, are quick without optimisation.
    let (mut cells, mut column, mut rest) = (Vec::new(), at.column + 1, &written.as_bytes()[1..]);
    loop {
        while let [b' ' | b'\t' | 0x0b..=0x0d, tail @ ..] | [0xc2, 0x85 | 0xa0, tail @ ..] = rest {
            (rest, column) = (tail, column + 1);
        }
        let (start, first_column, mut has_escape) = (written.len() - rest.len(), column, false);
        let mut end = start;
        loop {
            let (tail, width, is_padding) = match rest {
                [] => return Row { at, cells },
                [b'|', ..] => break,
                [b' ' | b'\t' | 0x0b..=0x0d, tail @ ..] | [0xc2, 0x85 | 0xa0, tail @ ..] => {
                    (tail, 1, true)
                }
                [b'\\', b'|' | b'\\' | b'n', tail @ ..] => {
                    has_escape = true;
                    (tail, 2, false)
                }
                [0x80..=0xbf, tail @ ..] => (tail, 0, false),
                [_, tail @ ..] => (tail, 1, false),
            };
            (rest, column) = (tail, column + width);
            if !is_padding {
                end = written.len() - rest.len();
            }
        }
        let text = &written[start..end];
        cells.push(Cell {
            column: first_column,
            text: if has_escape {
                unescaped(text)
            } else {
                text.to_owned()
            },
        });
        (rest, column) = (&rest[1..], column + 1);
    }
}

fn unescaped(cell: &str) -> String {
    cell.split(r"\\")
        .map(|part| replaced(part, &[(r"\|", "|"), (r"\n", "\n")]))
        .joined(r"\")
}

/// The block that `opening` starts with `delimiter`, up to the line that `closes` it.
pub(super) fn block<'a>(
    opening: Line<'a>,
    delimiter: &str,
    rest: &mut Lines<'a>,
    closes: &dyn Fn(Line<'_>) -> bool,
) -> Result<DocString, Mistake> {
    let (at, start, mut content) = (opening.start(), rest.offset(), String::new());
    let media_type = Some(opening.text[delimiter.len()..].trim())
        .filter(|text| !text.is_empty())
        .map(str::to_owned);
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
    Err(Mistake {
        at,
        cause: Cause::UnclosedBlock(delimiter.to_owned()),
    })
}
