//! Scenarios without macros.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use bdd_syntax::order::Keyword;

use crate::private::Closure;
use crate::scenario::{Body, tag};
use crate::{Options, Place, PlannedStep, Role, Scenario, Story};

/// How far a [`Builder`] has come, which decides what it accepts next.
pub mod phase {
    /// It has no steps.
    pub enum Start {}
    /// The last step is a `given`.
    pub enum Given {}
    /// The last step is a `when`.
    pub enum When {}
    /// The last step is a `then`, and there was a `when`.
    pub enum Then {}
    /// The last step is a `then`, and there was no `when`.
    pub enum ThenWithoutWhen {}

    /// A phase in which `given` may come.
    #[diagnostic::on_unimplemented(
        message = "`given` cannot come after `when` or `then`",
        label = "move this step above the first `when`"
    )]
    pub trait AcceptsGiven {}
    impl AcceptsGiven for Start {}
    impl AcceptsGiven for Given {}

    /// A phase in which `when` may come.
    #[diagnostic::on_unimplemented(
        message = "`then` cannot come before the first `when`",
        label = "move this step above the `then`"
    )]
    pub trait AcceptsWhen {}
    impl AcceptsWhen for Start {}
    impl AcceptsWhen for Given {}
    impl AcceptsWhen for When {}
    impl AcceptsWhen for Then {}

    /// A phase in which `then`, `and` or `but` may come.
    #[diagnostic::on_unimplemented(
        message = "this step has nothing before it",
        label = "start the scenario with `given` or `when`"
    )]
    pub trait Started {}
    impl Started for Given {}
    impl Started for When {}
    impl Started for Then {}
    impl Started for ThenWithoutWhen {}

    /// Any phase. Were this part of [`Started`], rustc would word the error for a leading `then` itself.
    pub trait Phase {
        /// The phase after a `then`.
        type Checked;
    }
    impl Phase for Start {
        type Checked = Then;
    }
    impl Phase for Given {
        type Checked = ThenWithoutWhen;
    }
    impl Phase for When {
        type Checked = Then;
    }
    impl Phase for Then {
        type Checked = Self;
    }
    impl Phase for ThenWithoutWhen {
        type Checked = Self;
    }

    /// A phase in which the scenario may end.
    #[diagnostic::on_unimplemented(
        message = "this scenario ends without a `then`",
        label = "add a `then` that checks the result"
    )]
    pub trait Complete {}
    impl Complete for Then {}
    impl Complete for ThenWithoutWhen {}
}

/// Makes a [`Scenario`] at run time. The order rules hold here too: a wrong order does not compile.
///
/// A step is a closure. It takes up to six states by `&` or `&mut`, and returns `()`, a
/// [`State`](crate::State), or a `Result` of either whose error converts to `Box<dyn Error>`.
/// Each state is `Default` or `State`, but not both. Async work goes through [`block_on`](crate::block_on).
///
/// ```
/// let scenario = bdd_runtime::Scenario::builder("Clearing a list")
///     .given("a list of one", |list: &mut Vec<u32>| list.push(7))
///     .when("it is cleared", |list: &mut Vec<u32>| list.clear())
///     .then("it is empty", |list: &Vec<u32>| assert!(list.is_empty()))
///     .build();
/// assert_eq!(scenario.title, "Clearing a list");
/// ```
#[must_use = "a scenario runs only when it is built and passed to `bdd::run`"]
pub struct Builder<Phase> {
    scenario: Scenario,
    closures: Vec<Box<dyn Fn() + Send + Sync>>,
    phase: PhantomData<Phase>,
}

impl Scenario {
    /// Starts a scenario with this title.
    #[track_caller]
    pub fn builder(title: impl Into<String>) -> Builder<phase::Start> {
        let title = title.into();
        let scenario = Self {
            name: title.clone(),
            title,
            place: Place::caller(),
            ..Self::default()
        };
        Builder {
            scenario,
            closures: Vec::new(),
            phase: PhantomData,
        }
    }
}

impl<Phase: phase::Phase> Builder<Phase> {
    /// Puts the scenario in a story, whose tags it inherits.
    pub fn story(mut self, story: impl Into<Arc<Story>>) -> Self {
        let story = story.into();
        self.scenario.tags.extend(story.tags.iter().cloned());
        self.scenario.story = Some(story);
        self
    }

    /// Adds a tag, with or without its `@`.
    pub fn tag(mut self, name: &str) -> Self {
        self.scenario.tags.push(tag(name));
        self
    }

    /// Changes how the scenario runs.
    pub fn options(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.scenario.options);
        self
    }

    /// Adds a step that sets the scene.
    #[track_caller]
    pub fn given<M>(self, text: impl Into<String>, step: impl Closure<M>) -> Builder<phase::Given>
    where
        Phase: phase::AcceptsGiven,
    {
        self.step(Keyword::Given, text.into(), step)
    }

    /// Adds a step that acts.
    #[track_caller]
    pub fn when<M>(self, text: impl Into<String>, step: impl Closure<M>) -> Builder<phase::When>
    where
        Phase: phase::AcceptsWhen,
    {
        self.step(Keyword::When, text.into(), step)
    }

    /// Adds a step that checks the result.
    #[track_caller]
    pub fn then<M>(self, text: impl Into<String>, step: impl Closure<M>) -> Builder<Phase::Checked>
    where
        Phase: phase::Started,
    {
        self.step(Keyword::Then, text.into(), step)
    }

    /// Adds a step with the role of the one before it.
    #[track_caller]
    pub fn and<M>(self, text: impl Into<String>, step: impl Closure<M>) -> Self
    where
        Phase: phase::Started,
    {
        self.step(Keyword::And, text.into(), step)
    }

    /// Adds a step with the role of the one before it.
    #[track_caller]
    pub fn but<M>(self, text: impl Into<String>, step: impl Closure<M>) -> Self
    where
        Phase: phase::Started,
    {
        self.step(Keyword::But, text.into(), step)
    }

    /// Repeats the last step, which is a `then`, until it passes or `limit` is up.
    pub fn within(mut self, limit: Duration) -> Self
    where
        Phase: phase::Complete,
    {
        if let Some(step) = self.scenario.steps.last_mut() {
            step.signature = step.signature.within(limit);
        }
        self
    }

    /// Ends the scenario.
    #[must_use = "a scenario runs only when it is passed to `bdd::run`"]
    pub fn build(self) -> Scenario
    where
        Phase: phase::Complete,
    {
        let Self {
            scenario, closures, ..
        } = self;
        Scenario {
            body: Some(Body::Closure(Arc::new(move |index| closures[index]()))),
            ..scenario
        }
    }

    #[track_caller]
    fn step<M, C: Closure<M>, Next>(
        mut self,
        keyword: Keyword,
        text: String,
        closure: C,
    ) -> Builder<Next> {
        let steps = &mut self.scenario.steps;
        let role = keyword
            .role()
            .or(steps.last().map(|step| step.role))
            .unwrap_or(Role::Given);
        let mut step =
            PlannedStep::new(role, Cow::Borrowed(keyword.spaced()), text, Place::caller());
        step.signature = C::SIGNATURE;
        steps.push(step);
        self.closures.push(Box::new(move || closure.run()));
        Builder {
            scenario: self.scenario,
            closures: self.closures,
            phase: PhantomData,
        }
    }
}
