use bdd::prelude::*;

bdd::main!(".");

#[before(tags = "@passing-hook")]
fn set_up() {}

#[before(tags = "@fail-before")]
fn broken_set_up() {
    panic!("Exception in conditional hook");
}

#[when("a step passes")]
fn a_step_passes() {}

#[after(tags = "@fail-after")]
fn broken_clean_up() {
    panic!("Exception in conditional hook");
}

#[after(tags = "@passing-hook")]
fn clean_up() {}
