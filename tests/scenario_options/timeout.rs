//! Scenarios that never end by themselves.

use std::{future, thread};

use bdd::prelude::*;
use support::{Launch, run};

use crate::steps::*;

fn block_for_ever() {
    loop {
        thread::park();
    }
}

#[when]
#[then]
pub async fn it_waits_for_ever() {
    future::pending::<()>().await;
}

#[when]
fn it_blocks() {
    bdd::log("about to block");
    block_for_ever();
}

#[after(tags = "@swept")]
async fn sweep() {
    println!("swept up");
}

#[before(tags = "@hangs_before")]
async fn open_the_door() {
    future::pending::<()>().await;
}

#[after(tags = "@hangs_after")]
fn close_the_door() {
    block_for_ever();
}

#[scenario(timeout = "200ms", tags("swept"))]
#[ignore = "fixture"]
fn waits() {
    given(a_connection());
    when(it_waits_for_ever());
    then(all_is_well());
}

#[test]
fn an_async_step_is_cancelled_and_cleaned_up_after() {
    run("timeout::waits")
        .fails()
        .shows_in_order(&[
            "swept up",
            "connection closed",
            "✘ When it waits for ever",
            "timed out after 200ms",
            "- Then",
        ])
        .lacks("abandoned");
}

#[scenario(timeout = "200ms")]
#[ignore = "fixture"]
async fn waits_inline() {
    #[given("a connection")]
    let _connection = Connection;
    #[when("it waits")]
    future::pending::<()>().await;
    #[then("it is over")]
    println!("went on");
}

#[test]
fn an_inline_step_is_cancelled_and_its_locals_are_dropped() {
    run("timeout::waits_inline")
        .fails()
        .shows_in_order(&["closed", "✘ When it waits", "timed out"])
        .lacks("went on");
}

#[scenario(timeout = "200ms", tags("swept"))]
#[ignore = "fixture"]
fn blocks() {
    given(a_connection());
    when(it_blocks());
    then(all_is_well());
}

#[test]
fn a_stuck_sync_step_is_abandoned_and_says_so() {
    run("timeout::blocks")
        .fails()
        .shows_in_order(&[
            "✔ Given",
            "✘ When it blocks",
            "about to block",
            "clean-up did not run",
            "- Then",
        ])
        .lacks("swept up")
        .lacks("connection closed");
}

#[scenario(timeout = "1m", serial)]
fn in_time() {
    given(a_connection());
    then(all_is_well());
}

#[test]
fn the_others_finish() {
    let launch = Launch::exact(&["timeout::blocks", "timeout::in_time", "timeout::waits"]);
    launch
        .args(&["--test-threads=1"])
        .run()
        .fails()
        .shows("1 passed; 2 failed");
}

#[scenario(timeout = "200ms", tags("hangs_before", "swept"))]
#[ignore = "fixture"]
fn hangs_before() {
    given(a_connection());
    then(all_is_well());
}

#[scenario(timeout = "200ms", tags("hangs_after"))]
#[ignore = "fixture"]
fn hangs_after() {
    given(a_connection());
    then(all_is_well());
}

#[test]
fn a_hung_hook_is_named() {
    run("timeout::hangs_before").fails().shows_in_order(&[
        "swept up",
        "✘",
        "pen the door",
        "timed out",
        "- Given",
    ]);
    run("timeout::hangs_after").fails().shows_in_order(&[
        "✔ Then",
        "✘",
        "lose the door",
        "timed out",
    ]);
}

#[when]
async fn it_waits_the_first_time() {
    if next_attempt() == 1 {
        future::pending::<()>().await;
    }
}

#[scenario(timeout = "1s", retry = 1)]
#[ignore = "fixture"]
fn waits_once() {
    when(it_waits_the_first_time());
    then(all_is_well());
}

#[test]
fn each_attempt_has_the_whole_limit() {
    run("timeout::waits_once")
        .passes()
        .shows("flaky: passed on attempt 2");
}
