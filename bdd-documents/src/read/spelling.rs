//! In a document that is mostly prose, a slip would turn steps into prose too. This finds such slips.

use bdd_runtime::lean::Listed;

use super::language::{Language, NearMiss};
use super::lines::Line;
use super::token::Context;
use super::{Cause, Mistake, markdown};
use crate::{At, Kind};

pub(super) const STEP_KEYWORDS: [&str; 5] = ["Given ", "When ", "Then ", "And ", "But "];

/// The words that are one slip away from a step's keyword, and may well start a sentence.
const ORDINARY: &str = "give gives gwen wren chen ten the theo they thin ad add aid amd an ana ann ant any andy band \
    end gnd hand land nand rand sand bat bet bit bot bud buf bug bun bus buy cut dut gut hut mut nut out put sut";

/// Whether this is a step but for its bullet: it has another list's mark, or none where one is `expected`.
pub(super) fn is_unmarked_step(text: &str, expected: bool) -> bool {
    let text = markdown::unemphasized(text.trim_start_matches(['>', ' ']));
    let is_mark = |c: char| {
        c.is_ascii_digit() || c.is_whitespace() || "-+*_.)\\–—•\u{200b}\u{feff}".contains(c)
    };
    let rest = text.trim_start_matches(is_mark);
    let rest = ["[ ] ", "[x] ", "[X] "]
        .into_iter()
        .find_map(|tick| rest.strip_prefix(tick))
        .unwrap_or(rest);
    (expected || rest.len() < text.len())
        && STEP_KEYWORDS
            .iter()
            .any(|keyword| rest.starts_with(keyword))
}

/// The keyword of a step that `text` was probably meant to start with. Only English has a list of ordinary words.
pub(super) fn step_in(language: &Language, text: &str) -> Option<&'static str> {
    match language.near_miss(text) {
        Some(NearMiss::Step(keyword)) => Some(keyword),
        _ => step(text).filter(|_| language.code == "en"),
    }
}

/// The keyword of a scenario or a background that `text` misspells, or has without its colon.
pub(super) fn heading_in(language: &Language, text: &str) -> Option<&'static str> {
    let label = text
        .split_once(':')
        .map(|(label, _)| label)
        .filter(|label| label.len() < 80);
    let is_meant = |keyword: &&str| match label {
        Some(label) => label != *keyword && is_near(label.trim_end(), keyword),
        None => text
            .strip_prefix(keyword)
            .is_some_and(|rest| !rest.starts_with(char::is_alphabetic)),
    };
    let keywords = language
        .headings
        .iter()
        .filter(|(_, kind)| matches!(kind, Kind::Scenario | Kind::Background));
    keywords
        .map(|(keyword, _)| *keyword)
        .find(is_meant)
        .filter(|_| language.heading(text, false).is_none())
}

fn is_near(word: &str, keyword: &str) -> bool {
    differ_by((keyword.chars().count() / 4).min(2), word, keyword)
}

/// Whether at most so many slips part two words, in any letter case.
pub fn differ_by(slips: usize, a: &str, b: &str) -> bool {
    a.len().abs_diff(b.len()) <= 8 && is_within(slips, &letters(a), &letters(b))
}

/// The keyword that the first word of a bullet was probably meant to be.
pub(super) fn step(text: &str) -> Option<&'static str> {
    let word = text
        .split_whitespace()
        .next()?
        .trim_end_matches([':', ',', '.']);
    if word.len() > 8 || !word.chars().all(char::is_alphabetic) {
        return None;
    }
    let letters = letters(word);
    let near = |slips| {
        STEP_KEYWORDS
            .into_iter()
            .find(|keyword| is_within(slips, &letters, &self::letters(keyword)))
    };
    let keyword = near(1).filter(|_| {
        !ORDINARY
            .split(' ')
            .any(|ordinary| ordinary.eq_ignore_ascii_case(word))
    })?;
    near(0).or(Some(keyword))
}

fn letters(word: &str) -> Vec<char> {
    word.trim_end().to_lowercase().chars().listed()
}

/// Whether at most so many letters were added, dropped, changed or swapped.
fn is_within(slips: usize, a: &[char], b: &[char]) -> bool {
    match (a, b) {
        ([], rest) | (rest, []) => rest.len() <= slips,
        ([x, a @ ..], [y, b @ ..]) if x == y => is_within(slips, a, b),
        _ if slips == 0 => false,
        ([w, x, a @ ..], [y, z, b @ ..]) if w == z && x == y && is_within(slips - 1, a, b) => true,
        _ => {
            is_within(slips - 1, &a[1..], &b[1..])
                || is_within(slips - 1, &a[1..], b)
                || is_within(slips - 1, a, &b[1..])
        }
    }
}

/// The last step or row, with its line.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Last {
    #[default]
    Nothing,
    Step(u32),
    Row(u32),
}

impl Last {
    /// The mistake of a line that would be prose, if it may have been meant as one more step or row.
    pub(super) fn slip(self, line: Line<'_>, text: &str, context: Context) -> Option<Mistake> {
        let cause =
            if context.step_fits && is_unmarked_step(text, self == Self::Step(line.number - 1)) {
                Cause::NoBullet
            } else if self == Self::Row(line.number - 1) && text.contains('|') {
                Cause::StrayRow
            } else if text.contains('\0') || text.contains('\u{1b}') {
                Cause::ControlCharacter
            } else {
                return None;
            };
        Some(Mistake {
            at: line.start(),
            cause,
        })
    }
}

/// The last line that was read as prose, but may have been meant as a heading. What follows it will tell.
#[derive(Default)]
pub(super) struct Suspect(Option<Candidate>);

struct Candidate {
    at: At,
    word: String,
    is_heading: bool,
}

impl Suspect {
    pub(super) fn clear(&mut self) {
        self.0 = None;
    }

    /// Notes a heading without a keyword. Its first word may follow a number or a symbol.
    pub(super) fn heading(&mut self, at: At, text: &str) {
        self.0 = Some(Candidate {
            at,
            word: first_word(text).to_owned(),
            is_heading: true,
        });
    }

    /// Notes a line of prose, if it is like `Scenario: a title`.
    pub(super) fn prose(&mut self, at: At, text: &str) {
        let word = first_word(text);
        let is_keyword =
            word.eq_ignore_ascii_case("scenario") || word.eq_ignore_ascii_case("examples");
        let is_label = |label: &str| {
            label
                .split_whitespace()
                .filter(|word| word.contains(char::is_alphabetic))
                .count()
                <= 2
        };
        if is_keyword
            && text
                .split_once(':')
                .is_some_and(|(label, _)| is_label(label))
        {
            self.0 = Some(Candidate {
                at,
                word: word.to_owned(),
                is_heading: false,
            });
        }
    }

    /// The mistake, now that a step has come.
    pub(super) fn before_step(&mut self) -> Option<Mistake> {
        let candidate = self.0.take()?;
        candidate.meant(
            &["Scenario", "Background", "Example"][..if candidate.is_heading { 3 } else { 1 }],
        )
    }

    /// The mistake, now that a table has come after an outline.
    pub(super) fn before_table(&mut self) -> Option<Mistake> {
        self.0.take()?.meant(&["Examples"])
    }
}

impl Candidate {
    fn meant(&self, keywords: &[&'static str]) -> Option<Mistake> {
        let keyword = keywords
            .iter()
            .find(|keyword| is_near(&self.word, keyword))?;
        Some(Mistake {
            at: self.at,
            cause: Cause::NotAHeading(keyword),
        })
    }
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphabetic())
        .find(|word| !word.is_empty())
        .unwrap_or_default()
}
