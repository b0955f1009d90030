//! The run as a whole, and its counts.

use std::fmt;

use crate::console::counted;

use crate::{Outcome, Place, Record, Scenario, Step, Story};

/// Everything that ran.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Run {
    /// In the order that they ended.
    pub records: Vec<Record>,
    /// The `#[before_all]` and `#[after_all]` hooks, and the dropping of shared state.
    pub hooks: Vec<Step>,
    /// How many scenarios the tag expression left out.
    pub left_out: usize,
    /// What fails the run apart from its scenarios and hooks.
    pub faults: Vec<String>,
}

impl Run {
    /// The records by story, both in the order of their source. The copies of a scenario are
    /// in the order of their values' names.
    pub fn stories(&self) -> Vec<(Option<&Story>, Vec<&Record>)> {
        Self::by_story(self.records.iter().collect())
    }

    /// The same for any records.
    #[doc(hidden)]
    pub fn by_story(mut records: Vec<&Record>) -> Vec<(Option<&Story>, Vec<&Record>)> {
        records.sort_by_cached_key(|record| {
            let Scenario { place, example, .. } = &record.scenario;
            (
                story_key(record),
                place,
                record.scenario.copy_name(),
                example.as_ref().map(|example| example.number),
            )
        });
        records
            .chunk_by(|a, b| story_key(a) == story_key(b))
            .map(|records| (records[0].scenario.story.as_deref(), records.to_vec()))
            .collect()
    }

    /// Fails the run, whatever becomes of its scenarios. A fault is listed once.
    #[doc(hidden)]
    pub fn fail(&mut self, fault: impl fmt::Display) {
        let fault = fault.to_string();
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }

    /// How many scenarios ended in each way.
    pub fn counts(&self) -> Counts {
        let mut counts = Counts {
            left_out: self.left_out,
            ..Counts::default()
        };
        for record in &self.records {
            counts.add(record.outcome(), record.is_flaky());
        }
        counts
    }

    /// Whether nothing failed: no scenario, no hook and no extension.
    pub fn passed(&self) -> bool {
        self.faults.is_empty()
            && !self.hooks.iter().any(|hook| hook.outcome.is_failure())
            && !self
                .records
                .iter()
                .any(|record| record.outcome().is_failure())
    }
}

impl Scenario {
    /// If it is one of the copies that `each` makes, the name of its value.
    /// That name ends the name of its test and its title, and is one of its tags.
    #[doc(hidden)]
    pub fn copy_name(&self) -> Option<&str> {
        let (_, names) = self.title.strip_suffix(')')?.rsplit_once(" (")?;
        let name = names.rsplit(", ").next()?;
        let is_named = self.name.strip_suffix(name)?.ends_with("::");
        let is_tag = |tag: &String| tag.strip_prefix('@') == Some(name);
        (is_named && self.tags.iter().any(is_tag)).then_some(name)
    }
}

/// What tells one story from another. The documents of two packages may differ only in title.
fn story_key(record: &Record) -> Option<(&Place, &str, &str)> {
    let story = record.scenario.story.as_deref()?;
    Some((&story.place, &story.name, &story.title))
}

/// Numbers of scenarios. It displays as `3 scenarios: 2 passed (1 flaky), 1 failed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    by_outcome: [usize; Outcome::ALL.len()],
    /// Those of the passed that needed a retry.
    pub flaky: usize,
    /// Those that the tag expression left out. They are no part of the total.
    pub left_out: usize,
}

impl Counts {
    /// Counts one more scenario.
    pub fn add(&mut self, outcome: Outcome, flaky: bool) {
        self.by_outcome[outcome as usize] += 1;
        self.flaky += usize::from(flaky);
    }

    /// How many ended with `outcome`.
    pub fn of(&self, outcome: Outcome) -> usize {
        self.by_outcome[outcome as usize]
    }

    /// How many there were.
    pub fn total(&self) -> usize {
        self.by_outcome.iter().sum()
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.total() {
            0 => f.write_str("No scenario ran")?,
            total => f.write_str(&counted(total, "scenario"))?,
        }
        let mut separator = ':';
        for outcome in Outcome::ALL
            .into_iter()
            .filter(|&outcome| self.of(outcome) > 0)
        {
            write!(f, "{separator} {} {outcome}", self.of(outcome))?;
            if outcome == Outcome::Passed && self.flaky > 0 {
                write!(f, " ({} flaky)", self.flaky)?;
            }
            separator = ',';
        }
        if self.left_out > 0 {
            write!(f, "; {} left out by tags", self.left_out)?;
        }
        Ok(())
    }
}
