//! What patterns are indexed by: a hash of each word, and of each pair of neighbouring words.
//!
//! A text can match a pattern only if it has all of the pattern's keys. The macros work those out,
//! so a process parses only the patterns that come close to a text of its own.

use super::expression::Node;

pub type Key = u16;

/// The keys of a step's whole text.
pub fn of_text(text: &str) -> Vec<Key> {
    let mut keys = Vec::new();
    let mut previous = None;
    for hash in word_hashes(text) {
        keys.push(to_key(hash));
        if let Some(previous) = previous.replace(hash) {
            keys.push(to_key(combine(previous, hash)));
        }
    }
    keys
}

/// The keys of every text that an expression matches, as [`to_bytes`] writes them.
pub fn of_expression(nodes: &[Node]) -> Vec<u8> {
    let mut keys = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        if let Node::Text(text) = node {
            keys.extend(of_fragment(text, index > 0, index + 1 < nodes.len()));
        }
    }
    to_bytes(&keys)
}

/// The keys of a part of a pattern. At an open end a word may go on in the step, so that word has none.
pub(super) fn of_fragment(mut text: &str, open_start: bool, open_end: bool) -> Vec<Key> {
    if open_start {
        text = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    }
    if open_end {
        text = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    }
    of_text(text)
}

/// The macros write keys as a byte string, which is one token for the compiler.
pub fn to_bytes(keys: &[Key]) -> Vec<u8> {
    keys.iter().flat_map(|key| key.to_le_bytes()).collect()
}

pub fn from_bytes(bytes: &[u8]) -> Vec<Key> {
    let (pairs, _) = bytes.as_chunks();
    pairs.iter().map(|&pair| Key::from_le_bytes(pair)).collect()
}

/// A word is a run of ASCII letters and digits, or one character beyond ASCII: not all scripts have spaces.
fn word_hashes(text: &str) -> Vec<u32> {
    let mut hashes = Vec::new();
    let mut word = None;
    for c in text.chars() {
        if c.is_ascii_alphanumeric() {
            word = Some(combine(word.unwrap_or(0), c.into()));
            continue;
        }
        if let Some(hash) = word.take() {
            hashes.push(hash);
        }
        if !c.is_ascii() {
            hashes.push(c.into());
        }
    }
    hashes.extend(word);
    hashes
}

fn combine(hash: u32, next: u32) -> u32 {
    hash.wrapping_mul(16_777_619).wrapping_add(next)
}

/// Mixes all bits of the hash into its upper half, and takes that.
fn to_key(hash: u32) -> Key {
    (hash.wrapping_mul(0x9e37_79b1) >> 16) as Key
}
