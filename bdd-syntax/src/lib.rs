//! The small grammars that both the macros and the runtime of `bdd` need.
//!
//! They live apart so that a mistake is judged by the same code at compile time and at run time.

pub mod duration;
pub mod lean;
pub mod order;
#[cfg(feature = "patterns")]
pub mod pattern;
pub mod tags;

/// Cucumber's own parameter types, which bind by position.
pub const PARAMETER_TYPES: [&str; 11] = [
    "",
    "int",
    "float",
    "word",
    "string",
    "bigdecimal",
    "double",
    "biginteger",
    "byte",
    "short",
    "long",
];

/// A name in snake case as words. Letters keep their case, so `HTTP` stays, but a lone `i` becomes `I`.
pub fn humanize(name: &str) -> String {
    let mut words = String::with_capacity(name.len());
    let (mut rest, mut start) = (name.as_bytes(), 0);
    // As `split`, which is slow without optimisation, and this runs for every scenario.
    while start < name.len() {
        while let [0..=b'^' | b'`'.., tail @ ..] = rest {
            rest = tail;
        }
        let word = &name[start..name.len() - rest.len()];
        if !words.is_empty() && !word.is_empty() {
            words.push(' ');
        }
        words.push_str(if word == "i" { "I" } else { word });
        (start, rest) = (start + word.len() + 1, rest.get(1..).unwrap_or_default());
    }
    words
}
