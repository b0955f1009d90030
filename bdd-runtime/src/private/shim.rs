//! What the code around a user's function calls, to tell the running frame what happened.

use std::convert::Infallible;
use std::fmt;
use std::future::IntoFuture;

use super::calls::{Calls, with_time_limit};
use super::lower::render;
use super::{Definition, Each, Kind, Returns};
use crate::frame::{Frame, Returned};
use crate::protocol::Values;
use crate::store::Made;
use crate::{DocString, Outcome, PlannedStep, Problem, State, StepKind, Table, unwind};

/// What a step may return.
#[diagnostic::on_unimplemented(
    message = "a step cannot return `{Self}`",
    label = "not `()`, a state, or a `Result` of either",
    note = "add `#[derive(State)]` to the type, or wrap a foreign type in a struct that has it",
    note = "to check something, assert it or return an `Err`"
)]
pub trait Return {
    /// The state, or `()`.
    type Value;
    type Error;
    const RETURNS: Returns;

    fn split(self) -> Result<Option<Made>, Self::Error>;
}

#[diagnostic::do_not_recommend]
impl Return for () {
    type Value = ();
    type Error = Infallible;
    const RETURNS: Returns = Returns::NOTHING;

    fn split(self) -> Result<Option<Made>, Infallible> {
        Ok(None)
    }
}

#[diagnostic::do_not_recommend]
impl<T: State> Return for T {
    type Value = T;
    type Error = Infallible;
    const RETURNS: Returns = Returns {
        makes: Some(<T as State>::KIND),
        fallible: false,
    };

    fn split(self) -> Result<Option<Made>, Infallible> {
        Ok(Some(Made::new(self)))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Return<Error = Infallible>, E> Return for Result<T, E> {
    type Value = T::Value;
    type Error = E;
    const RETURNS: Returns = Returns {
        fallible: true,
        ..T::RETURNS
    };

    fn split(self) -> Result<Option<Made>, E> {
        let Ok(made) = self?.split();
        Ok(made)
    }
}

#[diagnostic::on_unimplemented(
    message = "a hook or a scenario cannot return `{Self}`",
    label = "not `()` or a `Result` of it",
    note = "only a step returns state",
    note = "to check something, assert it or return an `Err`"
)]
pub trait Unit {}

#[diagnostic::do_not_recommend]
impl Unit for () {}

#[diagnostic::do_not_recommend]
impl<E> Unit for Result<(), E> {}

/// Passes on what a hook or a scenario returned.
pub fn unit<R: Unit>(returned: R) -> R {
    returned
}

#[diagnostic::on_unimplemented(
    message = "this step's closure returns `{Self}`, but has no `->`",
    label = "what this step returns would be dropped",
    note = "to return a state or a `Result`, write its type, as in `|| -> Result<(), Error> {{ .. }}`",
    note = "to check a `bool`, wrap it in `assert!`"
)]
pub trait Nothing {}

#[diagnostic::do_not_recommend]
impl Nothing for () {}

// This is `!`, as in `|| todo!()`. Stable Rust can name it only as what a function returns.
#[diagnostic::do_not_recommend]
impl Nothing for <fn() -> ! as FnPointer>::Output {}

pub trait FnPointer {
    type Output;
}

impl<T> FnPointer for fn() -> T {
    type Output = T;
}

/// Takes what a closure without a return type returned.
pub fn nothing<R: Nothing>(_returned: R) {}

/// Passes on what a constructor returned, if it holds a `T`.
pub fn holding<T, R: Return<Value = T>>(returned: R) -> R {
    returned
}

/// A story's `each(..)`. `make` makes the value with an index.
#[track_caller]
pub const fn each<T: Variable>(
    names: &'static [&'static str],
    make: &'static fn(usize) -> T,
) -> Each {
    Each {
        names,
        kind: kind_of::<T>(),
        values: make,
    }
}

impl<T: Variable> Values for fn(usize) -> T {
    fn provide(&self, index: usize) {
        provide(self(index));
    }
}

/// The kind of the values of an `each`, unless scenarios could never see them.
#[track_caller]
pub(crate) const fn kind_of<T: Variable>() -> Kind {
    Returns {
        makes: Some(T::KIND),
        fallible: false,
    }
    .checked();
    T::KIND
}

/// What `each` gives and `#[take]` takes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `State`",
    label = "`each` and `#[take]` need a `State`, by value",
    note = "add `#[derive(State)]` to the type, or wrap a foreign type in a struct that has it"
)]
pub trait Variable: Sized {
    const KIND: Kind;
    fn into_made(self) -> Made;
}

#[diagnostic::do_not_recommend]
impl<T: State> Variable for T {
    const KIND: Kind = <T as State>::KIND;
    fn into_made(self) -> Made {
        Made::new(self)
    }
}

/// Ends the shim that makes a value of an `each`.
pub(crate) fn provide(value: impl Variable) {
    finish(Ok(Some(value.into_made())));
}

/// Ends a shim.
pub fn finish(returned: Returned) {
    Frame::current("a step's shim").returned.set(Some(returned));
}

/// Ends the shim of a function that returns nothing.
pub fn done() {
    finish(Ok(None));
}

/// How the scenario has gone so far, for an `#[after]` hook.
pub fn outcome() -> Outcome {
    *super::Lease::of::<Outcome>().get()
}

/// Whether a step or a hook of the running scenario has failed, for state that is being dropped.
pub fn has_failed() -> bool {
    Frame::try_current().is_some_and(|frame| frame.progress().outcome().is_failure())
}

/// Has `end` called when the running scenario's time is up, even if its thread is stuck.
pub fn on_timeout(end: impl Fn() + Send + Sync + 'static) {
    let Some(frame) = Frame::try_current() else {
        return;
    };
    let mut progress = frame.progress();
    if progress.cancelled.is_some() {
        end();
    } else {
        progress.on_timeout.push(std::sync::Arc::new(end));
    }
}

/// An argument in the best form that its type has.
#[derive(Clone, Copy)]
pub enum Shown<'a> {
    Table(&'a Table),
    DocString(&'a DocString),
    Display(&'a dyn fmt::Display),
    Debug(&'a dyn fmt::Debug),
    AsWritten,
}

impl Shown<'_> {
    /// As it shows in a line of text.
    fn text(self, written: &str) -> String {
        match self {
            Self::Table(_) | Self::DocString(_) => String::new(),
            Self::Display(value) => value.to_string(),
            Self::Debug(value) => format!("{value:?}"),
            Self::AsWritten => written.to_owned(),
        }
    }
}

/// Rewrites the running step's text with the values of its arguments.
pub fn show(definition: &Definition, arguments: &[Shown<'_>]) {
    let frame = Frame::current("a step's shim");
    // A document's step keeps the text that its author gave it.
    let Some((role, written, signature)) = frame.calling.get() else {
        return;
    };
    let text = render(definition.text(role), &frame.pipeline.extensions, |index| {
        arguments[index].text(written.argument(index))
    });
    let text = with_time_limit(or_fail(text), &signature);
    frame.amend(|step| {
        step.text = text;
        for value in arguments {
            match value {
                Shown::Table(table) => step.table = Some(Table::clone(table)),
                Shown::DocString(block) => step.doc_string = Some(block.content.clone()),
                _ => {}
            }
        }
    });
}

fn or_fail<T>(result: Result<T, crate::ExtensionError>) -> T {
    result.unwrap_or_else(|error| unwind::raise(Problem::failed(error.to_string())))
}

/// As [`show`], for a composite. It also plans the steps that the composite's function is about to run.
pub fn open(definition: &Definition, arguments: &[Shown<'_>]) {
    show(definition, arguments);
    let frame = Frame::current("a step's shim");
    let sequence = definition
        .signature
        .protocol
        .and_then(|protocol| protocol.inner);
    let calls = Calls::from(sequence.expect("a composite has steps"));
    let values: Vec<_> = arguments
        .iter()
        .zip(calls.names)
        .map(|(value, name)| value.text(name))
        .collect();
    let values: Vec<_> = values.iter().map(String::as_str).collect();
    frame.opened.set(Some(or_fail(
        calls.lower(&values, &frame.pipeline.extensions),
    )));
}

/// The steps of the composite whose function is running.
pub struct Inner(Vec<PlannedStep>);

impl Inner {
    #[track_caller]
    pub fn take() -> Self {
        match Frame::try_current().and_then(|frame| frame.opened.take()) {
            Some(steps) => Self(steps),
            None => panic!(
                "a composite cannot be called as a function\nhelp: call it as a step, as in `given(..)`, from a scenario or another composite"
            ),
        }
    }

    /// `call` calls the shim of the step with an index.
    pub fn run(self, call: &mut dyn FnMut(usize)) {
        let frame = Frame::current("a composite");
        frame.progress().descend();
        frame.run_steps(&self.0, call);
        let result = frame.progress().ascend();
        if let Some(Err(problem)) = result {
            unwind::raise(problem);
        }
    }
}

/// Ends the inline step that was running, and begins the next.
pub fn mark() {
    let frame = Frame::current("an inline step");
    let mut progress = frame.progress();
    if let Some(problem) = progress.cancelled.clone() {
        drop(progress);
        unwind::raise(problem);
    }
    progress.end(Ok(()));
    let next = frame
        .scenario
        .as_ref()
        .and_then(|scenario| scenario.steps.get(progress.steps_begun));
    progress.begin(next.expect("each marker is reached once").entry());
}

/// Runs the steps of a background, or of a scenario that has `let`s or examples, from inside its body.
pub fn steps(call: &mut dyn FnMut(usize)) {
    let frame = Frame::current("a scenario's body");
    let Some(scenario) = &frame.scenario else {
        return;
    };
    let prepared = frame.progress().end(Ok(())) == Outcome::Passed;
    let steps = &scenario.steps[frame.progress().steps_begun..frame.body_end.get()];
    if prepared {
        frame.run_steps(steps, call);
    } else {
        frame.progress().pass_over_all(steps);
    }
    frame.begin_implicit_step(StepKind::CleanUp);
}

/// Stands in for `.await` in a scenario of calls, whose sync steps must run outside `block_on`.
pub trait Wait: IntoFuture + Sized {
    fn __wait(self) -> Self::Output {
        crate::block_on(self)
    }
}

impl<F: IntoFuture> Wait for F {}
