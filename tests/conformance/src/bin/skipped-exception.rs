use bdd::prelude::*;

bdd::main!(".");

#[given("I skip a step")]
fn i_skip_a_step() {
    bdd::skip("skipping");
}
