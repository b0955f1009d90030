//! What to tell the author of a step that has no definition, or several.

use std::fmt::Write;

use bdd_runtime::generated::Definition;
use bdd_runtime::lean::sort;
use bdd_runtime::{Outcome, Problem};

use super::{Fit, Match, Steps};
use crate::PickleStep;

/// Nearness is judged by this many words, so that a huge step costs no more than a long one.
const MOST_WORDS: usize = 40;

fn problem(outcome: Outcome, message: String) -> Problem {
    let mut problem = Problem::failed(message);
    problem.outcome = outcome;
    problem
}

fn listed(definition: &Definition) -> String {
    format!("`{}` at {}", definition.pattern, definition.place)
}

impl Steps {
    pub(super) fn ambiguous(&self, mut found: Vec<Match>) -> Problem {
        sort(&mut found, &|a, b| {
            a.definition.place.cmp(&b.definition.place)
        });
        let mut message = format!("{} definitions match this step:\n", found.len());
        for found in &found {
            let _ = writeln!(message, "  {}", listed(found.definition));
        }
        problem(
            Outcome::Ambiguous,
            message + "help: reword or remove all but one of them",
        )
    }

    /// `no_phrase` is what the phrasebook has to say.
    pub(super) fn undefined(&self, step: &PickleStep<'_>, no_phrase: &str) -> Problem {
        for entry in self
            .index
            .candidates(&step.text)
            .into_iter()
            .map(|entry| &self.entries[entry])
        {
            if let Err(error) = entry.matcher(Fit::Close) {
                let definition = listed(entry.definition);
                return Problem::failed(format!(
                    "the custom types of {definition} do not go together: {error}"
                ));
            }
        }
        let mut message = "no definition matches this step\n".to_owned();
        if let Some((_, nearest)) = self.nearest(&step.text) {
            let _ = writeln!(message, "the nearest is {}", listed(nearest));
        }
        for line in no_phrase.lines() {
            let _ = writeln!(message, "{line}");
        }
        message.push_str(
            "help: if it is defined in another crate, link that with `use my_steps as _;`\n",
        );
        let _ = write!(message, "help: or define it:\n\n{}", self.snippet(step));
        problem(Outcome::Undefined, message)
    }

    /// The definition that shares most pairs of letters with the text, so that a typo costs little.
    /// It comes with their likeness, out of 1000.
    pub(super) fn nearest(&self, text: &str) -> Option<(usize, &'static Definition)> {
        let mut own = [false; 1024];
        let mut count = 0;
        letter_pairs(text, &mut |pair| (own[pair], count) = (true, count + 1));
        let mut best: Option<(usize, &'static Definition)> = None;
        for entry in &self.entries {
            let (mut shared, mut all) = (0, 0);
            letter_pairs(entry.definition.pattern, &mut |pair| {
                (shared, all) = (shared + own[pair] as usize, all + 1)
            });
            let score = 2000 * shared.min(count) / (count + all).max(1);
            if score >= 300
                && best
                    .is_none_or(|best| (score, &best.1.place) > (best.0, &entry.definition.place))
            {
                best = Some((score, entry.definition));
            }
        }
        best
    }
}

/// Hashes neighbouring letters, whatever their case, outside placeholders.
fn letter_pairs(text: &str, visit: &mut dyn FnMut(usize)) {
    let (mut rest, mut previous, mut in_placeholder, mut words) = (text.as_bytes(), 0, false, 0);
    while let ([byte, tail @ ..], ..MOST_WORDS) = (rest, words) {
        let letter = match *byte {
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | 0x80.. if !in_placeholder => {
                *byte as usize | 0x20
            }
            other => {
                in_placeholder = other == b'{' || (in_placeholder && other != b'}');
                words += (other == b' ') as usize;
                0
            }
        };
        if previous + letter > 0 {
            visit((previous * 37 + letter) % 1024);
        }
        (previous, rest) = (letter, tail);
    }
}
