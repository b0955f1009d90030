//! The scenarios that a run's binaries hold, whether or not they ran.

use std::collections::{BTreeMap, HashSet};

use bdd_runtime::{Record, Run};
use serde::{Deserialize, Serialize};

use crate::journal::line;

/// What a binary could run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "line::Holdings", try_from = "line::Holdings")]
pub struct Holdings {
    /// How many scenarios there are, the ignored ones included.
    pub scenarios: usize,
    pub ignored: Vec<Ignored>,
    /// For each file, the line of each scenario. By these a merge knows what no shard ran.
    pub places: BTreeMap<String, Vec<u32>>,
}

/// A scenario that is switched off by `#[ignore]` or `@ignore`.
#[derive(Clone, Debug)]
pub struct Ignored {
    /// The name of its test.
    pub name: String,
    pub file: String,
    /// It may be empty.
    pub reason: String,
    /// The scenario as it is written, to show in its story. It is no part of the run's records or counts.
    /// There is none if the run is known not to have asked for it.
    pub record: Option<Record>,
}

impl Holdings {
    /// One scenario for each file and line, of which none is ignored.
    pub fn at<'a>(places: impl IntoIterator<Item = (&'a str, u32)>) -> Self {
        let mut holdings = Self::default();
        for (file, line) in places {
            holdings.add(file, line);
        }
        holdings
    }

    /// Counts the scenario on a line of a file.
    pub fn add(&mut self, file: &str, line: u32) {
        self.scenarios += 1;
        match self.places.get_mut(file) {
            Some(lines) => lines.push(line),
            None => _ = self.places.insert(file.to_owned(), vec![line]),
        }
    }

    pub(crate) fn extend(&mut self, other: Self) {
        self.scenarios += other.scenarios;
        self.ignored.extend(other.ignored);
        for (file, lines) in other.places {
            self.places.entry(file).or_default().extend(lines);
        }
    }

    /// Forgets the scenarios that `run` accounts for, and so leaves those that did not run.
    pub(crate) fn subtract(&mut self, run: &Run) {
        self.scenarios = self
            .scenarios
            .saturating_sub(run.records.len() + run.left_out);
        if self.ignored.is_empty() {
            return;
        }
        let scenarios = run.records.iter().map(|record| &record.scenario);
        let ran: HashSet<_> = scenarios
            .map(|scenario| (&*scenario.name, &*scenario.place.file))
            .collect();
        self.ignored
            .retain(|ignored| !ran.contains(&(&*ignored.name, &*ignored.file)));
    }
}
