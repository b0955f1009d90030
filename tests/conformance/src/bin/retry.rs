use std::sync::atomic::{AtomicU32, Ordering};

use bdd::prelude::*;

bdd::main!(".");

#[given("a step that always passes")]
fn a_step_that_always_passes() {}

#[given("a step that passes the second time")]
fn a_step_that_passes_the_second_time() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    assert!(
        CALLS.fetch_add(1, Ordering::Relaxed) >= 1,
        "Exception in step"
    );
}

#[given("a step that passes the third time")]
fn a_step_that_passes_the_third_time() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    assert!(
        CALLS.fetch_add(1, Ordering::Relaxed) >= 2,
        "Exception in step"
    );
}

#[given("a step that always fails")]
fn a_step_that_always_fails() {
    panic!("Exception in step");
}
