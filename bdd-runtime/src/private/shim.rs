//! What the code around a user's function calls, to tell the running frame what happened.

use std::convert::Infallible;
use std::fmt;
use std::future::IntoFuture;

use super::lower::render;
use super::{Definition, Returns};
use crate::frame::{Frame, Returned};
use crate::store::Made;
use crate::{DocString, Outcome, Problem, State, StepKind, Table, unwind};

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
        makes: Some(T::KIND),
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
    note = "only a step returns state"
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

/// Passes on what a constructor returned, if it holds a `T`.
pub fn holding<T, R: Return<Value = T>>(returned: R) -> R {
    returned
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

/// An argument in the best form that its type has.
#[derive(Clone, Copy)]
pub enum Shown<'a> {
    Table(&'a Table),
    DocString(&'a DocString),
    Display(&'a dyn fmt::Display),
    Debug(&'a dyn fmt::Debug),
    AsWritten,
}

/// Rewrites the running step's text with the values of its arguments.
pub fn show(definition: &Definition, arguments: &[Shown<'_>]) {
    let frame = Frame::current("a step's shim");
    let Some(scenario) = &frame.scenario else {
        return;
    };
    let step = &scenario.steps[frame.progress().steps_begun - 1];
    // A document's step keeps the text that its author gave it.
    let Some(written) = step.arguments else {
        return;
    };
    let text = render(
        definition.text(step.role),
        &frame.pipeline.extensions,
        |index| match arguments[index] {
            Shown::Table(_) | Shown::DocString(_) => String::new(),
            Shown::Display(value) => value.to_string(),
            Shown::Debug(value) => format!("{value:?}"),
            Shown::AsWritten => written.argument(index).to_owned(),
        },
    );
    let text = text.unwrap_or_else(|error| unwind::raise(Problem::failed(error.to_string())));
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

/// Runs the steps of a scenario that has `let`s or examples, from inside its body.
pub fn steps(call: &mut dyn FnMut(usize)) {
    let frame = Frame::current("a scenario's body");
    let Some(scenario) = &frame.scenario else {
        return;
    };
    let prepared = frame.progress().end(Ok(())) == Outcome::Passed;
    if prepared {
        frame.run_steps(scenario, call);
    }
    frame.progress().pass_over_rest(scenario);
    frame.begin_implicit_step(StepKind::CleanUp);
}

/// Stands in for `.await` in a scenario of calls, whose sync steps must run outside `block_on`.
pub trait Wait: IntoFuture + Sized {
    fn __wait(self) -> Self::Output {
        crate::block_on(self)
    }
}

impl<F: IntoFuture> Wait for F {}
