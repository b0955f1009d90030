//! AsciiDoc's own tables.

use super::lines::{Line, Lines};
use super::{Error, ErrorKind};
use crate::{At, Cell, Row};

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
pub(super) fn read(
    opening: Line<'_>,
    rest: &mut Lines<'_>,
    attributes: &str,
) -> Result<Vec<Row>, Error> {
    let mut width = columns(attributes);
    let mut cells = Vec::new();
    for line in rest.filter(|line| !line.text.starts_with("//")) {
        if line.text.trim_end() == opening.text.trim_end() {
            return Ok(rows(&cells, width.unwrap_or(1).max(1)));
        }
        add_cells(line, &mut cells);
        if width.is_none() && !cells.is_empty() {
            width = Some(cells.len());
        }
    }
    Err(ErrorKind::UnclosedBlock(opening.text.trim_end().to_owned()).at(opening.start()))
}

/// Adds the place of each bar and the text after it. Text before the first bar continues the last cell.
fn add_cells(line: Line<'_>, cells: &mut Vec<(At, String)>) {
    let text = without_style(line.text);
    let mut chars = text
        .trim_end()
        .chars()
        .chain(['\n'])
        .zip(line.at(text).column..)
        .peekable();
    while let Some((c, column)) = chars.next() {
        if c == '|' {
            let line = line.number;
            cells.push((At { line, column }, String::new()));
        } else if let Some((_, cell)) = cells.last_mut() {
            let escapes_bar = c == '\\' && chars.next_if(|&(next, _)| next == '|').is_some();
            cell.push(if escapes_bar { '|' } else { c });
        }
    }
}

/// An alignment and a style of one letter may stand before a line's first bar.
fn without_style(text: &str) -> &str {
    let Some(bar) = text.find('|') else {
        return text;
    };
    let style = text[..bar].trim_start_matches(['<', '^', '>', '.']);
    if style.len() <= 1 && !text.starts_with('\\') {
        &text[bar..]
    } else {
        text
    }
}

/// A row also ends where its last line does: one short line must not shift every later cell.
fn rows(cells: &[(At, String)], width: usize) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for line in cells.chunk_by(|(a, _), (b, _)| a.line == b.line) {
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
                cells: cells.collect(),
            }),
        }
    }
    rows
}
