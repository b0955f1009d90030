//! The scenarios that a run's binaries hold, whether or not they ran.

use std::collections::HashSet;

use bdd_runtime::Run;
use serde::{Deserialize, Serialize};

/// What a binary could run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Holdings {
    /// How many scenarios there are, the ignored ones included.
    pub scenarios: usize,
    pub ignored: Vec<Ignored>,
}

/// A scenario that is switched off by `#[ignore]` or `@ignore`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ignored {
    /// The name of its test.
    pub name: String,
    pub file: String,
    /// It may be empty.
    pub reason: String,
}

impl Holdings {
    pub(crate) fn extend(&mut self, other: Self) {
        self.scenarios += other.scenarios;
        self.ignored.extend(other.ignored);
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
