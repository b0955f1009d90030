//! Looks for expected lines within others.

use super::Lines;
use super::free::Free;

impl Lines<'_> {
    fn holds(&self, line: usize, expected: &Self, part: usize) -> bool {
        self.0[line].key.contains(&*expected.0[part].key)
    }

    /// Where consecutive lines each hold the expected one.
    pub(crate) fn find(&self, expected: &Self) -> Option<usize> {
        let length = expected.0.len();
        // What failed last is tried first, on both sides, so that repeated lines are not gone through again and again.
        let (mut last_line, mut last_part) = (0_usize, 0);
        (0..(self.0.len() + 1).checked_sub(length)?).find(|&start| {
            let suspects = [Some(last_part), last_line.checked_sub(start)]
                .into_iter()
                .flatten();
            let mut parts = suspects.filter(|&part| part < length).chain(0..length);
            let failed = parts.find(|&part| !self.holds(start + part, expected, part));
            failed
                .inspect(|&part| (last_line, last_part) = (start + part, part))
                .is_none()
        })
    }

    /// The first expected line for which no line of its own is left. Both must be sorted.
    pub(crate) fn lacks(&self, expected: &Self) -> Option<usize> {
        // Equal lines can always be paired, and most lines are.
        let (mut free, mut rest, mut at) = (Vec::new(), Vec::new(), 0);
        for (part, wanted) in expected.0.iter().enumerate() {
            while self.0.get(at).is_some_and(|line| line.key < wanted.key) {
                free.push(at);
                at += 1;
            }
            match self.0.get(at) {
                Some(line) if line.key == wanted.key => at += 1,
                _ => rest.push(part),
            }
        }
        free.extend(at..self.0.len());
        let wanted: Vec<_> = rest.iter().map(|&part| &*expected.0[part].key).collect();
        if wanted.is_empty() {
            return None;
        }
        let (mut free, mut taken) = (Free::new(self, free, &wanted), Vec::new());
        rest.into_iter()
            .find(|&part| !self.place(expected, part, &mut free, &mut taken))
    }

    /// Gives `part` a line, if need be by moving other parts on. `taken` holds pairs of a line and its part.
    fn place(
        &self,
        expected: &Self,
        part: usize,
        free: &mut Free<'_>,
        taken: &mut Vec<(usize, usize)>,
    ) -> bool {
        // Each part that could move, with the entry here that wants its line, and its pair in `taken`.
        let (mut movers, mut unseen, mut next) = (vec![(part, 0, 0)], None, 0);
        while let Some(&(part, ..)) = movers.get(next) {
            if let Some(line) = free.take(&expected.0[part].key) {
                taken.push((line, part));
                while next > 0 {
                    let (_, wanting, pair) = movers[next];
                    (taken[pair].1, next) = (movers[wanting].0, wanting);
                }
                return true;
            }
            unseen
                .get_or_insert_with(|| Vec::from_iter(0..taken.len()))
                .retain(|&pair| {
                    let (line, holder) = taken[pair];
                    let is_wanted = self.holds(line, expected, part);
                    movers.extend(is_wanted.then_some((holder, next, pair)));
                    !is_wanted
                });
            next += 1;
        }
        false
    }
}
