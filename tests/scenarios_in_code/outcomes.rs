//! Passed, failed, pending and skipped.

use bdd::prelude::*;
use support::run;

use crate::bank::*;

#[when("it calls {what}")]
fn calls(what: &str) {
    match what {
        "todo" => todo!(),
        "todo with a reason" => todo!("the {what}"),
        "unimplemented" => unimplemented!(),
        "pending" => bdd::pending("waits for the printer"),
        "skip" => bdd::skip("no printer here"),
        "panic_any" => std::panic::panic_any(7),
        _ => panic!("{what}"),
    }
}

#[then]
fn it_goes_on() {
    println!("a later step ran");
}

/// Declares one fixture per argument of `calls`.
macro_rules! fixtures {
    ($($name:ident: $what:expr,)*) => {$(
        #[scenario]
        #[ignore = "fixture"]
        fn $name() {
            when(calls($what));
            then(it_goes_on());
        }
    )*};
}

fixtures! {
    todo: "todo",
    todo_with_a_reason: "todo with a reason",
    unimplemented: "unimplemented",
    waits: "pending",
    skips: "skip",
    panics: "boom",
    panics_with_a_number: "panic_any",
}

#[test]
fn a_panic_fails_and_the_rest_is_skipped() {
    for name in ["outcomes::panics", "outcomes::panics_with_a_number"] {
        run(name)
            .fails()
            .shows_in_order(&["✘ When it calls", "- Then it goes on"])
            .lacks("a later step ran");
    }
}

#[test]
fn unfinished_work_is_pending_and_fails_the_test() {
    for name in ["todo", "todo_with_a_reason", "unimplemented", "waits"] {
        run(&format!("outcomes::{name}"))
            .fails()
            .shows("1 pending")
            .lacks("✘")
            .lacks("a later step ran");
    }
    run("outcomes::waits").shows("waits for the printer");
}

#[test]
fn a_skip_does_not_fail_and_is_counted() {
    run("outcomes::skips")
        .passes()
        .shows("no printer here")
        .shows("1 skipped")
        .lacks("✔")
        .lacks("a later step ran");
}

#[scenario(keep_going)]
#[ignore = "fixture"]
fn keeps_going() {
    given(an_account(1));
    when(asks_for(1));
    then(the_balance_is(7));
    and(the_atm_dispenses(1));
    and(the_atm_dispenses(8));
    when(asks_for(0));
    then(it_goes_on());
}

#[test]
fn keep_going_runs_only_the_thens_directly_after_a_failed_one() {
    run("outcomes::keeps_going")
        .fails()
        .lacks("a later step ran")
        .shows_in_order(&[
            "✘ Then the balance is 7",
            "✔ And the atm dispenses 1",
            "✘ And the atm dispenses 8",
            "- When the holder asks for 0",
            "- Then it goes on",
        ]);
}

#[then]
fn the_rest_is_skipped() {
    bdd::skip("too late");
}

#[scenario(keep_going)]
#[ignore = "fixture"]
fn skips_after_failing() {
    given(an_account(1));
    then(the_balance_is(7));
    and(the_rest_is_skipped());
}

#[test]
fn a_skip_does_not_hide_a_failure() {
    run("outcomes::skips_after_failing").fails();
}

#[when]
fn a_panic_is_caught() {
    assert!(std::panic::catch_unwind(|| todo!()).is_err());
}

#[scenario]
fn a_panic_that_the_step_catches_is_no_failure() {
    when(a_panic_is_caught());
    then(it_goes_on());
}
