//! What the two Markdown lexers share: bullets, comments, emphasis and the rows of tables.

use std::borrow::Cow;
use std::iter;

use super::lines::{Line, Lines};
use super::token::Token;
use super::{Error, ErrorKind};
use crate::Row;

/// What follows the mark of a list item.
pub(super) fn after_bullet(text: &str) -> Option<&str> {
    text.strip_prefix(['-', '*', '+'])
        .filter(|rest| rest.starts_with(char::is_whitespace))
        .map(str::trim_start)
}

/// The text of a line without its HTML comments. The other lines of a longer comment are taken from `rest`.
pub(super) fn without_comments<'a>(
    line: Line<'a>,
    rest: &mut Lines<'a>,
) -> Result<Cow<'a, str>, Error> {
    if !line.text.contains("<!--") {
        return Ok(line.text.into());
    }
    let mut kept = String::new();
    let mut text = line.text;
    while let Some(comment) =
        pieces(text).find(|piece| !piece.is_code && text[piece.start..].starts_with("<!--"))
    {
        kept.push_str(&text[..comment.start]);
        text = &text[comment.start..];
        // The dashes of `<!-->` both open and close it.
        match text["<!".len()..].split_once("-->") {
            Some((_, after)) if kept.is_empty() => text = after.trim_start(),
            Some((_, after)) => text = after,
            None if kept.is_empty() => {
                let unclosed = ErrorKind::UnclosedBlock("-->".to_owned());
                rest.find(ends_comment)
                    .ok_or_else(|| unclosed.at(line.at(text)))?;
                return Ok(kept.into());
            }
            None if skip_comment_in_paragraph(rest) => return Ok(kept.into()),
            None => break,
        }
    }
    Ok((kept + text).into())
}

fn ends_comment(line: &Line<'_>) -> bool {
    line.text
        .rsplit_once("-->")
        .is_some_and(|(_, after)| !after.contains("<!--"))
}

/// After text, `<!--` starts a comment only if that ends within the paragraph. Returns whether it does.
fn skip_comment_in_paragraph(rest: &mut Lines<'_>) -> bool {
    let mut ahead = rest.clone();
    let is_closed = ahead
        .find(|line| {
            line.text.is_empty() || line.text.contains("-->") || line.text.contains("<!--")
        })
        .is_some_and(|line| line.text.contains("-->"));
    if is_closed {
        *rest = ahead;
    }
    is_closed
}

/// One character of a line, or a whole run of backticks or of emphasis marks.
struct Piece<'a> {
    start: usize,
    text: &'a str,
    /// It stands between backticks.
    is_code: bool,
}

fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = text;
    let mut open_backticks = None;
    iter::from_fn(move || {
        let start = text.len() - rest.len();
        let first = rest.chars().next()?;
        rest = match first {
            '`' | '*' | '_' => rest.trim_start_matches(first),
            _ => &rest[first.len_utf8()..],
        };
        let piece = &text[start..text.len() - rest.len()];
        if open_backticks == Some(piece) {
            open_backticks = None;
        } else if first == '`' && open_backticks.is_none() {
            open_backticks = Some(piece);
        }
        Some(Piece {
            start,
            text: piece,
            is_code: open_backticks.is_some(),
        })
    })
}

/// Drops the pairs of `*` and `_` that stand around words, outside backticks.
pub(super) fn without_emphasis(text: &str) -> Cow<'_, str> {
    if !text.contains('*') && !text.contains('_') {
        return text.into();
    }
    let mut kept = Vec::new();
    // The places in `kept` of the marks that still wait for their partners.
    let mut open_stars = Vec::new();
    let mut open_underscores = Vec::new();
    for piece in pieces(text) {
        if piece.is_code || !piece.text.starts_with(['*', '_']) {
            kept.push(piece.text);
            continue;
        }
        let open = if piece.text.starts_with('*') {
            &mut open_stars
        } else {
            &mut open_underscores
        };
        let before = text[..piece.start].chars().next_back().unwrap_or(' ');
        let after = text[piece.start + piece.text.len()..]
            .chars()
            .next()
            .unwrap_or(' ');
        let ends_word =
            !before.is_whitespace() && (after.is_whitespace() || "*_`.,:;!?)".contains(after));
        let starts_word =
            !after.is_whitespace() && (before.is_whitespace() || "*_(".contains(before));
        if ends_word && let Some(opening) = open.pop() {
            kept[opening] = "";
            continue;
        }
        if starts_word {
            open.push(kept.len());
        }
        kept.push(piece.text);
    }
    kept.concat().into()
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
