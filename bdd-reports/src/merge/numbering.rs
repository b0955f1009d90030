//! Finds the shards that left no folder, from the numbers of those that did.

use std::collections::{BTreeMap, BTreeSet};

/// For each N of an `I/N` on a command line, the values of I.
#[derive(Default)]
pub(super) struct Numbering(BTreeMap<u64, BTreeSet<u64>>);

impl Numbering {
    /// Notes a `--shard I/N`, or nextest's `--partition KIND:I/N`.
    pub(super) fn note(&mut self, command: &str) {
        let words: Vec<_> = command.split([' ', '=']).collect();
        for pair in words.windows(2) {
            let fraction = match pair {
                ["--shard", value] => Some(*value),
                ["--partition", value] => value.split_once(':').map(|(_, fraction)| fraction),
                _ => None,
            };
            if let Some((number, count)) = fraction.and_then(parse) {
                self.0.entry(count).or_default().insert(number);
            }
        }
    }

    /// A fault for each unbroken range of missing shards.
    pub(super) fn gaps(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (&count, numbers) in &self.0 {
            let firsts = [0].iter().chain(numbers).map(|number| number + 1);
            let lasts = numbers.iter().map(|number| number - 1).chain([count]);
            for (first, last) in firsts.zip(lasts).filter(|(first, last)| first <= last) {
                let which = if first == last {
                    format!("the shard {first}/{count}")
                } else {
                    format!("the shards {first}/{count} to {last}/{count}")
                };
                faults.push(format!(
                    "no folder has the results of {which}\n\
                     help: have each job upload `target/bdd`, also when it fails, and name all of the folders"
                ));
            }
        }
        faults
    }
}

fn parse(fraction: &str) -> Option<(u64, u64)> {
    let (number, count) = fraction.split_once('/')?;
    let (number, count): (u32, u32) = (number.parse().ok()?, count.parse().ok()?);
    (1..=count)
        .contains(&number)
        .then_some((number.into(), count.into()))
}

#[cfg(test)]
mod tests {
    use super::Numbering;

    #[test]
    fn gaps_are_named_as_ranges() {
        let mut numbering = Numbering::default();
        for command in [
            "bdd docs --shard 2/4294967295",
            "bdd cargo nextest run --partition=hash:1/2",
            "bdd cargo nextest run --partition count:2/2",
            "tests --shard 0/3 --shard 4/3 --shard x --partition 1/3 1/3 --shard",
        ] {
            numbering.note(command);
        }
        let gaps = numbering.gaps();
        let headings: Vec<_> = gaps.iter().flat_map(|gap| gap.lines().next()).collect();
        assert_eq!(
            headings,
            [
                "no folder has the results of the shard 1/4294967295",
                "no folder has the results of the shards 3/4294967295 to 4294967295/4294967295"
            ]
        );
    }
}
