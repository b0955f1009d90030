//! Lets `\w` match letters beyond ASCII. regex-lite alone would capture `Zo` from `Zoë`.

use std::collections::BTreeSet;

use regex_lite::Regex;

/// The regular expression with the letters of `text` added to its `\w`, unless that would change nothing.
pub(super) fn widen(regex: &Regex, text: &str) -> Option<Regex> {
    let source = regex.as_str();
    if text.is_ascii() || !(source.contains(r"\w") || source.contains(r"\W")) {
        return None;
    }
    let letters: BTreeSet<char> = text
        .chars()
        .filter(|c| !c.is_ascii() && c.is_alphanumeric())
        .collect();
    Regex::new(&with_letters(source, &String::from_iter(letters))).ok()
}

fn with_letters(source: &str, letters: &str) -> String {
    let mut widened = String::new();
    // A class such as `[[:digit:]\w]` has brackets inside it.
    let mut open_brackets = 0_usize;
    let mut chars = source.chars();
    while let Some(c) = chars.next() {
        match c {
            '[' => open_brackets += 1,
            ']' => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        let escaped = if c == '\\' { chars.next() } else { None };
        match (escaped, open_brackets) {
            (Some('w'), 0) => widened += &format!(r"[{letters}\w]"),
            (Some('w'), _) => widened += &format!(r"{letters}\w"),
            (Some('W'), 0) => widened += &format!(r"[^{letters}\w]"),
            _ => {
                widened.push(c);
                widened.extend(escaped);
            }
        }
    }
    widened
}
