use bdd::prelude::*;

bdd::main!(".");

#[before]
fn first_set_up() {}

#[before(tags = "@skip-before")]
fn skipping_set_up() {
    bdd::skip("");
}

#[before]
fn last_set_up() {}

#[given("a normal step")]
fn a_normal_step() {}

#[given("a step that skips")]
fn a_step_that_skips() {
    bdd::skip("");
}

#[after]
fn last_clean_up() {}

#[after(tags = "@skip-after")]
fn skipping_clean_up() {
    bdd::skip("");
}

#[after]
fn first_clean_up() {}
