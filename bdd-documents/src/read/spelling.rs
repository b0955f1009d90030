//! In a document that is mostly prose, a slip would turn steps into prose too. This finds such slips.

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
    let is_mark = |c: char| c.is_ascii_digit() || c.is_whitespace() || "-+*_.)\\–—•\u{200b}\u{feff}".contains(c);
    let rest = text.trim_start_matches(is_mark);
    let rest = ["[ ] ", "[x] ", "[X] "].into_iter().find_map(|tick| rest.strip_prefix(tick)).unwrap_or(rest);
    (expected || rest.len() < text.len()) && STEP_KEYWORDS.iter().any(|keyword| rest.starts_with(keyword))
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
    let label = text.split_once(':').map(|(label, _)| label).filter(|label| label.len() < 80);
    let is_meant = |keyword: &&str| match label {
        Some(label) => label != *keyword && is_near(label.trim_end(), keyword),
        None => text.strip_prefix(keyword).is_some_and(|rest| !rest.starts_with(char::is_alphabetic)),
    };
    let keywords = language.headings.iter().filter(|(_, kind)| matches!(kind, Kind::Scenario | Kind::Background));
    keywords.map(|(keyword, _)| *keyword).find(is_meant).filter(|_| language.heading(text, false).is_none())
}

fn is_near(word: &str, keyword: &str) -> bool {
    word.len() < 2 * keyword.len() && slips(word, keyword) <= keyword.chars().count() / 4
}

/// The keyword that the first word of a bullet was probably meant to be.
pub(super) fn step(text: &str) -> Option<&'static str> {
    let word = text.split_whitespace().next()?.trim_end_matches([':', ',', '.']);
    if word.len() > 8 || !word.chars().all(char::is_alphabetic) {
        return None;
    }
    let keyword = STEP_KEYWORDS.into_iter().min_by_key(|keyword| slips(word, keyword.trim_end()))?;
    let is_ordinary = || ORDINARY.split(' ').any(|ordinary| ordinary.eq_ignore_ascii_case(word));
    (slips(word, keyword.trim_end()) <= 1 && !is_ordinary()).then_some(keyword)
}

/// How many letters were added, dropped, changed or swapped, whatever their case.
fn slips(word: &str, keyword: &str) -> usize {
    let letters = |word: &str| word.to_lowercase().chars().collect::<Vec<_>>();
    let (a, b) = (letters(word), letters(keyword));
    let mut costs = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            costs[i][j] = if i == 0 || j == 0 {
                i + j
            } else {
                let swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
                let changed = costs[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
                let best = changed.min(costs[i - 1][j] + 1).min(costs[i][j - 1] + 1);
                if swapped { best.min(costs[i - 2][j - 2] + 1) } else { best }
            };
        }
    }
    costs[a.len()][b.len()]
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
        let cause = if context.step_fits && is_unmarked_step(text, self == Self::Step(line.number - 1)) {
            Cause::NoBullet
        } else if self == Self::Row(line.number - 1) && text.contains('|') {
            Cause::StrayRow
        } else if text.contains('\0') || text.contains('\u{1b}') {
            Cause::ControlCharacter
        } else {
            return None;
        };
        Some(Mistake { at: line.start(), cause })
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
        self.0 = Some(Candidate { at, word: first_word(text).to_owned(), is_heading: true });
    }

    /// Notes a line of prose, if it is like `Scenario: a title`.
    pub(super) fn prose(&mut self, at: At, text: &str) {
        let word = first_word(text);
        let is_keyword = word.eq_ignore_ascii_case("scenario") || word.eq_ignore_ascii_case("examples");
        let is_label =
            |label: &str| label.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count() <= 2;
        if is_keyword && text.split_once(':').is_some_and(|(label, _)| is_label(label)) {
            self.0 = Some(Candidate { at, word: word.to_owned(), is_heading: false });
        }
    }

    /// The mistake, now that a step has come.
    pub(super) fn before_step(&mut self) -> Option<Mistake> {
        let candidate = self.0.take()?;
        candidate.meant(&["Scenario", "Background", "Example"][..if candidate.is_heading { 3 } else { 1 }])
    }

    /// The mistake, now that a table has come after an outline.
    pub(super) fn before_table(&mut self) -> Option<Mistake> {
        self.0.take()?.meant(&["Examples"])
    }
}

impl Candidate {
    fn meant(&self, keywords: &[&'static str]) -> Option<Mistake> {
        let keyword = keywords.iter().find(|keyword| is_near(&self.word, keyword))?;
        Some(Mistake { at: self.at, cause: Cause::NotAHeading(keyword) })
    }
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default()
}
