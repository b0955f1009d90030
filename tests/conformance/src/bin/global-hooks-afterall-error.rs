use bdd::prelude::*;

bdd::main!(".");

#[before_all]
fn first_set_up() {}

#[before_all]
fn second_set_up() {}

#[when("a step passes")]
fn a_step_passes() {}

#[after_all]
fn last_clean_up() {}

#[after_all]
fn broken_clean_up() {
    panic!("AfterAll hook went wrong");
}

#[after_all]
fn first_clean_up() {}
