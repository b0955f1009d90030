//! Looks for expected lines within others.

use std::ops::Range;

use super::Lines;
use super::free::Free;

/// The first of `starts` from which each of `length` lines `fits` its part of the expected text.
pub(super) fn find_run(
    mut starts: Range<usize>,
    length: usize,
    fits: impl Fn(usize, usize) -> bool,
) -> Option<usize> {
    // What failed last is tried first, on both sides, so that repeated lines are not gone through again and again.
    let mut last_line = 0_usize;
    let mut last_part = 0;
    starts.find(|&start| {
        let suspects = [Some(last_part), last_line.checked_sub(start)]
            .into_iter()
            .flatten();
        let mut parts = suspects.filter(|&part| part < length).chain(0..length);
        let failed = parts.find(|&part| !fits(start + part, part));
        if let Some(part) = failed {
            last_line = start + part;
            last_part = part;
        }
        failed.is_none()
    })
}

impl Lines<'_> {
    fn holds(&self, line: usize, expected: &Self, part: usize) -> bool {
        super::holds(&self.0[line].key, &expected.0[part].key)
    }

    /// The start of the first run of lines in which each contains its expected line.
    pub(crate) fn find(&self, expected: &Self) -> Option<usize> {
        let length = expected.0.len();
        let starts = 0..(self.0.len() + 1).checked_sub(length)?;
        find_run(starts, length, |line, part| {
            self.holds(line, expected, part)
        })
    }

    /// The first expected line for which no line of its own is left. Both must be sorted.
    pub(crate) fn lacks(&self, expected: &Self) -> Option<usize> {
        // Equal lines can always be paired, and most lines are.
        let mut free = Vec::new();
        let mut rest = Vec::new();
        let mut at = 0;
        for (part, wanted) in expected.0.iter().enumerate() {
            while self.0.get(at).is_some_and(|line| line.key < wanted.key) {
                free.push(at);
                at += 1;
            }
            match self.0.get(at) {
                Some(line) if line.key == wanted.key => at += 1,
                // No other line can stand in for a blank one.
                _ if wanted.key.is_empty() => return Some(part),
                _ => rest.push(part),
            }
        }
        free.extend(at..self.0.len());
        let wanted: Vec<_> = rest.iter().map(|&part| &*expected.0[part].key).collect();
        if wanted.is_empty() {
            return None;
        }
        let mut free = Free::new(self, free, &wanted);
        let mut taken = Vec::new();
        rest.into_iter()
            .find(|&part| !self.place(expected, part, &mut free, &mut taken))
    }

    /// Finds a line for the expected line `part`. If all that would do are taken, their holders move to other lines.
    fn place(
        &self,
        expected: &Self,
        part: usize,
        free: &mut Free<'_>,
        taken: &mut Vec<Pair>,
    ) -> bool {
        // This is a breadth-first search for a chain of moves that ends at a free line.
        let mut moves = vec![Move {
            part,
            makes_room: None,
        }];
        let mut unseen: Option<Vec<usize>> = None;
        let mut next = 0;
        while let Some(&Move { part, .. }) = moves.get(next) {
            if let Some(line) = free.take(&expected.0[part].key) {
                taken.push(Pair { line, part });
                while let Some(Room { pair, for_move }) = moves[next].makes_room {
                    taken[pair].part = moves[for_move].part;
                    next = for_move;
                }
                return true;
            }
            let unseen = unseen.get_or_insert_with(|| (0..taken.len()).collect());
            for pair in unseen.extract_if(.., |pair| self.holds(taken[*pair].line, expected, part))
            {
                moves.push(Move {
                    part: taken[pair].part,
                    makes_room: Some(Room {
                        pair,
                        for_move: next,
                    }),
                });
            }
            next += 1;
        }
        false
    }
}

/// A line, and the expected line that has taken it.
struct Pair {
    line: usize,
    part: usize,
}

/// An expected line that looks for another line.
struct Move {
    part: usize,
    makes_room: Option<Room>,
}

/// The pair whose line a move gives up, and the earlier move that gets that line.
#[derive(Clone, Copy)]
struct Room {
    pair: usize,
    for_move: usize,
}
