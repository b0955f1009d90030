//! Aligns two sequences, to show how they differ.

/// One entry of an alignment. `Added` holds an index into the new sequence, the others into the old.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Same(usize),
    Removed(usize),
    Added(usize),
}

impl Change {
    pub fn sign(self) -> char {
        match self {
            Self::Same(_) => ' ',
            Self::Removed(_) => '-',
            Self::Added(_) => '+',
        }
    }
}

/// How far ahead a match is looked for. It keeps the time linear.
const REACH: usize = 64;

/// Aligns sequences of these lengths. After a difference it resumes at the nearest pair that is
/// the same, and lists what was removed before what was added.
pub fn align(old: usize, new: usize, same: &dyn Fn(usize, usize) -> bool) -> Vec<Change> {
    let mut changes = Vec::new();
    // What was added waits here until the next pair that is the same.
    let mut added = Vec::new();
    let (mut at_old, mut at_new) = (0, 0);
    while at_old < old || at_new < new {
        let pairs_at =
            |distance| (0..=distance).map(move |by| (at_old + by, at_new + distance - by));
        let found = (0..REACH)
            .flat_map(pairs_at)
            .find(|&(a, b)| a < old && b < new && same(a, b));
        let (to_old, to_new) =
            found.unwrap_or((old.min(at_old + REACH / 2), new.min(at_new + REACH / 2)));
        changes.extend((at_old..to_old).map(Change::Removed));
        added.extend((at_new..to_new).map(Change::Added));
        (at_old, at_new) = (to_old, to_new);
        if found.is_some() {
            changes.append(&mut added);
            changes.push(Change::Same(at_old));
            at_old += 1;
            at_new += 1;
        }
    }
    changes.append(&mut added);
    changes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alignment_spells_both_sequences() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut next = |below| random.u32(..below);
        for round in 0..200 {
            let alphabet = if round % 2 == 0 { 4 } else { 5000 };
            let [old, new] =
                [(); 2].map(|()| (0..next(100)).map(|_| next(alphabet)).collect::<Vec<_>>());
            let (mut from, mut to) = (Vec::new(), Vec::new());
            for change in align(old.len(), new.len(), &|a, b| old[a] == new[b]) {
                match change {
                    Change::Same(index) => [&mut from, &mut to]
                        .into_iter()
                        .for_each(|side| side.push(old[index])),
                    Change::Removed(index) => from.push(old[index]),
                    Change::Added(index) => to.push(new[index]),
                }
            }
            assert_eq!((from, to), (old, new));
        }
    }
}
