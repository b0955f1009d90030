use bdd::prelude::*;

bdd::main!(".");

#[before]
fn set_up() {}

#[when("a step passes")]
fn a_step_passes() {}

#[when("a step fails")]
fn a_step_fails() {
    panic!("Exception in step");
}

#[after]
fn clean_up() {}
