use bdd::prelude::*;

bdd::main!(".");

#[given(regex = "^a step$")]
fn a_step() {}

#[given(regex = "^a skipped step$")]
fn a_skipped_step() {
    bdd::skip("");
}

#[given(regex = "^a pending step$")]
fn a_pending_step() {
    bdd::pending("");
}

#[given(regex = "^an ambiguous (.*?)$")]
fn an_ambiguous_thing(_thing: String) {}

#[given(regex = "^(.*?) ambiguous step$")]
fn some_ambiguous_step(_article: String) {}

#[given(regex = "^a failing step$")]
fn a_failing_step() {
    panic!("whoops");
}
