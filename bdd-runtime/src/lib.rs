//! The runtime of `bdd`: the model, the executor and the extension traits.
//!
//! Depend on `bdd-story`, which re-exports what users need. This crate knows no format and no file.
//!
//! A [`Scenario`] goes through the [`Pipeline`] and comes out as a [`Record`]. Macros expand to the
//! data in the [`registry`], which lowers to the same [`Scenario`] that the [`Builder`] makes.

#![warn(unreachable_pub)]

mod asynchronous;
mod builder;
pub mod console;
pub mod diff;
mod doc_string;
mod execute;
mod extend;
mod extension_error;
mod extensions;
mod failure;
mod frame;
mod heading;
mod hooks;
mod log;
mod named;
mod pipeline;
#[doc(hidden)]
pub mod private;
mod progress;
pub mod protocol;
mod record;
pub mod registry;
mod repeat;
mod run;
mod scenario;
mod state;
mod step;
mod store;
mod table;
mod timeout;
mod unwind;
mod variant;
mod waiting;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use asynchronous::block_on;
pub use bdd_syntax::order::Role;
pub use bdd_syntax::tags::TagExpression;
pub use builder::{Builder, phase};
pub use doc_string::DocString;
pub use extend::{
    AsyncExecutor, Error, Humanizer, Passed, Processor, ScenarioSource, Stage, StepExecutor,
    StepResult, StorySource,
};
pub use extension_error::{ExtensionError, guarded};
pub use extensions::Extensions;

pub use failure::Failure;
pub use frame::{is_in_step, pending, running_options, skip};
pub use heading::{Heading, HeadingKind};
pub use log::{Owner, attach, log, log_about_task, log_event};
pub use named::Named;
pub use pipeline::Pipeline;

pub use record::{Attachment, Attempt, Excerpt, Outcome, Problem, Record};
pub use run::{Counts, Run};
pub use scenario::{Example, Options, Place, Scenario, Story};
pub use state::State;
pub use step::{PlannedStep, Step, StepKind};
pub use table::{Comparison, Row, Table, TableError};
pub use unwind::{can_run_steps, catch, hold_back_panics, watch_panics};
pub use variant::Variant;
pub use waiting::Waiting;

/// Steps panic all the time, and no lock here guards an invariant that a panic could break.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
