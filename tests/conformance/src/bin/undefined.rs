use bdd::prelude::*;

bdd::main!(".");

#[given("an implemented step")]
fn an_implemented_step() {}

#[given("a step that will be skipped")]
fn a_step_that_will_be_skipped() {}
