use bdd::prelude::*;

bdd::main!(".");

#[given("an ambiguous step")]
fn one_step() {}

#[given("an ambiguous step")]
fn its_twin() {}
