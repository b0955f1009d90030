use bdd::prelude::*;

bdd::main!(".");

#[given("a pending step")]
fn a_pending_step() {
    bdd::pending("");
}
