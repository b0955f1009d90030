//! Closure steps, `within(..)`, and state for inline scenarios.

use bdd::prelude::*;
use support::run;

#[derive(Default)]
struct Tries(u32);

#[derive(State)]
struct Ticket(u32);

#[derive(State)]
#[state(new = start)]
struct App(u32);

fn start() -> App {
    App(7)
}

#[scenario]
#[example(number = 4)]
fn closures_make_take_and_fail(number: u32) {
    let doubled = number * 2;
    given("ticket {number}", || -> Ticket { Ticket(number) });
    when(
        "it is spent",
        async |tries: &mut Tries, #[take] ticket: Ticket| tries.0 = ticket.0 * 2,
    );
    and(fails("it is spent again", || -> Result<(), &str> {
        Err("gone")
    }));
    then("it counted twice", |tries: &Tries| {
        assert_eq!(tries.0, doubled)
    });
    and("it is gone", |failure: &Failure| {
        assert_eq!(failure.to_string(), "gone")
    });
}

#[then]
fn it_is_try(tries: &mut Tries, wanted: u32) {
    tries.0 += 1;
    assert!(tries.0 == wanted, "not yet at try {}", tries.0);
}

#[scenario]
fn a_check_is_repeated_until_it_passes() {
    when("counting starts", |tries: &mut Tries| tries.0 = 0);
    then(within("60s", it_is_try(3)));
    and(within("60s", "it was not tried again", |tries: &Tries| {
        assert_eq!(tries.0, 3)
    }));
}

#[test]
fn failed_tries_print_nothing() {
    run("closures::a_check_is_repeated_until_it_passes")
        .passes()
        .shows("Then it is try 3 (within 60s)")
        .lacks("not yet");
}

#[scenario]
#[ignore = "fixture"]
fn never() {
    when("counting starts", |tries: &mut Tries| tries.0 = 0);
    then(within("50ms", it_is_try(0)));
}

#[test]
fn only_the_last_failure_is_shown() {
    run("closures::never")
        .fails()
        .shows("still failing after 50ms")
        .lacks("at try 1\n");
}

#[scenario]
#[ignore = "fixture"]
fn nothing_to_wait_for() {
    when("nothing happens", || {});
    then(within("1h", it_is_try(1)));
}

#[test]
fn missing_state_is_not_waited_for() {
    run("closures::nothing_to_wait_for")
        .fails()
        .shows("which no earlier step touched");
}

#[scenario]
#[example(more = 1, name = "eight")]
async fn an_inline_scenario_takes_state(
    app: &mut App,
    more: u32,
    name: &str,
    scenario: &bdd::Scenario,
) -> Result<(), String> {
    #[when("{more} is added")]
    let sum = async { app.0 + more }.await;
    #[then("there are {name}")]
    assert_eq!((sum, name), (8, "eight"));
    #[and("it knows itself")]
    assert_eq!(scenario.title, "An inline scenario takes state");
    Ok(())
}
