//! The standard `collect`, `join`, `replace` and sort, at a fraction of their compile time.
//!
//! Every type that those are used with costs up to thousands of lines of unoptimised code in each
//! user's cold build. These leave only a few lines generic. Here too is a search that is quick unoptimised.

use std::cmp::Ordering;

pub trait Listed: Iterator + Sized {
    /// As `collect`, without its specialisations.
    fn listed(self) -> Vec<Self::Item> {
        let mut list = Vec::new();
        for item in self {
            list.push(item);
        }
        list
    }

    /// As `collect` and `join`.
    fn joined(self, separator: &str) -> String
    where
        Self::Item: AsRef<str>,
    {
        let (mut text, mut before) = (String::new(), "");
        for item in self {
            text.push_str(std::mem::replace(&mut before, separator));
            text.push_str(item.as_ref());
        }
        text
    }
}

impl<I: Iterator> Listed for I {}

/// As `str::replace`, for each pair in turn.
pub fn replaced(text: &str, pairs: &[(&str, &str)]) -> String {
    pairs
        .iter()
        .fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
}

/// Sorts stably.
pub fn sort<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> Ordering) {
    for (a, b) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])) {
        items.swap(a, b);
    }
}

fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources = (0..length).listed();
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..length {
        // Walks one cycle of the permutation, and marks each index as being in its place.
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at);
            if source == start || source == at {
                break;
            }
            swaps.push((at, source));
            at = source;
        }
    }
    swaps
}

/// What follows the bytes that need no escape in JSON, a `<script>`, a table's cell or a terminal.
pub fn after_ordinary(mut bytes: &[u8]) -> &[u8] {
    // 0xc2 starts the control characters U+0080..=U+009F.
    macro_rules! ordinary {
        () => {
            b']'..=b'{' | b' ' | b'#'..=b';' | b'='..=b'[' | b'!' | b'}' | b'~' | 0x80..=0xc1 | 0xc3..
        };
    }
    // A turn of the loop costs more than a comparison. But rustc checks every combination, so more would be slow to build.
    while let [ordinary!(), ordinary!(), ordinary!(), rest @ ..] | [ordinary!(), rest @ ..] = bytes
    {
        bytes = rest;
    }
    bytes
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_odd_byte_is_found_wherever_it_stands() {
        for (byte, at) in (0..=255).flat_map(|byte| (0..15).map(move |at| (byte, at))) {
            let mut bytes = [b'a'; 15];
            bytes[at] = byte;
            let is_odd = byte < b' ' || b"\"<\\|\x7f\xc2".contains(&byte);
            assert_eq!(
                super::after_ordinary(&bytes).len(),
                if is_odd { 15 - at } else { 0 }
            );
        }
    }

    #[test]
    fn sorts_as_the_standard_library_does() {
        for length in 0..60 {
            let mut items: Vec<_> = (0..length)
                .map(|index| (index * 7919 % 13 % 5, index))
                .collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort(&mut items, &|a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
