//! A run of `bdd`, from its start to its verdict. Depend on `bdd-story`, which re-exports what users need.
//!
//! The [`Runner`] owns the run of a process. Three front ends drive it: [`libtest`] for the standard harness,
//! `test_binary` for `bdd::main!`, and the `bdd` command. Each reads the [`Environment`] once, and passes it down.

#![warn(unreachable_pub)]

#[cfg(feature = "commands")]
mod commands;
mod config;
mod console;
#[cfg(feature = "documents")]
pub mod editor;
mod environment;
mod error;
mod excerpt;
mod exit;
#[cfg(feature = "documents")]
pub mod flags;
#[cfg(feature = "commands")]
mod interrupt;
pub mod libtest;
mod processes;
mod runner;
#[cfg(feature = "documents")]
mod screen;
#[cfg(feature = "commands")]
mod signals;
mod start;
#[cfg(feature = "documents")]
pub mod suite;
#[cfg(feature = "documents")]
pub mod test_binary;
mod thread_panics;
#[cfg(feature = "tokio")]
mod tokio;
#[cfg(feature = "tracing")]
pub mod tracing;
mod turns;

pub use config::{BDD_CONFIGURE, Config, Configure, Configured};
pub use console::{Passing, print_error};
pub use environment::{
    Environment, LIBRARY_PATH, cargo_directories, is_profile_folder, is_test_binary,
};
pub use error::Error;
pub use runner::{FrontEnd, Runner};
#[cfg(feature = "documents")]
pub use screen::Screen;
#[cfg(feature = "commands")]
pub use signals::Signals;
pub use start::BDD_MAIN;
pub use thread_panics::ThreadPanics;
