//! The runtime of `bdd`: the model, the executor and the extension traits.
//!
//! Depend on `bdd-story`, which re-exports what users need. This crate knows no format and no file.
//!
//! A [`Scenario`] goes through [`Session::run`] and comes out as a [`Record`]. Macros expand to the
//! data in [`registry`], which lowers to the same [`Scenario`] that the [`Builder`] makes.

mod asynchronous;
mod builder;
mod config;
pub mod console;
#[doc(hidden)]
pub mod diff;
mod doc_string;
mod execute;
mod extend;
mod extension_error;
mod failure;
mod frame;
mod hooks;
#[doc(hidden)]
pub mod lean;
mod named;
pub mod private;
mod progress;
mod record;
pub mod registry;
mod run;
mod scenario;
mod session;
mod state;
mod step;
mod store;
mod stray;
mod table;
mod timeout;
mod unwind;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

pub use asynchronous::block_on;
pub use bdd_syntax::order::Role;
pub use bdd_syntax::tags::TagExpression;
pub use builder::{Builder, phase};
pub use config::Config;
pub use doc_string::DocString;
pub use extend::{
    AsyncExecutor, Error, Humanizer, Passed, Processor, ScenarioSource, Stage, StepExecutor,
    StepResult, StorySource,
};
pub use extension_error::{ExtensionError, guarded};
pub use failure::Failure;
pub use frame::{attach, log, pending, skip};
pub use named::Named;
pub use private as generated;
pub use record::{Attachment, Attempt, Outcome, Problem, Record};
pub use run::{Counts, Run};
pub use scenario::{Example, Options, Place, Scenario, Story};
pub use session::{Session, Verdict};
pub use state::State;
pub use step::{PlannedStep, Step, StepKind};
pub use stray::ThreadPanics;
pub use table::{Row, Table, TableError};

/// Steps panic all the time, and no lock here guards an invariant that a panic could break.
#[doc(hidden)]
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a thread. The standard library's way is generic, and each use of it adds much to a cold build.
#[doc(hidden)]
pub fn spawn(name: &str, work: Box<dyn FnOnce() + Send>) -> io::Result<thread::JoinHandle<()>> {
    thread::Builder::new()
        .name(lean::replaced(name, &[("\0", "")]))
        .spawn(work)
}
