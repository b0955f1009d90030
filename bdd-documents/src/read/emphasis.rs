//! Emphasis in headings and steps, by one rule for Markdown and AsciiDoc.

use std::borrow::Cow;
use std::iter;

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
