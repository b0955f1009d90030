//! Changes a pattern as little as it takes to match a text. A diff shows that change, and `--update` makes it.

use std::ops::Range;

use bdd_runtime::diff::{Change, align};

use super::wildcards::{ANY_LINES, Pattern};
use super::{Line, Lines, diff};

/// How many lines of a run are looked for, to find where it belongs.
const ANCHORS: usize = 8;
/// How many lines a run may have gained, and still be told from the `...` after it.
const SLACK: usize = 32;
/// How many runs may fail to match before no more are looked for. Each has cost a search of the whole text.
pub(crate) const MOST_MISMATCHES: usize = 100;

/// The lines of a pattern that matches.
pub(crate) struct Revision<'a> {
    entries: Vec<Entry<'a>>,
    /// Whether [`MOST_MISMATCHES`] was passed, so that it may have lost wildcards that still match.
    pub(crate) is_rough: bool,
}

pub(crate) enum Entry<'a> {
    /// A line of the old pattern.
    Kept(&'a Line<'a>),
    /// A line of the text.
    New(&'a Line<'a>),
}

impl<'a> Pattern<'a> {
    pub(crate) fn revise(&'a self, actual: &'a Lines<'a>) -> Revision<'a> {
        let mut revision = Revision {
            entries: Vec::new(),
            is_rough: false,
        };
        let mut mismatches = 0;
        let (mut next_part, mut next_line) = (0, 0);
        for run in self.runs() {
            let pairs = match self.place(&run, actual, next_line) {
                Some(start) => run.zip(start..).collect(),
                None if mismatches == MOST_MISMATCHES => {
                    revision.is_rough = true;
                    break;
                }
                None => {
                    mismatches += 1;
                    self.pairs(&run, actual, next_line)
                }
            };
            for (part, line) in pairs {
                revision.bridge(&self.written.0[next_part..part], &actual.0[next_line..line]);
                revision.entries.push(Entry::Kept(&self.written.0[part]));
                (next_part, next_line) = (part + 1, line + 1);
            }
        }
        revision.bridge(&self.written.0[next_part..], &actual.0[next_line..]);
        revision
    }

    /// The diff of the pattern and its revision, so a wildcard that matches is no difference.
    pub(crate) fn diff(&self, revision: &Revision<'_>) -> String {
        let lines = revision.entries.iter();
        let lines = lines.map(|&(Entry::Kept(line) | Entry::New(line))| line.clone());
        diff(&self.written, &Lines(lines.collect()))
    }

    /// The lines of `run` that still match, each with its line of the text, which is `from` or a later one.
    fn pairs(&self, run: &Range<usize>, actual: &Lines<'_>, from: usize) -> Vec<(usize, usize)> {
        let fits = |part: usize, line: usize| self.fits(part, &actual.0[line]);
        let anchor = |part: usize| {
            let mut lines = from..actual.count();
            let line = if run.end == self.written.count() {
                lines.rfind(|&line| fits(part, line))?
            } else {
                lines.find(|&line| fits(part, line))?
            };
            Some(line.saturating_sub(part - run.start).max(from))
        };
        let start = match run.start {
            0 => Some(0),
            _ => run.clone().take(ANCHORS).find_map(anchor),
        };
        let Some(start) = start else {
            return Vec::new();
        };
        let mut length = actual.count() - start;
        if run.end < self.written.count() {
            length = length.min(run.len() + SLACK);
        }
        let mut line = start;
        let mut pairs = Vec::new();
        for change in align(run.len(), length, &|a, b| fits(run.start + a, start + b)) {
            if let Change::Same(part) = change {
                pairs.push((run.start + part, line));
            }
            line += usize::from(!matches!(change, Change::Removed(_)));
        }
        // A wildcard fits many lines, and may have taken that of a changed line above it. It goes back to its own.
        let mut taken = start + length;
        for (part, line) in pairs.iter_mut().rev() {
            let own = start + *part - run.start;
            if (*line..taken).contains(&own) && fits(*part, own) {
                *line = own;
            }
            taken = *line;
        }
        pairs
    }
}

impl<'a> Revision<'a> {
    /// Adds what stands between two lines that match. A `...` stays if it is clear which lines it stood for: as many
    /// as were written on each side of it are written anew. So a line that fails never vanishes into a wildcard.
    fn bridge(&mut self, old: &'a [Line<'a>], new: &'a [Line<'a>]) {
        let is_gap = |line: &Line<'_>| line.text == ANY_LINES;
        let before = old.iter().take_while(|line| !is_gap(line)).count();
        let gaps = old[before..].iter().take_while(|line| is_gap(line)).count();
        let after = &old[before + gaps..];
        if gaps == 0 || after.iter().any(is_gap) || new.len() < before + after.len() {
            self.entries.extend(new.iter().map(Entry::New));
            return;
        }
        self.entries.extend(new[..before].iter().map(Entry::New));
        self.entries
            .extend(old[before..before + gaps].iter().map(Entry::Kept));
        self.entries
            .extend(new[new.len() - after.len()..].iter().map(Entry::New));
    }

    pub(crate) fn entries(&self) -> &[Entry<'a>] {
        &self.entries
    }
}
