//! Finds the keyword that a misspelt word was meant to be.

use bdd_runtime::Role;

use super::language::{Language, NearMiss};
use crate::{Kind, Meaning};

pub(super) const STEP_KEYWORDS: [(&str, Meaning); 5] = [
    ("Given ", Meaning::Opens(Role::Given)),
    ("When ", Meaning::Opens(Role::When)),
    ("Then ", Meaning::Opens(Role::Then)),
    ("And ", Meaning::Continues),
    ("But ", Meaning::Continues),
];

/// The words that are one slip away from a step's keyword, and may well start a sentence.
const ORDINARY_WORDS: &[&str] = &[
    "give", "gives", "gwen", "wren", "chen", "ten", "the", "theo", "they", "thin", "ad", "add",
    "aid", "amd", "an", "ana", "ann", "ant", "any", "andy", "band", "end", "gnd", "hand", "land",
    "nand", "rand", "sand", "bat", "bet", "bit", "bot", "bud", "buf", "bug", "bun", "bus", "buy",
    "cut", "dut", "gut", "hut", "mut", "nut", "out", "put", "sut",
];

/// The step keyword that `text` was probably meant to start with.
pub(super) fn step_keyword(language: &Language, text: &str) -> Option<&'static str> {
    match language.near_miss(text) {
        Some(NearMiss::Step(keyword)) => Some(keyword),
        _ if language.code == "en" => english_step_keyword(text),
        // Only English has a list of ordinary words. Swapped letters hardly make one in any language.
        _ => {
            let mut word = letters(text.split_whitespace().next()?);
            let mut keywords = language.steps.iter().map(|&(keyword, _)| keyword);
            let written: String = word.iter().collect();
            word.sort_unstable();
            keywords.find(|keyword| {
                let mut sorted = letters(keyword);
                sorted.sort_unstable();
                sorted.len() >= 4 && sorted == word && differ_by(1, &written, keyword)
            })
        }
    }
}

/// The English step keyword that the first word of `text` was probably meant to be.
pub(super) fn english_step_keyword(text: &str) -> Option<&'static str> {
    let word = first_token(text);
    let mut ordinary = ORDINARY_WORDS.iter();
    nearest_english_step(word).filter(|_| !ordinary.any(|it| it.eq_ignore_ascii_case(word)))
}

/// The English step keyword that is at most one slip away from `word`.
pub(super) fn nearest_english_step(word: &str) -> Option<&'static str> {
    if word.len() > 8 || !word.chars().all(char::is_alphabetic) {
        return None;
    }
    let within = |slips| {
        let mut keywords = STEP_KEYWORDS.into_iter().map(|(keyword, _)| keyword);
        keywords.find(|keyword| differ_by(slips, word, keyword))
    };
    within(0).or_else(|| within(1))
}

/// What `text` has before its first space, less a mark of punctuation.
pub(super) fn first_token(text: &str) -> &str {
    let token = text.split_whitespace().next().unwrap_or_default();
    token.trim_end_matches([':', ',', '.'])
}

/// The English step that `text` is, in any letter case: its keyword, what that means, and the rest.
pub(super) fn english_step(text: &str) -> Option<(&'static str, Meaning, &str)> {
    STEP_KEYWORDS.into_iter().find_map(|(keyword, meaning)| {
        let text = after_keyword(text, keyword.trim_end())?;
        (!text.starts_with(':')).then_some((keyword, meaning, text.trim()))
    })
}

/// What follows `keyword`, if that is how `text` starts, in any letter case.
pub(super) fn after_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(keyword.len())?;
    let ends = |c: char| c.is_whitespace() || matches!(c, ':' | '`');
    (start.eq_ignore_ascii_case(keyword) && rest.chars().next().is_none_or(ends)).then_some(rest)
}

/// The keyword of a scenario or a background that `text` misspells, or has without its colon.
pub(super) fn heading_keyword(language: &Language, text: &str) -> Option<&'static str> {
    if language.heading(text, false).is_some() {
        return None;
    }
    let is_meant = |keyword: &&str| match text.split_once(':') {
        Some((label, _)) if label.len() < 80 => is_near(label.trim_end(), keyword),
        _ => text
            .strip_prefix(keyword)
            .is_some_and(|rest| !rest.starts_with(char::is_alphabetic)),
    };
    language
        .headings
        .iter()
        .filter(|(_, kind)| matches!(kind, Kind::Scenario | Kind::Background))
        .map(|(keyword, _)| *keyword)
        .find(is_meant)
}

/// Allows one slip for every four letters of the keyword, and two at most.
pub(super) fn is_near(word: &str, keyword: &str) -> bool {
    let slips = (keyword.chars().count() / 4).min(2);
    differ_by(slips, word, keyword)
}

/// Whether two words differ by at most so many slips, in any letter case.
/// A slip is a letter that was added, dropped, changed or swapped with the next.
pub fn differ_by(slips: usize, a: &str, b: &str) -> bool {
    a.len().abs_diff(b.len()) <= 8 && is_within(slips, &letters(a), &letters(b))
}

fn letters(word: &str) -> Vec<char> {
    word.trim_end().to_lowercase().chars().collect()
}

fn is_within(slips: usize, a: &[char], b: &[char]) -> bool {
    let common = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[common..], &b[common..]);
    if a.is_empty() || b.is_empty() {
        return a.len().max(b.len()) <= slips;
    }
    let Some(slips) = slips.checked_sub(1) else {
        return false;
    };
    let are_swapped = a.get(1) == b.first() && a.first() == b.get(1);
    (are_swapped && is_within(slips, &a[2..], &b[2..]))
        || is_within(slips, &a[1..], &b[1..])
        || is_within(slips, &a[1..], b)
        || is_within(slips, a, &b[1..])
}
