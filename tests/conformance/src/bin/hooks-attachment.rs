use std::fs;

use bdd::prelude::*;

bdd::main!(".");

#[before]
fn set_up() {
    bdd::attach("", "image/svg+xml", fs::read("cucumber.svg").unwrap());
}

#[when("a step passes")]
fn a_step_passes() {}

#[after]
fn clean_up() {
    bdd::attach("", "image/svg+xml", fs::read("cucumber.svg").unwrap());
}
