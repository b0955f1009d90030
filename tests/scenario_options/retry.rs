//! Trying a failed scenario again.

use bdd::prelude::*;
use support::run;

use crate::steps::*;

#[derive(Default)]
struct Visits(u32);

#[when("it works from attempt {first}")]
fn works_from(visits: &mut Visits, first: u32) {
    visits.0 += 1;
    assert!(next_attempt() >= first, "too early");
}

#[then]
fn the_state_is_fresh(visits: &Visits) {
    assert_eq!(visits.0, 1);
}

#[scenario(retry = 2)]
#[example(first = 1)]
#[example(first = 3)]
#[example(first = 4)]
#[ignore = "fixture"]
fn warms_up(first: u32) {
    given(a_connection());
    when(works_from(first));
    then(the_state_is_fresh());
}

#[test]
fn a_pass_is_not_repeated() {
    run("retry::warms_up::example_1").passes().lacks("flaky");
}

#[test]
fn a_pass_on_retry_has_fresh_state_and_is_flaky() {
    run("retry::warms_up::example_2")
        .passes()
        .shows("(flaky: passed on attempt 3)")
        .shows("1 flaky");
}

#[test]
fn a_flaky_story_says_what_failed_before() {
    let failed = "  ✘ When it works from attempt 3\n      too early\n";
    let passed = "Attempt 3:\n  ✔ Given";
    run("retry::warms_up::example_2").shows_in_order(&[
        "Attempt 1:",
        failed,
        "Attempt 2:",
        failed,
        passed,
    ]);
}

#[test]
fn each_attempt_is_cleaned_up_and_the_last_failure_stands() {
    run("retry::warms_up::example_3")
        .fails()
        .shows_in_order(&[
            "try 1",
            "closed",
            "try 2",
            "closed",
            "try 3",
            "closed",
            "(attempt 3)",
        ])
        .lacks("try 4")
        .lacks("flaky");
}

#[then]
fn it_is_unfinished() {
    next_attempt();
    bdd::pending("no printer yet");
}

#[scenario(retry = 2)]
#[ignore = "fixture"]
fn unfinished() {
    given(a_connection());
    then(it_is_unfinished());
}

#[scenario(retry = 2, keep_going)]
#[ignore = "fixture"]
fn broken_and_unfinished() {
    given(a_connection());
    then(it_breaks("one"));
    and(it_is_unfinished());
}

#[test]
fn pending_is_never_retried() {
    for name in ["retry::unfinished", "retry::broken_and_unfinished"] {
        run(name)
            .fails()
            .shows("no printer yet")
            .shows("try 1")
            .lacks("try 2");
    }
}

#[when]
fn it_skips() {
    next_attempt();
    bdd::skip("no printer here");
}

#[scenario(retry = 2)]
#[ignore = "fixture"]
fn skipped() {
    when(it_skips());
    then(all_is_well());
}

#[test]
fn a_skip_is_not_retried() {
    run("retry::skipped")
        .passes()
        .shows("1 skipped")
        .lacks("(attempt");
}

#[when]
fn it_fails_and_then_skips() {
    assert!(next_attempt() > 1, "the server crashed");
    bdd::skip("no server here");
}

#[scenario(retry = 2)]
#[ignore = "fixture"]
fn skipped_on_retry() {
    when(it_fails_and_then_skips());
    then(all_is_well());
}

#[test]
fn a_skip_on_retry_does_not_hide_the_failure() {
    run("retry::skipped_on_retry")
        .fails()
        .shows("✘ When it fails")
        .shows("try 2")
        .lacks("try 3");
}

#[scenario(retry = 1, retry_after = "300ms")]
#[ignore = "fixture"]
fn rests() {
    when(works_from(2));
    then(the_state_is_fresh());
}

#[test]
fn a_retry_may_pause_first() {
    let clock = std::time::Instant::now();
    run("retry::rests").passes().shows("flaky");
    assert!(clock.elapsed().as_millis() >= 300);
}
