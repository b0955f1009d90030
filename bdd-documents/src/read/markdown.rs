//! The pieces of Markdown that its two lexers share.

use std::borrow::Cow;

use bdd_runtime::lean::Listed;

use super::lines::{Line, Lines};
use super::token::{self, Token};
use super::{Cause, Mistake};
use crate::{DocString, Row};

/// The fenced block that starts on this line, if one does.
pub(super) fn fence<'a>(
    line: Line<'a>,
    rest: &mut Lines<'a>,
) -> Option<Result<DocString, Mistake>> {
    let line = Line {
        text: bullet(line.text).unwrap_or(line.text),
        ..line
    };
    let mark = line
        .text
        .chars()
        .next()
        .filter(|mark| matches!(mark, '`' | '~'))?;
    let info = line.text.trim_start_matches(mark);
    let delimiter = &line.text[..line.text.len() - info.len()];
    if delimiter.len() < 3 || (mark == '`' && info.contains('`')) {
        return None;
    }
    // A fence that is indented by four more is content.
    let deepest = line.start().column + 3;
    let closes = |line: Line<'_>| {
        line.text.starts_with(delimiter)
            && line.text.trim_start_matches(mark).trim().is_empty()
            && line.start().column <= deepest
    };
    Some(token::block(line, delimiter, rest, &closes))
}

/// What follows the mark of a list item.
pub(super) fn bullet(text: &str) -> Option<&str> {
    text.strip_prefix(['-', '*', '+'])
        .filter(|rest| rest.starts_with(char::is_whitespace))
        .map(str::trim_start)
}

/// The text of a line without its HTML comments. One that goes on takes its other lines from `rest`.
pub(super) fn uncommented<'a>(
    line: Line<'a>,
    rest: &mut Lines<'a>,
) -> Result<Cow<'a, str>, Mistake> {
    if !line.text.contains("<!--") {
        return Ok(line.text.into());
    }
    let (mut kept, mut text, mut code) = (String::new(), line.text, Code::default());
    while !text.is_empty() {
        if code.is_open() || !text.starts_with("<!--") {
            kept.push_str(code.take(&mut text));
        } else if let Some((_, after)) = text[2..].split_once("-->") {
            text = if kept.is_empty() {
                after.trim_start()
            } else {
                after
            };
        } else if kept.is_empty() {
            let unclosed = Mistake {
                at: line.at(text),
                cause: Cause::UnclosedBlock("-->".to_owned()),
            };
            let ends = |line: &Line<'_>| {
                line.text
                    .rsplit_once("-->")
                    .is_some_and(|(_, after)| !after.contains("<!--"))
            };
            return rest.find(ends).map(|_| "".into()).ok_or(unclosed);
        } else {
            // After text, a comment has to end within its paragraph.
            let mut ahead = rest.clone();
            let end = ahead.find(|line| {
                line.text.is_empty() || line.text.contains("-->") || line.text.contains("<!--")
            });
            match end {
                Some(end) if end.text.contains("-->") => *rest = ahead,
                _ => kept.push_str(text),
            }
            break;
        }
    }
    Ok(kept.into())
}

/// Whether a reader of a line is between backticks.
#[derive(Default)]
struct Code {
    backticks: usize,
}

impl Code {
    fn is_open(&self) -> bool {
        self.backticks > 0
    }

    /// Takes one character from `text`, or a whole run of backticks or emphasis marks.
    fn take<'a>(&mut self, text: &mut &'a str) -> &'a str {
        let length = match text.as_bytes() {
            [mark @ (b'`' | b'*' | b'_'), ..] => {
                text.len() - text.trim_start_matches(char::from(*mark)).len()
            }
            _ => text.chars().next().map_or(0, char::len_utf8),
        };
        let piece;
        (piece, *text) = text.split_at(length);
        if matches!(piece.as_bytes(), [b'`', ..]) && (!self.is_open() || self.backticks == length) {
            self.backticks = length - self.backticks;
        }
        piece
    }
}

/// Drops the pairs of `*` and `_` that stand around words, outside backticks.
pub(super) fn unemphasized(whole: &str) -> Cow<'_, str> {
    if !whole.contains('*') && !whole.contains('_') {
        return whole.into();
    }
    let (mut pieces, mut text, mut code) = (Vec::new(), whole, Code::default());
    let mut open = [Vec::new(), Vec::new()];
    while !text.is_empty() {
        let before = &whole[..whole.len() - text.len()];
        let mut piece = code.take(&mut text);
        if let (false, [mark @ (b'*' | b'_'), ..]) = (code.is_open(), piece.as_bytes()) {
            let (before, after) = (
                before.chars().next_back().unwrap_or(' '),
                text.chars().next().unwrap_or(' '),
            );
            let open = &mut open[usize::from(*mark == b'*')];
            if !before.is_whitespace()
                && (after.is_whitespace() || "*_`.,:;!?)".contains(after))
                && let Some(opening) = open.pop()
            {
                (pieces[opening], piece) = ("", "");
            } else if !after.is_whitespace() && (before.is_whitespace() || "*_(".contains(before)) {
                open.push(pieces.len());
            }
        }
        pieces.push(piece);
    }
    pieces.iter().joined("").into()
}

/// Whether this is like the row of dashes below a table's header.
pub(super) fn is_separator(row: &Row) -> bool {
    let is_dashes = |text: &str| {
        let text = text.strip_prefix(':').unwrap_or(text);
        text.starts_with('-') && matches!(text.trim_start_matches('-'), "" | ":")
    };
    !row.cells.is_empty() && row.cells.iter().all(|cell| is_dashes(&cell.text))
}

/// The token of a table's row, of which `before` came earlier. Further down, `| - | - |` is data.
pub(super) fn row_token(row: Row, before: usize) -> Token {
    match before {
        1 if is_separator(&row) => Token::Nothing,
        2.. if is_separator(&row) && row.cells.iter().all(|cell| cell.text.len() >= 3) => {
            Token::Mistake(Mistake {
                at: row.at,
                cause: Cause::SecondTable,
            })
        }
        _ => Token::Row(row),
    }
}
