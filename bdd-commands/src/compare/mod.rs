//! Compares what a program wrote with what was expected, line by line.

mod free;
mod revise;
mod search;
mod show;
mod watch;
mod wildcards;

use std::borrow::Cow;

use regex_lite::{Regex, RegexBuilder};

pub(crate) use self::revise::{Entry, MOST_MISMATCHES};
pub(crate) use self::show::{diff, excerpt};
pub(crate) use self::watch::Watch;
pub(crate) use self::wildcards::{Pattern, has_wildcard, literal};
use crate::Settings;

/// A byte that is not UTF-8 becomes the private-use character with this code plus its own value.
const STRAY: u32 = 0x10_ff00;

/// Bytes as text, such that different bytes never give the same text.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The characters that stand for stray bytes start with 0xF4, so real ones are taken apart too.
    if let Ok(text) = str::from_utf8(bytes)
        && !bytes.contains(&0xf4)
    {
        return text.into();
    }
    let stray =
        |byte: u8| char::from_u32(STRAY + u32::from(byte)).expect("it is in the last plane");
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match u32::from(c) {
                STRAY.. => text.extend(c.encode_utf8(&mut [0; 4]).bytes().map(stray)),
                _ => text.push(c),
            }
        }
        text.extend(chunk.invalid().iter().copied().map(stray));
    }
    text.into()
}

/// The bytes that [`decode`] made this text of.
pub(crate) fn encode(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for c in text.chars() {
        match u32::from(c).checked_sub(STRAY) {
            Some(stray) => bytes.push(stray as u8),
            None => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}

/// The lines of a text that count.
pub(crate) struct Lines<'a>(Vec<Line<'a>>);

#[derive(Clone)]
pub(crate) struct Line<'a> {
    /// Among all the lines, also those that do not count.
    pub(crate) index: usize,
    /// Without its ending and its trailing spaces.
    pub(crate) text: &'a str,
    /// With those spaces, which a regular expression may look for.
    untrimmed: &'a str,
    /// What is compared.
    key: Cow<'a, str>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str, settings: &Settings) -> Self {
        let line = |(index, text): (usize, &'a str)| {
            let untrimmed = text.trim_end_matches('\r');
            let text = text.trim_end_matches([' ', '\t', '\r']);
            Line {
                index,
                text,
                untrimmed,
                key: key(text, settings),
            }
        };
        let mut lines: Vec<_> = text.split_terminator('\n').enumerate().map(line).collect();
        // A final newline never matters, also if it is all there is.
        if settings.ignore_blank_lines || lines.len() == 1 {
            lines.retain(|line| !line.text.is_empty());
        }
        Self(lines)
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn sort(&mut self) {
        self.0.sort_by(|a, b| a.key.cmp(&b.key));
    }

    /// Whether all its lines are empty.
    pub(crate) fn is_blank(&self) -> bool {
        self.0.iter().all(|line| line.key.is_empty())
    }

    pub(crate) fn equals(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(|(a, b)| a.key == b.key)
    }

    /// The first line that `pattern` matches.
    pub(crate) fn matching(&self, pattern: &Regex) -> Option<usize> {
        self.0.iter().position(|line| {
            let has_spaces = line.untrimmed.len() > line.text.len();
            pattern.is_match(line.text) || (has_spaces && pattern.is_match(line.untrimmed))
        })
    }
}

/// What counts of a text under these settings.
fn key<'a>(text: &'a str, settings: &Settings) -> Cow<'a, str> {
    let mut key = Cow::Borrowed(text);
    if settings.ignore_whitespace {
        key = key.replace(char::is_whitespace, "").into();
    }
    if settings.ignore_case {
        key = key
            .chars()
            .flat_map(char::to_uppercase)
            .flat_map(char::to_lowercase)
            .collect();
    }
    key
}

/// Whether a line holds an expected one. Only a blank line holds a blank one.
fn holds(line: &str, expected: &str) -> bool {
    if expected.is_empty() {
        line.is_empty()
    } else {
        line.contains(expected)
    }
}

/// How much of a line a regular expression must match.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    WholeLine,
    Anywhere,
}

pub(crate) fn pattern(
    source: &str,
    extent: Extent,
    settings: &Settings,
) -> Result<Regex, regex_lite::Error> {
    let compile = |source: &str| {
        RegexBuilder::new(source)
            .case_insensitive(settings.ignore_case)
            .build()
    };
    // It is always compiled alone, because `a)(b` would be valid inside the group below.
    let anywhere = compile(source)?;
    match extent {
        Extent::Anywhere => Ok(anywhere),
        Extent::WholeLine => compile(&format!("^(?:{source})$")),
    }
}

#[cfg(test)]
mod tests;
