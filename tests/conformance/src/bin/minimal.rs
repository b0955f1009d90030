use bdd::prelude::*;

bdd::main!(".");

#[given("I have {int} cukes in my belly")]
fn i_have_cukes_in_my_belly(_count: u32) {}
