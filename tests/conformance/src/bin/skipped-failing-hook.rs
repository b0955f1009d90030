use bdd::prelude::*;

bdd::main!(".");

#[given("a step that skips")]
fn a_step_that_skips() {
    bdd::skip("");
}

#[after]
fn broken_clean_up() {
    panic!("whoops");
}
