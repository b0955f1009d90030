//! Runs the Gherkin in `tests/features`, against both stores.

use bdd::prelude::*;
use box_office_steps::Backend;

#[bdd::configure]
fn setup(config: &mut Config) {
    config.each("memory", || Backend::Memory);
    config.each("postgres", || Backend::Postgres);
    // Each scenario may hold 4 connections, and PostgreSQL allows 100 by default.
    config.threads = Some(16);
}

bdd::main!("tests/features");
