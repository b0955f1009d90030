//! Arguments as the user wrote them, for a report to show.

use proc_macro2::{TokenStream, TokenTree, token_stream};

use crate::tokens::{is_punct, is_word};

/// The source of each entry of a list with commas.
pub fn entries(list: TokenStream) -> Vec<String> {
    let entries = split(list.clone());
    // Most arguments are literals, which have no spacing to keep.
    if entries
        .iter()
        .all(|entry| matches!(entry.as_slice(), [TokenTree::Literal(_)]))
    {
        return entries.iter().map(|entry| entry[0].to_string()).collect();
    }

    // Only the stream that rustc made remembers the spacing: a rebuilt one prints `u32 :: MAX`. So
    // each entry is cut from the text of the whole, by its number of visible characters.
    let whole = list.to_string().replace('\n', " ");
    let is_visible = |character: char| !character.is_whitespace();
    let mut rest = whole.as_str();
    let mut sources = Vec::new();
    for entry in entries {
        let visible = TokenStream::from_iter(entry)
            .to_string()
            .matches(is_visible)
            .count();
        let comma = rest.match_indices(is_visible).nth(visible);
        let (source, after) = rest.split_at(comma.map_or(rest.len(), |(at, _)| at));
        sources.push(source.trim().to_owned());
        rest = after.strip_prefix(',').unwrap_or(after);
    }
    sources
}

/// The entries of a list with commas.
pub fn split(list: TokenStream) -> Vec<Vec<TokenTree>> {
    let mut tokens = list.into_iter();
    let entries = std::iter::repeat_with(|| entry(&mut tokens));
    entries.take_while(|entry| !entry.is_empty()).collect()
}

/// Takes an expression and its comma from a list, and returns the expression.
pub fn entry(list: &mut token_stream::IntoIter) -> Vec<TokenTree> {
    let mut entry = Vec::<TokenTree>::new();
    // A comma in generic arguments, or between a closure's bars, ends no entry.
    let mut angles = 0;
    let mut in_bars = false;
    let mut in_type = false;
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
