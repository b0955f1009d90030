//! Arguments as the user wrote them, for a report to show.

use bdd_syntax::lean::{Listed, replaced};
use proc_macro2::{TokenStream, TokenTree, token_stream};

use crate::item::{is_punct, is_word};

/// The source of each entry of a list with commas.
pub fn entries(list: TokenStream) -> Vec<String> {
    let entries = split(list.clone());
    if entries
        .iter()
        .all(|entry| matches!(entry.as_slice(), [TokenTree::Literal(_)]))
    {
        return entries.iter().map(|entry| entry[0].to_string()).listed();
    }

    // Only the stream that rustc made remembers the spacing: a rebuilt one prints `u32 :: MAX`. So each
    // entry is cut from the text of the whole, by its number of visible characters.
    let whole = replaced(&list.to_string(), &[("\n", " ")]);
    let (mut rest, is_visible) = (whole.as_str(), |c: char| !c.is_whitespace());
    let cut = |entry: Vec<TokenTree>| {
        let visible = TokenStream::from_iter(entry)
            .to_string()
            .matches(is_visible)
            .count();
        let comma = rest
            .match_indices(is_visible)
            .nth(visible)
            .map_or(rest.len(), |(at, _)| at);
        let (source, after) = rest.split_at(comma);
        rest = after.strip_prefix(',').unwrap_or(after);
        source.trim().to_owned()
    };
    entries.into_iter().map(cut).listed()
}

fn split(list: TokenStream) -> Vec<Vec<TokenTree>> {
    let (mut tokens, mut entries) = (list.into_iter(), Vec::new());
    loop {
        match entry(&mut tokens) {
            entry if entry.is_empty() => return entries,
            entry => entries.push(entry),
        }
    }
}

/// Takes an expression and its comma from a list, and returns the expression.
pub fn entry(list: &mut token_stream::IntoIter) -> Vec<TokenTree> {
    let mut entry = Vec::<TokenTree>::new();
    // A comma in generic arguments, or between a closure's bars, ends no entry.
    let (mut angles, mut in_bars, mut in_type) = (0, false, false);
    for token in list {
        in_type |= is_word(&token, "as");
        if let TokenTree::Punct(punct) = &token {
            let after = |symbol| {
                entry
                    .last()
                    .is_some_and(|previous| is_punct(previous, symbol))
            };
            let starts_value = entry
                .last()
                .is_none_or(|previous| is_word(previous, "move"))
                || after('=');
            let symbol = punct.as_char();
            match symbol {
                ',' if angles == 0 && !in_bars => break,
                '<' if angles > 0 || in_type || starts_value || after(':') => angles += 1,
                '>' if angles > 0 && !after('-') => angles -= 1,
                '|' => in_bars = !in_bars && starts_value,
                _ => {}
            }
            in_type = (in_type && ":&'".contains(symbol)) || (symbol == '>' && after('-'));
        }
        entry.push(token);
    }
    entry
}
