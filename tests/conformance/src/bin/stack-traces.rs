use bdd::prelude::*;

bdd::main!(".");

#[when("a step throws an exception")]
fn a_step_throws_an_exception() {
    panic!("BOOM");
}
