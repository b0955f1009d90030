//! What to tell the author of a step that has no definition, or several.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Mutex;

use bdd_runtime::registry::Definition;
use bdd_runtime::{Outcome, Problem, lock};

use super::{Entry, Fit, Match, Steps};
use crate::PickleStep;

/// Nearness is judged by this many words, so that a huge step costs no more than a long one.
const MAX_WORDS: usize = 40;
/// A definition that is less like a step than this, out of 1000, is not worth naming.
const MIN_LIKENESS: usize = 300;
/// How many hashes a pair of letters may have.
const PAIRS: usize = 1024;
/// For how many texts the nearest definition is remembered.
const MAX_ANSWERS: usize = 10_000;

fn problem(outcome: Outcome, message: String) -> Problem {
    let mut problem = Problem::failed(message);
    problem.outcome = outcome;
    problem
}

fn describe(definition: &Definition) -> String {
    format!("`{}` at {}", definition.pattern, definition.place)
}

impl Steps {
    pub(super) fn ambiguous(&self, found: &[Match<'_>]) -> Problem {
        let mut found: Vec<_> = found.iter().collect();
        found.sort_by_key(|found| &found.definition.place);
        let mut message = format!("{} definitions match this step:\n", found.len());
        for found in &found {
            let _ = writeln!(message, "  {}", describe(found.definition));
        }
        message.push_str(
            "help: reword or remove all but one of them\n\
             help: or, if they are for different scenarios, tag those, and give each definition its own `tags = \"@..\"`",
        );
        problem(Outcome::Ambiguous, message)
    }

    /// `why_no_phrase` is the reason that the phrasebook gave for not understanding the step.
    pub(super) fn undefined(&self, step: &PickleStep<'_>, why_no_phrase: &str) -> Problem {
        for candidate in self.index.candidates(&step.text) {
            let entry = &self.entries[candidate];
            if let Err(error) = entry.matcher(Fit::Close) {
                let definition = describe(entry.definition);
                return Problem::failed(format!(
                    "the custom types of {definition} do not go together: {error}"
                ));
            }
        }
        let kept_away = self.find_with_any_tags(&step.text, step.role);
        if !kept_away.is_empty() {
            return problem(Outcome::Undefined, self.only_with_tags(kept_away));
        }
        let mut message = "no definition matches this step\n".to_owned();
        if let Some(nearest) = self.nearest(&step.text) {
            let nearest = self.entries[nearest].definition;
            let _ = writeln!(message, "the nearest is {}", describe(nearest));
        }
        for line in why_no_phrase.lines() {
            let _ = writeln!(message, "{line}");
        }
        message.push_str(
            "help: if it is defined in another crate, link that with `use my_steps as _;`\n",
        );
        let _ = write!(message, "help: or define it:\n\n{}", self.snippet(step));
        problem(Outcome::Undefined, message)
    }

    fn only_with_tags(&self, mut found: Vec<Match<'_>>) -> String {
        found.sort_by_key(|found| &found.definition.place);
        let mut message =
            "no definition matches this step in a scenario with these tags\n".to_owned();
        for found in &found {
            let definition = describe(found.definition);
            let tags = self.entries[found.entry].pattern.3;
            let _ = writeln!(message, "  {definition} is only for `{tags}`");
        }
        message + "help: change the scenario's tags, or define the step for them too"
    }

    /// The number of the wording that shares most pairs of letters with the text, so that a typo costs little.
    pub(crate) fn nearest(&self, text: &str) -> Option<usize> {
        let known = self.by_letters.get_or_init(|| ByLetters::of(&self.entries));
        if let Some(&nearest) = lock(&known.answers).get(text) {
            return nearest;
        }
        let nearest = self.find_nearest(known, text);
        let mut answers = lock(&known.answers);
        if answers.len() == MAX_ANSWERS {
            answers.clear();
        }
        answers.insert(text.to_owned(), nearest);
        nearest
    }

    fn find_nearest(&self, known: &ByLetters, text: &str) -> Option<usize> {
        let mut pairs = letter_pairs(text);
        let length = pairs.len();
        pairs.sort_unstable();
        let mut shared = vec![0; self.entries.len()];
        // A pair is shared only as often as both have it, or repeating it would make a wording nearer.
        for in_text in pairs.chunk_by(usize::eq) {
            for in_entry in known.entries_with[in_text[0]].chunk_by(usize::eq) {
                shared[in_entry[0]] += in_entry.len().min(in_text.len());
            }
        }
        let likeness =
            |entry: usize| 2 * 1000 * shared[entry] / (length + known.lengths[entry]).max(1);
        let place = |entry: usize| &self.entries[entry].definition.place;
        (0..self.entries.len())
            .map(|entry| (likeness(entry), entry))
            .filter(|&(likeness, _)| likeness >= MIN_LIKENESS)
            .min_by_key(|&(likeness, entry)| (Reverse(likeness), place(entry)))
            .map(|(_, entry)| entry)
    }
}

/// The letter pairs of all definitions, so that each undefined step need not read them again.
pub(super) struct ByLetters {
    /// For each pair, the entries that have it, as often as they have it.
    entries_with: Vec<Vec<usize>>,
    /// How many pairs each entry has.
    lengths: Vec<usize>,
    /// The nearest entry to each text so far. A background repeats its texts, and so does an editor on each key.
    answers: Mutex<HashMap<String, Option<usize>>>,
}

impl ByLetters {
    fn of(entries: &[Entry]) -> Self {
        let mut entries_with = vec![Vec::new(); PAIRS];
        let mut lengths = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let pairs = letter_pairs(entry.definition.pattern);
            lengths.push(pairs.len());
            for pair in pairs {
                entries_with[pair].push(index);
            }
        }
        Self {
            entries_with,
            lengths,
            answers: Mutex::default(),
        }
    }
}

/// A hash of each pair of neighbouring letters outside placeholders, whatever their case.
/// The start and the end of a word count as letters too. A number is often a value, so its pairs differ from those
/// of the same digits in a name.
fn letter_pairs(text: &str) -> Vec<usize> {
    let mut pairs = Vec::new();
    let mut previous = 0;
    let mut in_placeholder = false;
    let mut in_number = false;
    for byte in text
        .split_inclusive(' ')
        .take(MAX_WORDS)
        .flat_map(str::bytes)
    {
        match byte {
            b'{' => in_placeholder = true,
            b'}' => in_placeholder = false,
            _ => {}
        }
        let is_letter = !in_placeholder && (byte.is_ascii_alphanumeric() || !byte.is_ascii());
        let letter = if is_letter {
            usize::from(byte.to_ascii_lowercase())
        } else {
            0
        };
        if previous == 0 {
            in_number = byte.is_ascii_digit();
        }
        if previous != 0 || letter != 0 {
            let shift = if in_number { PAIRS / 2 } else { 0 };
            pairs.push((previous * 37 + letter + shift) % PAIRS);
        }
        previous = letter;
    }
    pairs
}
