use bdd::prelude::*;

bdd::main!(".");

#[before("A named before hook")]
fn set_up() {}

#[when("a step passes")]
fn a_step_passes() {}

#[after("A named after hook")]
fn clean_up() {}
