//! A step as it is planned, and the entry that tells what happened to it.

use std::borrow::Cow;
use std::fmt;
use std::time::{Duration, SystemTime};

use crate::private::Written;
use crate::protocol::Signature;
use crate::{Attachment, Outcome, Place, Problem, Role, Table};

/// A step of a scenario that is yet to run.
#[derive(Clone, Debug)]
pub struct PlannedStep {
    pub role: Role,
    /// As written, with the space that follows it: `"And "`.
    pub keyword: Cow<'static, str>,
    pub text: String,
    pub table: Option<Table>,
    pub doc_string: Option<String>,
    /// Where the scenario uses it.
    pub place: Place,
    /// What it needs and returns, and its function, unless it is written inline.
    pub signature: Signature,
    /// Why it cannot run, if that is known beforehand.
    pub obstacle: Option<Box<Problem>>,
    /// The source of its arguments, if code calls it. Its text is then written again from their values.
    pub(crate) arguments: Option<Written>,
}

impl PlannedStep {
    pub fn new(role: Role, keyword: Cow<'static, str>, text: String, place: Place) -> Self {
        Self {
            role,
            keyword,
            text,
            table: None,
            doc_string: None,
            place,
            signature: Signature::BLANK,
            obstacle: None,
            arguments: None,
        }
    }

    /// Records why the step cannot run.
    pub fn refuse(&mut self, problem: Problem) {
        self.obstacle = Some(Box::new(problem));
    }

    /// Its entry in an attempt, before it has run.
    pub(crate) fn entry(&self) -> Step {
        let mut step = Step::new(
            StepKind::Step(self.role),
            self.keyword.clone(),
            self.text.clone(),
            self.place.clone(),
        );
        step.table = self.table.clone();
        step.doc_string = self.doc_string.clone();
        step.definition = self
            .signature
            .definition
            .map(|definition| definition().place.clone());
        if let Some(obstacle) = &self.obstacle {
            step.fail(Problem::clone(obstacle));
        }
        step
    }
}

/// What an entry in an [`Attempt`](crate::Attempt) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// A step of the scenario.
    Step(Role),
    /// A `#[before]` hook.
    Before,
    /// An `#[after]` hook.
    After,
    /// A `#[before_all]` hook.
    BeforeAll,
    /// An `#[after_all]` hook.
    AfterAll,
    /// The code before the first step. It is listed only if it has something to show.
    SetUp,
    /// The dropping of state. It is listed only if it has something to show.
    CleanUp,
}

/// What happened to a step or a hook.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Whether it is a step or a hook, and which.
    pub kind: StepKind,
    /// As written, with the space that follows it: `"And "`.
    pub keyword: Cow<'static, str>,
    /// What follows the keyword, with its arguments filled in.
    pub text: String,
    /// The table below it.
    pub table: Option<Table>,
    /// The block of text below it.
    pub doc_string: Option<String>,
    /// Where the scenario uses it.
    pub place: Place,
    /// Where its function is, unless it is written inline.
    pub definition: Option<Place>,
    /// [`Outcome::Skipped`] until it has run.
    pub outcome: Outcome,
    /// Why it did not pass. A step that was only passed over has none.
    pub problem: Option<Box<Problem>>,
    /// When it began, or was passed over.
    pub started: SystemTime,
    /// Zero unless it has run.
    pub duration: Duration,
    /// What it attached and logged, in order.
    pub attachments: Vec<Attachment>,
    /// The steps of a composite that has run. If one did not pass, its problem is the composite's too.
    pub steps: Vec<Step>,
}

impl Step {
    /// An entry for something that has not run.
    #[doc(hidden)]
    pub fn new(kind: StepKind, keyword: Cow<'static, str>, text: String, place: Place) -> Self {
        Self {
            kind,
            keyword,
            text,
            table: None,
            doc_string: None,
            place,
            definition: None,
            outcome: Outcome::Skipped,
            problem: None,
            started: SystemTime::UNIX_EPOCH,
            duration: Duration::ZERO,
            attachments: Vec::new(),
            steps: Vec::new(),
        }
    }

    /// An entry that is no step of the scenario, and so has a keyword of ours.
    pub(crate) fn around(kind: StepKind, text: String, place: Place) -> Self {
        let keyword = match kind {
            StepKind::Step(role) => role.keyword().spaced(),
            StepKind::Before => "Before: ",
            StepKind::After => "After: ",
            StepKind::BeforeAll => "Before all: ",
            StepKind::AfterAll => "After all: ",
            StepKind::SetUp => "Set-up",
            StepKind::CleanUp => "Clean-up",
        };
        Self::new(kind, Cow::Borrowed(keyword), text, place)
    }

    /// Records why the step did not pass.
    #[doc(hidden)]
    pub fn fail(&mut self, problem: Problem) {
        self.outcome = problem.outcome;
        self.problem = Some(Box::new(problem));
    }

    /// Its role, unless it is a hook.
    pub fn role(&self) -> Option<Role> {
        match self.kind {
            StepKind::Step(role) => Some(role),
            _ => None,
        }
    }
}

impl fmt::Display for Step {
    /// The keyword and the text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.keyword, self.text)
    }
}
