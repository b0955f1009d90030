//! In a document that is mostly prose, a slip would turn steps into prose too. This finds such slips.

use super::{Cause, Mistake};
use crate::At;

pub(super) const STEP_KEYWORDS: [&str; 5] = ["Given ", "When ", "Then ", "And ", "But "];

/// The words that are one slip away from a step's keyword.
const ORDINARY: &str = "give gives giver liven riven hen wen whet whew whey wren gwen chen ten than the thee them \
    theo thew they thin teen ad add aid amd an ana ann ant any andy band end hand land nand rand sand wand abut bat \
    bet bit bot bout brut bud buf bug bum bun bunt bus bust butt buy cut gut hut jut lut mut nut out put rut sut tut";

/// The keyword that the first word of a bullet was probably meant to be.
pub(super) fn step(text: &str) -> Option<&'static str> {
    let word = text.split_whitespace().next()?.trim_end_matches([':', ',', '.']);
    if word.len() > 8 || !word.chars().all(char::is_alphanumeric) {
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
        let is_near = |keyword: &&&str| self.word.len() < 16 && slips(&self.word, keyword) <= keyword.len() / 4;
        Some(Mistake { at: self.at, cause: Cause::NotAHeading(keywords.iter().find(is_near)?) })
    }
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default()
}
