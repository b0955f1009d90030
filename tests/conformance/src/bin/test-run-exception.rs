use bdd::prelude::*;

bdd::main!(".");

#[given("a step")]
fn a_step() {}

#[bdd::configure]
fn broken(_: &mut Config) -> Result<(), &'static str> {
    Err("Whoops!")
}
