//! What became of a scenario: its attempts and their outcomes.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use crate::{Place, PlannedStep, Scenario, Step};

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
    pub const ALL: [Self; 6] = [
        Self::Passed,
        Self::Skipped,
        Self::Pending,
        Self::Undefined,
        Self::Ambiguous,
        Self::Failed,
    ];

    /// Whether it fails the test.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Passed | Self::Skipped)
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Skipped => "skipped",
            Self::Pending => "pending",
            Self::Undefined => "undefined",
            Self::Ambiguous => "ambiguous",
            Self::Failed => "failed",
        }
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
    /// The source around its place. The runner adds it for the HTML report, once the outcome is final.
    #[doc(hidden)]
    pub excerpt: Option<Excerpt>,
}

/// Consecutive lines of a source file.
#[derive(Clone, Debug)]
pub struct Excerpt {
    /// Counted from 1.
    pub first_line: u32,
    /// Without their line breaks.
    pub lines: Vec<String>,
}

impl Problem {
    /// The reason of a scenario that is skipped because the run was stopped before its turn.
    #[doc(hidden)]
    pub const STOPPED: &str = "the run was stopped before this scenario";

    /// A failure with this message.
    pub fn failed(message: impl Into<String>) -> Self {
        Self {
            outcome: Outcome::Failed,
            message: message.into(),
            place: None,
            backtrace: None,
            excerpt: None,
        }
    }
}

/// Data that a step added to the report.
#[derive(Clone, Debug)]
pub struct Attachment {
    /// Empty for a log line, and [`Attachment::EVENTS`] for events.
    pub name: String,
    /// Such as `image/png`, or [`Attachment::LOG`].
    pub media_type: Cow<'static, str>,
    /// The content, not encoded.
    pub bytes: Vec<u8>,
}

impl Attachment {
    /// The media type that Cucumber gives to log lines.
    pub const LOG: &str = "text/x.cucumber.log+plain";

    /// The name of a log whose lines are events of `tracing`.
    pub const EVENTS: &str = "tracing";

    #[doc(hidden)]
    pub fn log(text: String) -> Self {
        Self {
            name: String::new(),
            media_type: Cow::Borrowed(Self::LOG),
            bytes: text.into(),
        }
    }

    #[doc(hidden)]
    pub fn is_log(&self) -> bool {
        self.media_type == Self::LOG
    }

    pub(crate) fn is_events(&self) -> bool {
        self.is_log() && self.name == Self::EVENTS
    }

    /// Adds `new` to a step's attachments. Events that follow each other become one log.
    pub(crate) fn append(all: &mut Vec<Self>, new: Self) {
        match all.last_mut() {
            Some(last) if last.is_events() && new.is_events() => {
                last.bytes.push(b'\n');
                last.bytes.extend(new.bytes);
            }
            _ => all.push(new),
        }
    }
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
        let outcomes = self.steps.iter().map(|step| step.outcome);
        outcomes.max().unwrap_or(Outcome::Skipped)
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
    /// What [`Record::steps`] gives before any attempt. Few processors ask.
    planned: OnceLock<Vec<Step>>,
}

impl Record {
    /// The record of a scenario that does not start, with its steps as they are written.
    #[doc(hidden)]
    pub fn unstarted(mut scenario: Scenario) -> Self {
        let steps = std::mem::take(&mut scenario.steps)
            .into_iter()
            .map(|mut step| {
                step.obstacle = None;
                step.entry()
            });
        let mut record = Self::new(scenario);
        record.attempts.push(Attempt {
            steps: steps.collect(),
            started: SystemTime::UNIX_EPOCH,
            duration: Duration::ZERO,
        });
        record
    }

    /// The record of a scenario that has not run.
    #[doc(hidden)]
    pub fn new(scenario: Scenario) -> Self {
        Self {
            scenario,
            attempts: Vec::new(),
            overruled: None,
            faults: Vec::new(),
            planned: OnceLock::new(),
        }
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
        match self.attempts.last() {
            Some(attempt) => &attempt.steps,
            None => self
                .planned
                .get_or_init(|| self.scenario.steps.iter().map(PlannedStep::entry).collect()),
        }
    }

    /// The first problem of the last attempt that is as bad as its outcome.
    pub fn problem(&self) -> Option<&Problem> {
        let worst = self.attempts.last()?.outcome();
        self.steps()
            .iter()
            .filter_map(|step| step.problem.as_deref())
            .find(|problem| problem.outcome == worst)
    }

    /// Whether it passed, but only on a retry.
    pub fn is_flaky(&self) -> bool {
        // Several shards may each have passed it at once.
        let mut earlier = self.attempts.iter().rev().skip(1);
        earlier.any(|attempt| attempt.outcome().is_failure()) && self.outcome() == Outcome::Passed
    }

    /// The time that all attempts took.
    pub fn duration(&self) -> Duration {
        self.attempts.iter().map(|attempt| attempt.duration).sum()
    }
}
