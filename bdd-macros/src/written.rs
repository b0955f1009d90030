//! Arguments as the user wrote them, for a report to show.

use proc_macro2::{TokenStream, TokenTree};

use crate::item::{is_punct, is_word};

/// The source of each entry of a list with commas.
pub fn entries(list: TokenStream) -> Vec<String> {
    let entries = split(list.clone());
    if entries.iter().all(|entry| matches!(entry.as_slice(), [TokenTree::Literal(_)])) {
        return entries.iter().map(|entry| entry[0].to_string()).collect();
    }

    // Only the stream that rustc made remembers the spacing: a rebuilt one prints `u32 :: MAX`. So each
    // entry is cut from the text of the whole, by its number of visible characters.
    let whole = list.to_string().replace('\n', " ");
    let (mut rest, is_visible) = (whole.as_str(), |c: char| !c.is_whitespace());
    let cut = |entry: Vec<TokenTree>| {
        let visible = TokenStream::from_iter(entry).to_string().matches(is_visible).count();
        let comma = rest.match_indices(is_visible).nth(visible).map_or(rest.len(), |(at, _)| at);
        let (source, after) = rest.split_at(comma);
        rest = after.strip_prefix(',').unwrap_or(after);
        source.trim().to_owned()
    };
    entries.into_iter().map(cut).collect()
}

fn split(list: TokenStream) -> Vec<Vec<TokenTree>> {
    let (mut entries, mut entry) = (Vec::new(), Vec::<TokenTree>::new());
    // A comma between `::<` and `>`, or between a closure's bars, ends no entry.
    let (mut angles, mut in_bars) = (0, false);
    for token in list {
        if let TokenTree::Punct(punct) = &token {
            let after = |symbol| entry.last().is_some_and(|previous| is_punct(previous, symbol));
            let starts_value = entry.last().is_none_or(|previous| is_word(previous, "move")) || after('=');
            match punct.as_char() {
                ',' if angles == 0 && !in_bars => {
                    entries.push(std::mem::take(&mut entry));
                    continue;
                }
                '<' if angles > 0 || starts_value || after(':') => angles += 1,
                '>' if angles > 0 && !after('-') => angles -= 1,
                '|' => in_bars = !in_bars && starts_value,
                _ => {}
            }
        }
        entry.push(token);
    }
    entries.extend(Some(entry).filter(|entry| !entry.is_empty()));
    entries
}
