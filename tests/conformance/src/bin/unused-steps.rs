use bdd::prelude::*;

bdd::main!(".");

#[given("a step that is used")]
fn a_step_that_is_used() {}

#[given("a step that is not used")]
fn a_step_that_is_not_used() {}
