//! The small grammars that both the macros and the runtime of `bdd` need.
//!
//! They live apart so that the same code finds an error at compile time and at run time.

pub mod duration;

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
    let words: Vec<_> = name
        .split('_')
        .filter(|word| !word.is_empty())
        .map(|word| if word == "i" { "I" } else { word })
        .collect();
    words.join(" ")
}
