//! When and how stories reach the terminal.

use std::sync::Barrier;

use bdd::prelude::*;
use support::{Launch, run};

const PASSING: &str = "calls::withdraw_cash::enough_funds";
const FAILING: &str = "outcomes::panics";

#[test]
fn passing_stories_follow_the_summary_and_end_with_the_counts() {
    let run = Launch::exact(&[PASSING, "calls::two_rounds"]).run();
    run.passes()
        .shows_in_order(&["test result: ok", "Scenario: Enough funds"])
        .shows_once("Scenario: Two rounds");
    assert!(
        run.output()
            .trim_end()
            .lines()
            .last()
            .is_some_and(|line| line.contains("2 passed")),
        "{run}"
    );
}

#[test]
fn a_failing_story_is_in_the_captured_output_and_passing_ones_do_not_bury_it() {
    Launch::exact(&[PASSING, FAILING])
        .run()
        .fails()
        .shows_in_order(&[
            "---- outcomes::panics stdout ----",
            "Scenario: Panics",
            "test result: FAILED",
            "1 failed",
        ])
        .shows_once("Scenario: Panics")
        .lacks("Scenario: Enough funds");
}

#[test]
fn with_nocapture_each_story_is_printed_as_it_ends() {
    let launch = || Launch::exact(&[PASSING]);
    for launch in [
        launch().args(&["--nocapture"]),
        launch().args(&["--no-capture"]),
        launch().env("RUST_TEST_NOCAPTURE", "1"),
    ] {
        launch
            .run()
            .passes()
            .shows_in_order(&["Scenario: Enough funds", "test result"])
            .shows_once("Scenario:");
    }
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    run(FAILING).fails().lacks("\u{1b}");
    Launch::exact(&[FAILING])
        .env("NO_COLOR", "1")
        .run()
        .fails()
        .lacks("\u{1b}");
}

const RUNNERS: [&str; 4] = ["north", "east", "south", "west"];

#[given]
#[when]
#[then]
fn all_wait_for(name: &str) {
    static IN_STEP: Barrier = Barrier::new(RUNNERS.len());
    assert!(RUNNERS.contains(&name));
    // Started any other way, there may be too few threads, and the wait would never end.
    if std::env::var_os("IN_LOCKSTEP").is_some() {
        IN_STEP.wait();
    }
}

/// Declares scenarios that take each step at the same moment.
macro_rules! in_lockstep {
    ($($name:ident)*) => {$(
        #[scenario]
        #[ignore = "fixture"]
        fn $name() {
            given(all_wait_for(stringify!($name)));
            when(all_wait_for(stringify!($name)));
            then(all_wait_for(stringify!($name)));
        }
    )*};
}

in_lockstep!(north east south west);

#[test]
fn parallel_stories_do_not_interleave() {
    let names = RUNNERS.map(|name| format!("console::{name}"));
    let launch = Launch::exact(&names.each_ref().map(String::as_str));
    let run = launch
        .args(&["--nocapture", "--test-threads=4"])
        .env("IN_LOCKSTEP", "1")
        .run();
    for name in RUNNERS {
        let steps =
            ["Given", "When", "Then"].map(|keyword| format!("  ✔ {keyword} all wait for {name}\n"));
        run.passes()
            .shows_once(&format!("{}\n{}", &name[1..], steps.concat()));
    }
}
