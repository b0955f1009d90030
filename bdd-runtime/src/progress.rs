//! How far an attempt has come.

use std::mem;
use std::sync::Arc;
use std::task::Waker;
use std::time::{Instant, SystemTime};

use crate::log::StepLog;
use crate::{Outcome, PlannedStep, Problem, Scenario, Step, StepKind};

/// The entries of an attempt so far. The thread that watches a timeout sees them too.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    /// The steps and hooks that have begun. The last may be running.
    pub(crate) entries: Vec<Step>,
    /// How many of the entries are steps of the scenario.
    pub(crate) steps_begun: usize,
    running_since: Option<Instant>,
    /// What the running entry is to get. Between two entries, it is the next one's.
    pub(crate) log: StepLog,
    /// Set while an async step waits.
    pub(crate) waker: Option<Waker>,
    /// Set when time is up, and taken by the step that it ends.
    pub(crate) cancelled: Option<Problem>,
    has_timed_out: bool,
    /// Called when time is up. Each ends a program that the attempt has started.
    pub(crate) on_timeout: Vec<Arc<dyn Fn() + Send + Sync>>,
    /// How many `within`s are running. Each looks for a timeout between its tries.
    pub(crate) repeating: usize,
    /// While a composite's steps run, the fields above are theirs, and those around it wait here.
    outer: Vec<Level>,
}

#[derive(Clone)]
struct Level {
    entries: Vec<Step>,
    steps_begun: usize,
    running_since: Option<Instant>,
}

impl Progress {
    pub(crate) fn begin(&mut self, entry: Step) {
        self.push(entry);
        self.running_since = Some(Instant::now());
    }

    fn push(&mut self, mut entry: Step) {
        if entry.role().is_some() {
            self.steps_begun += 1;
        }
        entry.started = SystemTime::now();
        self.entries.push(entry);
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// Ends the running entry, if there is one.
    pub(crate) fn end(&mut self, result: Result<(), Problem>) -> Outcome {
        let (Some(since), Some(entry)) = (self.running_since.take(), self.entries.last_mut())
        else {
            return Outcome::Passed;
        };
        entry.duration = since.elapsed();
        self.log.move_to(&mut entry.attachments);
        self.has_timed_out |= self.cancelled.is_some();
        match self.cancelled.take().or(result.err()) {
            Some(problem) => entry.fail(problem),
            None => entry.outcome = Outcome::Passed,
        }
        let outcome = entry.outcome;
        let is_implicit = matches!(entry.kind, StepKind::SetUp | StepKind::CleanUp);
        if is_implicit && entry.problem.is_none() && entry.attachments.is_empty() {
            self.entries.pop();
        }
        outcome
    }

    /// Lists a step or a hook without running it.
    pub(crate) fn pass_over(&mut self, entry: Step) {
        self.push(entry);
        self.running_since = None;
    }

    /// Lists the steps of `scenario` that have not begun.
    pub(crate) fn pass_over_rest(&mut self, scenario: &Scenario) {
        self.pass_over_all(&scenario.steps[self.steps_begun..]);
    }

    pub(crate) fn pass_over_all(&mut self, steps: &[PlannedStep]) {
        if steps.is_empty() {
            return;
        }
        let skipped_on_purpose =
            |entry: &Step| entry.outcome == Outcome::Skipped && entry.problem.is_some();
        let mut is_after_skip = self.entries.iter().any(skipped_on_purpose);
        for mut entry in steps.iter().map(PlannedStep::entry) {
            // As in Cucumber, an undefined step shows as such after a failure, but not after a skip.
            if is_after_skip && entry.problem.is_some() {
                entry.outcome = Outcome::Skipped;
                entry.problem = None;
            }
            is_after_skip |= skipped_on_purpose(&entry);
            self.pass_over(entry);
        }
    }

    pub(crate) fn is_out_of_time(&self) -> bool {
        self.has_timed_out || self.cancelled.is_some()
    }

    /// Begins the steps of the composite that is running.
    pub(crate) fn descend(&mut self) {
        self.outer.push(Level {
            entries: mem::take(&mut self.entries),
            steps_begun: mem::take(&mut self.steps_begun),
            running_since: self.running_since.take(),
        });
    }

    /// Goes back to the composite, which gets the entries of its steps. Returns its result, or `None` outside any.
    pub(crate) fn ascend(&mut self) -> Option<Result<(), Problem>> {
        let level = self.outer.pop()?;
        let outcome = self.outcome();
        let steps = mem::replace(&mut self.entries, level.entries);
        self.steps_begun = level.steps_begun;
        self.running_since = level.running_since;

        let failed = steps
            .iter()
            .find(|step| step.problem.is_some() && step.outcome == outcome);
        let problem = failed.and_then(|step| {
            let mut problem = Problem::clone(step.problem.as_ref()?);
            if outcome.is_failure() {
                problem.message += &format!("\nin: {step} ({})", step.place);
            }
            Some(problem)
        });
        self.entries.last_mut()?.steps = steps;
        Some(problem.map_or(Ok(()), Err))
    }

    /// The worst outcome so far.
    pub(crate) fn outcome(&self) -> Outcome {
        let outcomes = self.entries.iter().map(|entry| entry.outcome);
        outcomes.max().unwrap_or(Outcome::Passed)
    }
}
