//! What is to be run: stories and scenarios.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::panic::Location;
use std::sync::Arc;
use std::time::Duration;

use crate::protocol::Signature;
use crate::{Heading, Outcome, PlannedStep, Problem, Variant};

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
        Self {
            file: Cow::Borrowed(location.file()),
            line: location.line(),
            column: location.column(),
        }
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
    /// In a document, its rules, backgrounds, outlines and blocks of examples, in the order of their lines.
    #[doc(hidden)]
    pub headings: Vec<Heading>,
}

impl Story {
    /// A story that has only a title.
    #[track_caller]
    pub fn new(title: impl Into<String>) -> Self {
        let title = title.into();
        Self {
            name: title.clone(),
            title_prefix: "Story".to_owned(),
            title,
            place: Place::caller(),
            ..Self::default()
        }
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
    /// For an example row in code, the text of each step with `<column>` in place of the row's values.
    #[doc(hidden)]
    pub step_templates: Vec<String>,
    /// The lines of those of its story's headings that it stands under.
    #[doc(hidden)]
    pub heading_lines: Vec<u32>,
    /// How many of its first steps come from backgrounds.
    #[doc(hidden)]
    pub background_steps: usize,
    /// For a scenario of a document, what the reports need to know of that.
    #[doc(hidden)]
    pub origin: Option<Arc<dyn Any + Send + Sync>>,
    /// Decides which stories' hooks apply.
    pub(crate) module: &'static str,
    /// The values of `each` that it runs with.
    pub(crate) variants: Vec<Variant>,
    pub(crate) backgrounds: Vec<BackgroundBody>,
    /// What an inline scenario takes.
    pub(crate) state: Option<&'static Signature>,
    /// Those of its backgrounds, and then its own.
    pub(crate) steps: Vec<PlannedStep>,
    /// `None` once it has run, and in a report.
    pub(crate) body: Option<Body>,
}

impl Scenario {
    /// A scenario whose order is not checked. `run` is given the index of a step, and must end
    /// as a step's shim does.
    #[doc(hidden)]
    pub fn from_steps(
        steps: Vec<PlannedStep>,
        run: impl Fn(usize) + Send + Sync + 'static,
    ) -> Self {
        Self {
            steps,
            body: Some(Body::Closure(Arc::new(run))),
            ..Self::default()
        }
    }

    #[doc(hidden)]
    pub fn planned_steps(&self) -> &[PlannedStep] {
        &self.steps
    }

    /// Makes it show as skipped because the run was stopped, whatever is known of its steps.
    #[doc(hidden)]
    pub fn pass_over(&mut self) {
        self.options.dry_run = true;
        for step in &mut self.steps {
            step.obstacle = None;
        }
        if let Some(first) = self.steps.first_mut() {
            first.refuse(Problem {
                outcome: Outcome::Skipped,
                ..Problem::failed(Problem::STOPPED)
            });
        }
    }
}

/// A tag with its `@`, whether or not `name` has one.
pub(crate) fn tag(name: &str) -> String {
    format!("@{}", name.trim_start_matches('@'))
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
    /// The pause before each further attempt.
    pub retry_after: Duration,
    /// The time allowed for each attempt. `None` leaves it to the configuration.
    pub timeout: Option<Duration>,
    /// No other scenario runs at the same time.
    pub serial: bool,
    /// The scenario has a Tokio runtime of its own, whose clock is paused.
    pub start_paused: bool,
    /// No step or hook runs. Steps show as skipped, unless they are known to be at fault.
    pub dry_run: bool,
}

/// The code that runs a background's steps, and announces them itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BackgroundBody {
    pub(crate) run: fn(usize),
    /// The index of the step after its last.
    pub(crate) end: usize,
}

/// The code that runs a scenario's steps.
#[derive(Clone)]
pub(crate) enum Body {
    /// One function runs the steps of several scenarios, by number. Those of this one start at `first`.
    Calls { call: fn(usize), first: usize },
    /// Runs the step with an index.
    Closure(Arc<dyn Fn(usize) + Send + Sync>),
    /// Is given an example row, and announces its steps itself.
    Whole(fn(usize)),
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
