use bdd::prelude::*;

bdd::main!(".");

#[given("a step that does not skip")]
fn a_step_that_does_not_skip() {}

#[given("a step that is skipped")]
fn a_step_that_is_skipped() {}

#[given("I skip a step")]
fn i_skip_a_step() {
    bdd::skip("");
}
