//! The standard `collect`, `join`, `replace`, sort and map, at a fraction of their compile time.
//!
//! Every type that those are used with costs up to thousands of lines of unoptimised code in each
//! user's cold build. These leave only a few lines generic. Here too is a search that is quick unoptimised.

use std::cmp::Ordering;
use std::collections::BTreeMap;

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
    pairs.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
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
    while let [ordinary!(), ordinary!(), ordinary!(), rest @ ..] | [ordinary!(), rest @ ..] = bytes {
        bytes = rest;
    }
    bytes
}

/// Numbers distinct texts from zero, in the order that they come.
#[derive(Default)]
pub struct Keys(BTreeMap<String, usize>);

impl Keys {
    pub fn get(&self, key: &str) -> Option<usize> {
        self.0.get(key).copied()
    }

    /// Returns whether `key` is new.
    pub fn insert(&mut self, key: &str) -> bool {
        !self.0.contains_key(key) && self.0.insert(key.to_owned(), self.0.len()).is_none()
    }
}

/// A map from texts that only grows.
pub struct Map<V> {
    keys: Keys,
    /// In the order of insertion.
    pub values: Vec<V>,
}

impl<V> Default for Map<V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<V> Map<V> {
    pub const fn new() -> Self {
        Self { keys: Keys(BTreeMap::new()), values: Vec::new() }
    }

    pub fn get(&self, key: &str) -> Option<&V> {
        Some(&self.values[self.keys.get(key)?])
    }

    /// The value for `key`, which `make` gives if there is none.
    pub fn entry(&mut self, key: &str, make: impl FnOnce() -> V) -> &mut V {
        let index = match self.keys.get(key) {
            Some(index) => index,
            None => {
                self.values.push(make());
                self.keys.insert(key);
                self.values.len() - 1
            }
        };
        &mut self.values[index]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_odd_byte_is_found_wherever_it_stands() {
        for (byte, at) in (0..=255).flat_map(|byte| (0..15).map(move |at| (byte, at))) {
            let mut bytes = [b'a'; 15];
            bytes[at] = byte;
            let is_odd = byte < b' ' || b"\"<\\|\x7f\xc2".contains(&byte);
            assert_eq!(super::after_ordinary(&bytes).len(), if is_odd { 15 - at } else { 0 });
        }
    }

    #[test]
    fn sorts_as_the_standard_library_does() {
        for length in 0..60 {
            let mut items: Vec<_> = (0..length).map(|index| (index * 7919 % 13 % 5, index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort(&mut items, &|a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
