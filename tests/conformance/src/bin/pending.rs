use bdd::prelude::*;

bdd::main!(".");

#[given("an implemented non-pending step")]
fn an_implemented_non_pending_step() {}

#[given("an implemented step that is skipped")]
fn an_implemented_step_that_is_skipped() {}

#[given("an unimplemented pending step")]
fn an_unimplemented_pending_step() {
    bdd::pending("");
}
