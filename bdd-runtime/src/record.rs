//! What happened: outcomes, attempts, and the run as a whole.

use std::borrow::Cow;
use std::fmt;
use std::time::{Duration, SystemTime};

use crate::console::counted;
use crate::lean::sort;
use crate::{Place, Scenario, Step, Story};

/// How a step or a scenario ended, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// It ran to its end.
    Passed,
    /// It did not run, or called [`skip`](crate::skip).
    Skipped,
    /// It reached `todo!()`, `unimplemented!()` or [`pending`](crate::pending).
    Pending,
    /// No step definition matches its text.
    Undefined,
    /// Several step definitions match its text.
    Ambiguous,
    /// It panicked, returned an `Err` or ran out of time.
    Failed,
}

impl Outcome {
    /// Every outcome, from best to worst.
    pub const ALL: [Self; 6] =
        [Self::Passed, Self::Skipped, Self::Pending, Self::Undefined, Self::Ambiguous, Self::Failed];

    /// Whether it fails the test.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Passed | Self::Skipped)
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["passed", "skipped", "pending", "undefined", "ambiguous", "failed"][self as usize]
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why a step did not pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// What it makes of the step. Never [`Outcome::Passed`].
    pub outcome: Outcome,
    /// The panic's message, the error with its causes, or the reason given.
    pub message: String,
    /// The panic or assertion, if there was one.
    pub place: Option<Place>,
    /// Kept only when the panic was not printed, and `RUST_BACKTRACE` asks for it.
    pub backtrace: Option<String>,
}

impl Problem {
    /// The reason of a scenario that is skipped because the run was stopped before its turn.
    #[doc(hidden)]
    pub const STOPPED: &str = "the run was stopped before this scenario";

    /// A failure with this message.
    pub fn failed(message: impl Into<String>) -> Self {
        Self { outcome: Outcome::Failed, message: message.into(), place: None, backtrace: None }
    }
}

/// Data that a step added to the report.
#[derive(Clone, Debug)]
pub struct Attachment {
    /// Empty for a log line.
    pub name: String,
    /// Such as `image/png`, or [`Attachment::LOG`].
    pub media_type: Cow<'static, str>,
    /// The content, not encoded.
    pub bytes: Vec<u8>,
}

impl Attachment {
    /// The media type that Cucumber gives to log lines.
    pub const LOG: &str = "text/x.cucumber.log+plain";
}

/// One go at a scenario, with fresh state.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// Hooks and steps, in the order that they ran or would have.
    pub steps: Vec<Step>,
    /// When it began.
    pub started: SystemTime,
    /// How long it took, with hooks and clean-up.
    pub duration: Duration,
}

impl Attempt {
    /// The worst outcome of its steps and hooks. Without any, nothing was checked, so it is skipped.
    pub fn outcome(&self) -> Outcome {
        let mut worst = if self.steps.is_empty() { Outcome::Skipped } else { Outcome::Passed };
        for step in &self.steps {
            if step.outcome as u8 > worst as u8 {
                worst = step.outcome;
            }
        }
        worst
    }
}

/// A scenario on its way through the pipeline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// What is run. A change has an effect on that only at [`Stage::Scan`](crate::Stage::Scan).
    pub scenario: Scenario,
    /// Empty until the scenario has run. The last one counts.
    pub attempts: Vec<Attempt>,
    /// What a processor made of the outcome, and why. See [`Record::overrule`].
    pub overruled: Option<(Outcome, String)>,
    /// Extensions that failed on this scenario, each named. Any of them fails it.
    pub faults: Vec<String>,
}

impl Record {
    /// The record of a scenario that has not run.
    #[doc(hidden)]
    pub fn new(scenario: Scenario) -> Self {
        Self { scenario, attempts: Vec::new(), overruled: None, faults: Vec::new() }
    }

    /// The outcome as it stands.
    pub fn outcome(&self) -> Outcome {
        match (&self.overruled, self.attempts.last()) {
            _ if !self.faults.is_empty() => Outcome::Failed,
            (Some((outcome, _)), _) => *outcome,
            (None, Some(attempt)) => attempt.outcome(),
            (None, None) => Outcome::Skipped,
        }
    }

    /// Changes the outcome. Only a processor at [`Stage::Verdict`](crate::Stage::Verdict) may.
    pub fn overrule(&mut self, outcome: Outcome, reason: impl Into<String>) {
        self.overruled = Some((outcome, reason.into()));
    }

    /// The steps and hooks of the last attempt, or before any attempt, the steps as planned.
    pub fn steps(&self) -> &[Step] {
        self.attempts.last().map_or(&self.scenario.steps, |attempt| &attempt.steps)
    }

    /// The first problem of the last attempt that is as bad as its outcome.
    pub fn problem(&self) -> Option<&Problem> {
        let worst = self.attempts.last()?.outcome();
        self.steps().iter().filter_map(|step| step.problem.as_deref()).find(|problem| problem.outcome == worst)
    }

    /// Whether it passed, but only on a retry.
    pub fn is_flaky(&self) -> bool {
        self.attempts.len() > 1 && self.outcome() == Outcome::Passed
    }

    /// The time that all attempts took.
    pub fn duration(&self) -> Duration {
        self.attempts.iter().map(|attempt| attempt.duration).sum()
    }
}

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
    /// The records by story, both in the order of their source.
    pub fn stories(&self) -> Vec<(Option<&Story>, Vec<&Record>)> {
        // The documents of two packages may differ only in title.
        fn key(record: &Record) -> (Option<(&Place, [&str; 2])>, &Place, usize) {
            let Scenario { story, place, example, .. } = &record.scenario;
            let story = story.as_deref().map(|story| (&story.place, [&*story.name, &story.title]));
            (story, place, example.as_ref().map_or(0, |example| example.number))
        }
        let mut keyed = Vec::with_capacity(self.records.len());
        for record in &self.records {
            keyed.push((key(record), record));
        }
        sort(&mut keyed, &|a, b| a.0.cmp(&b.0));
        let mut stories: Vec<(_, Vec<_>)> = Vec::new();
        for (index, &(key, record)) in keyed.iter().enumerate() {
            match stories.last_mut() {
                Some((_, records)) if keyed[index - 1].0.0 == key.0 => records.push(record),
                _ => stories.push((record.scenario.story.as_deref(), vec![record])),
            }
        }
        stories
    }

    /// How many scenarios ended in each way.
    pub fn counts(&self) -> Counts {
        let mut counts = Counts { left_out: self.left_out, ..Counts::default() };
        for record in &self.records {
            counts.add(record.outcome(), record.is_flaky());
        }
        counts
    }

    /// Whether nothing failed: no scenario, no hook and no extension.
    pub fn passed(&self) -> bool {
        self.faults.is_empty()
            && !self.hooks.iter().any(|hook| hook.outcome.is_failure())
            && !self.records.iter().any(|record| record.outcome().is_failure())
    }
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
        for outcome in Outcome::ALL.into_iter().filter(|&outcome| self.of(outcome) > 0) {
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
