//! Scenarios written in code, as their author sees them run.

#![forbid(unsafe_code)]

mod bank;
mod calls;
mod closures;
mod composites;
mod console;
mod contexts;
mod expected_errors;
mod failures;
mod hygiene;
mod inline;
mod libtest;
mod narratives;
mod outcomes;
mod state;
mod story_as_scenario;
mod tables;
mod tables_and_serde;
mod titles;
