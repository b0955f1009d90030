//! What a front end is told of a scenario that has ended.

use bdd_runtime::{Outcome, Record};

/// What became of a scenario, as its test should tell it.
pub(crate) enum Verdict {
    /// Its tags do not match.
    LeftOut,
    Passed,
    /// With the reason, if one was given.
    Skipped(Option<String>),
    Failed(String),
}

impl Verdict {
    pub(crate) fn of(record: &Record) -> Self {
        let overruled = record.overruled.as_ref().map(|(_, reason)| reason);
        let problem = || record.problem().map(|problem| &problem.message);
        let reason = || {
            record
                .faults
                .first()
                .or(overruled)
                .or_else(problem)
                .cloned()
        };
        match record.outcome() {
            Outcome::Passed => Self::Passed,
            Outcome::Skipped => Self::Skipped(reason()),
            outcome => Self::Failed(format!("{outcome}: {}", reason().unwrap_or_default())),
        }
    }
}
