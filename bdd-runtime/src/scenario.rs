//! What is to be run: stories, scenarios and steps.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::panic::Location;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use crate::generated::Definition;
use crate::state::Need;
use crate::{Attachment, Outcome, Problem, Role, Table};

/// A position in a source file or a document.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The path, as the compiler or the runner was given it.
    pub file: Cow<'static, str>,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in characters.
    pub column: u32,
}

impl Place {
    /// Where the calling function was called.
    #[track_caller]
    pub const fn caller() -> Self {
        Self::of(Location::caller())
    }

    pub(crate) const fn of(location: &'static Location<'static>) -> Self {
        Self { file: Cow::Borrowed(location.file()), line: location.line(), column: location.column() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Why a group of scenarios exists.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Story {
    /// What tells this story from others: the path of its module, type or document.
    pub name: String,
    /// The word before the title, such as `Story` or `Feature`.
    pub title_prefix: String,
    /// Without its prefix.
    pub title: String,
    /// Whole lines, such as `As a bank customer`.
    pub narrative: Vec<String>,
    /// Its doc comment, or other free text.
    pub description: String,
    /// A link to more about it, such as its ticket.
    pub url: Option<String>,
    /// The address of a picture for it.
    pub image: Option<String>,
    /// Each with its `@`.
    pub tags: Vec<String>,
    /// Where it is written.
    pub place: Place,
}

impl Story {
    /// A story that has only a title.
    #[track_caller]
    pub fn new(title: impl Into<String>) -> Self {
        let title = title.into();
        Self { name: title.clone(), title_prefix: "Story".to_owned(), title, place: Place::caller(), ..Self::default() }
    }
}

/// One test: a scenario, or one example row of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scenario {
    /// The name of the test, such as `withdraw_cash::enough_funds`.
    pub name: String,
    /// As stories show it.
    pub title: String,
    /// Its doc comment, or other free text.
    pub description: String,
    /// The story that it belongs to.
    pub story: Option<Arc<Story>>,
    /// Its own and its story's, each with its `@`.
    pub tags: Vec<String>,
    /// Where it is written.
    pub place: Place,
    /// Its row, if it has examples.
    pub example: Option<Example>,
    /// How it runs.
    pub options: Options,
    /// What its source wants to tell the reports.
    #[doc(hidden)]
    pub origin: Option<Arc<dyn Any + Send + Sync>>,
    /// Decides which stories' hooks apply.
    pub(crate) module: &'static str,
    pub(crate) steps: Vec<Step>,
    pub(crate) body: Body,
}

impl Scenario {
    /// A scenario whose order is not checked. `run` is given the index of a step, and must end
    /// as a step's shim does.
    #[doc(hidden)]
    pub fn from_steps(steps: Vec<Step>, run: impl Fn(usize) + Send + Sync + 'static) -> Self {
        Self { steps, body: Body::Made(Arc::new(run)), ..Self::default() }
    }

    /// Makes it show as skipped because the run was stopped, whatever is known of its steps.
    #[doc(hidden)]
    pub fn pass_over(&mut self) {
        self.options.dry_run = true;
        for step in &mut self.steps {
            (step.outcome, step.problem) = (Outcome::Skipped, None);
        }
        if let Some(first) = self.steps.first_mut() {
            first.fail(Problem { outcome: Outcome::Skipped, ..Problem::failed(Problem::STOPPED) });
        }
    }
}

/// The row of values that a scenario runs with.
#[derive(Clone, Debug, Default)]
pub struct Example {
    /// The title that all rows share, with its placeholders.
    pub outline: String,
    /// Counted from 1.
    pub number: usize,
    /// The name and value of each column.
    pub values: Vec<(String, String)>,
}

/// How a scenario runs.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The `then`s directly after a failed `then` still run.
    pub keep_going: bool,
    /// How many more attempts a failed scenario gets. `None` leaves it to the configuration.
    pub retry: Option<u32>,
    /// The time allowed for each attempt. `None` leaves it to the configuration.
    pub timeout: Option<Duration>,
    /// No other scenario runs at the same time.
    pub serial: bool,
    /// No step or hook runs. Steps show as skipped, unless they are known to be at fault.
    pub dry_run: bool,
}

#[derive(Clone, Default)]
pub(crate) enum Body {
    /// Runs the step with a number, and has the number of the first.
    Calls(fn(usize), usize),
    Made(Arc<dyn Fn(usize) + Send + Sync>),
    /// Is given an example row, and announces its steps itself.
    Whole(fn(usize)),
    #[default]
    Gone,
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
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
