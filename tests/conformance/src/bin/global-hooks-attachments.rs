use bdd::prelude::*;

bdd::main!(".");

#[before_all]
fn set_up() {
    bdd::attach("", "text/plain", "Attachment from BeforeAll hook");
}

#[when("a step passes")]
fn a_step_passes() {}

#[after_all]
fn clean_up() {
    bdd::attach("", "text/plain", "Attachment from AfterAll hook");
}
