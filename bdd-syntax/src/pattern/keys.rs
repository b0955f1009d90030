//! What patterns are indexed by: a hash of each word, and of each pair of neighbours.
//!
//! A text can match a pattern only if it has all of the pattern's keys. The macros work those out,
//! so a process parses only the patterns that come close to a text of its own.

use super::expression::Node;

/// Adds the keys of `text`, two bytes each. A word at an open end may go on in what is matched, so it has none.
///
/// A word is a run of ASCII letters and digits, or one character beyond ASCII: not all scripts have spaces.
pub fn add(text: &str, open_start: bool, open_end: bool, keys: &mut Vec<u8>) {
    // Slice patterns and plain arithmetic, because this runs unoptimised for every step.
    let (mut rest, mut previous) = (text.as_bytes(), None);
    while let [first, tail @ ..] = rest {
        let (at_start, mut hash) = (rest.len() == text.len(), *first as u64);
        rest = tail;
        let is_open = match *first {
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
                while let [byte @ (b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z'), tail @ ..] = rest {
                    (hash, rest) = ((hash * 16_777_619 + *byte as u64) & 0xffff_ffff, tail);
                }
                (open_start && at_start) || (open_end && rest.is_empty())
            }
            0x80.. => {
                while let [byte @ 0x80..=0xbf, tail @ ..] = rest {
                    (hash, rest) = (hash << 8 | *byte as u64, tail);
                }
                false
            }
            _ => continue,
        };
        if !is_open {
            push(hash, keys);
            if let Some(previous) = previous {
                push((previous * 65_599 + hash) & 0xffff_ffff, keys);
            }
            previous = Some(hash);
        }
    }
}

fn push(hash: u64, keys: &mut Vec<u8>) {
    let mixed = hash * 0x9e37_79b1;
    keys.push((mixed >> 16) as u8);
    keys.push((mixed >> 24) as u8);
}

pub fn of_expression(nodes: &[Node]) -> Vec<u8> {
    let mut keys = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        if let Node::Text(text) = node {
            add(text, index > 0, index + 1 < nodes.len(), &mut keys);
        }
    }
    keys
}
