//! Expected text with wildcards: `[..]` is any text in a line, and a line of `...` is any lines.

use std::ops::Range;

use super::search::find_run;
use super::{Line, Lines, STRAY, key};
use crate::Settings;

const ANY_TEXT: &str = "[..]";
pub(super) const ANY_LINES: &str = "...";

/// Stands for a dot that is no part of a wildcard. No text has it, since a dot is never a stray byte.
pub(super) const PLAIN_DOT: char = char::from_u32(STRAY + '.' as u32).unwrap();

/// A pattern that only `text` looks like.
pub(crate) fn literal(text: &str) -> String {
    super::decode(text.as_bytes()).replace('.', &PLAIN_DOT.to_string())
}

pub(crate) fn has_wildcard(line: &str) -> bool {
    line == ANY_LINES || line.contains(ANY_TEXT)
}

fn unmask(pattern: &str) -> String {
    pattern.replace(PLAIN_DOT, ".")
}

/// What a text should look like.
pub(crate) struct Pattern<'a> {
    pub(super) written: Lines<'a>,
    /// For each line, the texts before, between and after its `[..]`.
    pieces: Vec<Vec<String>>,
}

impl<'a> Pattern<'a> {
    pub(crate) fn new(text: &'a str, settings: &Settings) -> Self {
        let written = Lines::new(text, settings);
        let pieces = |line: &Line<'_>| {
            let pieces = line.text.split(ANY_TEXT);
            pieces
                .map(|piece| key(&unmask(piece), settings).into())
                .collect()
        };
        Self {
            pieces: written.0.iter().map(pieces).collect(),
            written,
        }
    }

    /// A run that stands between two `...` takes the first place that fits. That leaves the most room for the
    /// others, so no choice is ever taken back.
    pub(crate) fn matches(&self, actual: &Lines<'_>) -> bool {
        let mut at = 0;
        for run in self.runs() {
            match self.place(&run, actual, at) {
                Some(start) => at = start + run.len(),
                None => return false,
            }
        }
        at == actual.count()
    }

    /// The runs of lines before, between and after the `...`. Some may be empty.
    pub(super) fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        let runs = self.written.0.split(|line| line.text == ANY_LINES);
        runs.map(move |lines| {
            let run = start..start + lines.len();
            start = run.end + 1;
            run
        })
    }

    /// Where the whole of `run` fits, from the line `from` on. The first run starts the text, and the last ends it.
    pub(super) fn place(
        &self,
        run: &Range<usize>,
        actual: &Lines<'_>,
        from: usize,
    ) -> Option<usize> {
        let latest = actual.count().checked_sub(run.len())?;
        let starts = if run.start == 0 {
            0..1
        } else if run.end == self.pieces.len() {
            from.max(latest)..latest + 1
        } else {
            from..latest + 1
        };
        find_run(starts, run.len(), |line, part| {
            self.fits(run.start + part, &actual.0[line])
        })
    }

    /// Whether `line` looks like the pattern's line `part`.
    pub(super) fn fits(&self, part: usize, line: &Line<'_>) -> bool {
        let pieces = &self.pieces[part];
        // With these, `name: [..]` fits a line whose name is empty.
        let spaces = &line.untrimmed[line.text.len()..];
        has_pieces(&line.key, pieces)
            || (!spaces.is_empty() && has_pieces(&format!("{}{spaces}", line.key), pieces))
    }
}

/// Whether `text` is these pieces, with anything between them.
fn has_pieces(text: &str, pieces: &[String]) -> bool {
    let [first, middle @ .., last] = pieces else {
        return text == pieces[0];
    };
    let inner = text.strip_prefix(first.as_str());
    let Some(inner) = inner.and_then(|rest| rest.strip_suffix(last.as_str())) else {
        return false;
    };
    let mut middle = middle.iter();
    middle
        .try_fold(inner, |rest, piece| {
            Some(rest.split_once(piece.as_str())?.1)
        })
        .is_some()
}
