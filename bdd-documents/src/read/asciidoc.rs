//! AsciiDoc's own blocks, comments and tables.

use std::mem;

use bdd_runtime::lean::Listed;

use super::lines::{Line, Lines};
use super::token::{self, Token};
use super::{Cause, Mistake};
use crate::{At, Cell, Row};

#[derive(Default)]
pub(super) struct AsciiDoc {
    /// What stood between the brackets above the next block, such as `source,json`.
    attributes: String,
}

impl AsciiDoc {
    /// The token of a line that Markdown would read differently.
    pub(super) fn token<'a>(&mut self, line: Line<'a>, rest: &mut Lines<'a>) -> Option<Token> {
        let text = line.text.trim_end();
        let is_delimiter = |mark| text.len() >= 4 && text.bytes().all(|byte| byte == mark);
        let token = match *text.as_bytes() {
            [] => return None,
            [b'+'] => Token::Nothing,
            [b'[', .., b']'] => {
                text[1..text.len() - 1].clone_into(&mut self.attributes);
                Token::Nothing
            }
            [mark @ (b'-' | b'.' | b'/' | b'+'), ..] if is_delimiter(mark) => {
                let attributes = mem::take(&mut self.attributes);
                let column = line.start().column;
                let closes =
                    |line: Line<'_>| line.text.trim_end() == text && line.start().column <= column;
                match token::block(line, text, rest, &closes) {
                    Ok(_) if mark != b'-' || attributes == "comment" => Token::Nothing,
                    Ok(mut block) => {
                        let language = attributes
                            .strip_prefix("source,")
                            .and_then(|rest| rest.split(',').next());
                        block.media_type = language.map(|language| language.trim().to_owned());
                        Token::Block(block)
                    }
                    Err(mistake) => Token::Mistake(mistake),
                }
            }
            [b'/', b'/', ..] => Token::Nothing,
            [b'|', b'=', b'=', b'=', ..] => {
                table(line, rest, columns(&mem::take(&mut self.attributes)))
            }
            // A block's title.
            [b'.', next, ..] if next.is_ascii_alphanumeric() => Token::Nothing,
            _ if mem::take(&mut self.attributes) == "comment" => {
                let end = if text == "--" { text } else { "" };
                match rest.find(|line| line.text.trim_end() == end) {
                    None if text == "--" => unclosed(line),
                    _ => Token::Nothing,
                }
            }
            _ => return None,
        };
        Some(token)
    }
}

fn unclosed(line: Line<'_>) -> Token {
    Token::Mistake(Mistake {
        at: line.start(),
        cause: Cause::UnclosedBlock(line.text.trim_end().to_owned()),
    })
}

/// How many columns `cols="1,2"`, `cols="3*"` or `cols=3` asks for.
fn columns(attributes: &str) -> Option<usize> {
    let (_, value) = attributes.split_once("cols=")?;
    let value = match value.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(['"', '\'']).next()?,
        None => value.split(',').next()?,
    };
    let count = |column: &str| {
        column
            .split_once('*')
            .and_then(|(count, _)| count.trim().parse().ok())
            .unwrap_or(1)
    };
    value.parse().ok().or_else(|| {
        value
            .split([',', ';'])
            .map(count)
            .reduce(usize::saturating_add)
    })
}

/// A cell runs from its bar to the next, on whatever line. Without `cols`, the first line gives the width.
fn table<'a>(opening: Line<'a>, rest: &mut Lines<'a>, mut width: Option<usize>) -> Token {
    let mut cells: Vec<(At, String)> = Vec::new();
    for line in rest.filter(|line| !line.text.starts_with("//")) {
        if line.text.trim_end() == opening.text.trim_end() {
            return Token::Table(rows(&cells, width.unwrap_or(1).max(1)));
        }
        // A style or an alignment may stand before a line's first bar.
        let is_style = |style: &str| style.trim_start_matches(['<', '^', '>', '.']).len() <= 1;
        let text = line
            .text
            .find('|')
            .filter(|&bar| is_style(&line.text[..bar]))
            .map_or(line.text, |bar| &line.text[bar..]);
        let text = if line.text.starts_with('\\') {
            line.text
        } else {
            text
        };
        let mut chars = text
            .trim_end()
            .chars()
            .chain(['\n'])
            .zip(line.at(text).column..)
            .peekable();
        while let Some((c, column)) = chars.next() {
            if c == '|' {
                cells.push((
                    At {
                        line: line.number,
                        column,
                    },
                    String::new(),
                ));
            } else if let Some((_, cell)) = cells.last_mut() {
                cell.push(
                    chars
                        .next_if(|next| c == '\\' && next.0 == '|')
                        .map_or(c, |bar| bar.0),
                );
            }
        }
        width = width.or(Some(cells.len()).filter(|&count| count > 0));
    }
    unclosed(opening)
}

/// A row also ends where its last line does: one short line must not shift every later cell.
fn rows(cells: &[(At, String)], width: usize) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for line in cells.chunk_by(|a, b| a.0.line == b.0.line) {
        let cells = line.iter().map(|(bar, text)| {
            let padding = text.bytes().take_while(|&byte| byte == b' ').count() as u32;
            Cell {
                column: bar.column + 1 + padding,
                text: text.trim().to_owned(),
            }
        });
        match rows
            .last_mut()
            .filter(|row| row.cells.len() + line.len() <= width)
        {
            Some(row) => row.cells.extend(cells),
            None => rows.push(Row {
                at: line[0].0,
                cells: cells.listed(),
            }),
        }
    }
    rows
}
