use bdd::prelude::*;

bdd::main!(".");

#[given(regex = "^a (.*?) with (.*?)$")]
fn a_thing_with(_thing: String, _part: String) {}

#[given(regex = "^a step with (.*?)$")]
fn a_step_with(_part: String) {}
