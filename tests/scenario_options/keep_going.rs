//! Which failures `keep_going` goes on from.

use bdd::prelude::*;
use support::run;

use crate::steps::*;

#[scenario(keep_going)]
#[ignore = "fixture"]
fn fails_twice() {
    given(a_connection());
    then(it_breaks("one"));
    and(it_breaks("two"));
    and(all_is_well());
}

#[test]
fn each_failure_is_shown() {
    run("keep_going::fails_twice").fails().shows_in_order(&[
        "✘ Then",
        "one",
        "✘ And",
        "two",
        "✔ And all is well",
    ]);
}

#[given]
fn a_refusal() -> Result<(), &'static str> {
    Err("refused")
}

#[scenario(keep_going)]
#[ignore = "fixture"]
fn fails_to_set_up() {
    given(a_refusal());
    then(all_is_well());
}

#[test]
fn a_failed_given_still_ends_the_scenario() {
    run("keep_going::fails_to_set_up")
        .fails()
        .shows("- Then all is well");
}

#[scenario(keep_going, timeout = "200ms")]
#[ignore = "fixture"]
fn runs_out_of_time() {
    given(a_connection());
    then(crate::timeout::it_waits_for_ever());
    and(all_is_well());
}

#[test]
fn a_timeout_still_ends_the_scenario() {
    run("keep_going::runs_out_of_time")
        .fails()
        .shows("timed out")
        .shows("- And all is well");
}
