//! A step or a hook, before and after it has run.

use std::borrow::Cow;
use std::fmt;
use std::time::{Duration, SystemTime};

use crate::generated::Definition;
use crate::state::Need;
use crate::{Attachment, Outcome, Place, Problem, Role, Table};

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

/// A step or a hook, and once it has run, its result.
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
    pub(crate) needs: Cow<'static, [Need]>,
    pub(crate) expects_error: bool,
    /// Its text is its author's, and is not written anew from its arguments.
    pub(crate) verbatim: bool,
    /// The source of its arguments, with a NUL between them.
    pub(crate) written: &'static str,
}

impl Step {
    /// A step that has not run.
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
            needs: Cow::Borrowed(&[]),
            expects_error: false,
            verbatim: false,
            written: "",
        }
    }

    /// An entry that is no step of the scenario, and so has a keyword of ours.
    pub(crate) fn around(kind: StepKind, text: String, place: Place) -> Self {
        let keyword = match kind {
            StepKind::Step(_) => "",
            StepKind::Before => "Before: ",
            StepKind::After => "After: ",
            StepKind::BeforeAll => "Before all: ",
            StepKind::AfterAll => "After all: ",
            StepKind::SetUp => "Set-up",
            StepKind::CleanUp => "Clean-up",
        };
        Self::new(kind, Cow::Borrowed(keyword), text, place)
    }

    /// Ties the step to the function that runs it.
    #[doc(hidden)]
    pub fn bind(&mut self, definition: &'static Definition) {
        self.definition = Some(definition.place.clone());
        self.needs = Cow::Borrowed(definition.signature.needs);
    }

    /// The same for a step that was found by its text, which it keeps.
    #[doc(hidden)]
    pub fn bind_by_text(&mut self, definition: &'static Definition, expects_error: bool) {
        self.bind(definition);
        (self.verbatim, self.expects_error) = (true, expects_error);
    }

    /// Says what state a step without a definition takes.
    #[doc(hidden)]
    pub fn need(&mut self, needs: &'static [Need]) {
        self.needs = Cow::Borrowed(needs);
    }

    /// Records why the step did not pass, or, before it has run, why it cannot.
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
