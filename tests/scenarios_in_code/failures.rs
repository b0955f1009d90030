//! What a failure tells its reader.

use std::error::Error;
use std::{fmt, panic};

use anyhow::Context;
use bdd::prelude::*;
use support::{Launch, run};

use crate::bank::*;

/// `file:line` of the line of this file that has this ending.
fn place(ending: &str) -> String {
    let index = include_str!("failures.rs")
        .lines()
        .position(|line| line.ends_with(ending));
    format!(
        "{}:{}",
        file!(),
        index.expect("the label is in this file") + 1
    )
}

#[track_caller]
fn check_digit(digit: u32) {
    assert!(digit < 10, "{digit} is no digit");
}

#[then]
fn all_are_digits() {
    check_digit(1);
    check_digit(12); // assertion
    check_digit(3);
}

#[scenario]
#[ignore = "fixture"]
fn three_places() {
    given(an_account(1));
    then(all_are_digits()); // call
}

#[test]
fn a_failure_shows_the_message_and_three_places() {
    run("failures::three_places")
        .fails()
        .shows("✘ Then all are digits\n      12 is no digit\n")
        .shows(&format!("scenario:  {}:", place("// call")))
        .shows(&format!("step:      {}:", place("fn all_are_digits() {")))
        .shows(&format!("assertion: {}:", place("// assertion")));
}

#[test]
fn a_backtrace_is_there_on_request() {
    run("failures::three_places").lacks("failures::check_digit");
    Launch::exact(&["failures::three_places"])
        .env("RUST_BACKTRACE", "1")
        .run()
        .fails()
        .shows("failures::check_digit");
}

#[derive(Debug)]
struct Oops;

type Check = Result<(), Oops>;

#[then]
fn the_check_holds() -> Check {
    Err(Oops)
}

#[scenario]
#[ignore = "fixture"]
fn aliased() {
    given(an_account(1));
    then(the_check_holds());
}

#[test]
fn an_err_behind_an_alias_fails() {
    run("failures::aliased")
        .fails()
        .shows("✘ Then the check holds")
        .shows("Oops");
}

#[derive(Debug)]
struct Bounced(Overdrawn);

impl fmt::Display for Bounced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the payment bounced")
    }
}

impl Error for Bounced {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(&self.0)
    }
}

#[given]
fn a_boxed_chain() -> Result<Account, Box<dyn Error>> {
    Err(Bounced(Overdrawn { by: 3 }).into())
}

#[given]
fn an_anyhow_chain() -> anyhow::Result<Account> {
    Err(Overdrawn { by: 3 }).context("the payment bounced")
}

#[scenario]
#[ignore = "fixture"]
fn boxed() {
    given(a_boxed_chain());
    then(the_balance_is(0));
}

#[scenario]
#[ignore = "fixture"]
fn with_context() {
    given(an_anyhow_chain());
    then(the_balance_is(0));
}

#[test]
fn an_error_shows_its_chain_of_causes() {
    for name in ["failures::boxed", "failures::with_context"] {
        run(name)
            .fails()
            .shows_in_order(&["the payment bounced", "overdrawn by 3"])
            .shows_once("overdrawn by 3");
    }
}

#[scenario]
#[ignore = "fixture"]
fn broken_let() {
    let amount: u32 = "ten".parse().expect("the amount is a number");
    given(an_account(amount));
    then(the_balance_is(amount));
}

#[scenario]
#[ignore = "fixture"]
fn broken_argument() {
    given(an_account("ten".parse().expect("the amount is a number")));
    then(the_balance_is(10));
}

#[test]
fn a_panic_outside_the_step_function_fails_too() {
    for name in ["failures::broken_let", "failures::broken_argument"] {
        run(name)
            .fails()
            .shows("the amount is a number")
            .shows("- Then the balance is")
            .lacks("✔");
    }
}

#[test]
#[ignore = "fixture"]
fn a_hook_is_set() {
    panic::set_hook(Box::new(|info| {
        println!("the user's hook saw {}", info.location().expect("a place"))
    }));
}

#[test]
fn the_users_panic_hook_still_runs() {
    // One thread runs tests in the order of their names, so the hook is in place before the scenario.
    Launch::exact(&["failures::a_hook_is_set", "failures::three_places"])
        .args(&["--test-threads=1"])
        .run()
        .fails()
        .shows(&format!("the user's hook saw {}", place("// assertion")));
}

#[test]
#[ignore = "fixture"]
fn unrelated_test() {
    panic!("an ordinary panic");
}

#[test]
fn a_plain_test_after_a_scenario_panics_as_ever() {
    Launch::exact(&["failures::aliased", "failures::unrelated_test"])
        .args(&["--test-threads=1"])
        .run()
        .fails()
        .shows_in_order(&[
            "---- failures::unrelated_test stdout ----",
            "panicked at",
            "an ordinary panic",
        ]);
}
