use bdd::prelude::*;

bdd::main!(".");

#[given("an unimplemented pending step")]
fn an_unimplemented_pending_step() {
    bdd::pending("TODO");
}
