//! What happens once per process: `#[state(shared = ..)]`, `#[before_all]` and `#[after_all]`.

use bdd::prelude::*;
use support::Launch;

use crate::events::*;

#[derive(State)]
#[state(shared = mount)]
struct Disk;

fn mount() -> Disk {
    event("mount");
    Disk
}

impl Drop for Disk {
    fn drop(&mut self) {
        event("unmount");
    }
}

#[derive(State)]
#[state(shared = start)]
struct Server;

async fn start(_disk: &Disk) -> Result<Server, &'static str> {
    event(later("start").await);
    if is_on("port taken") {
        Err("the port is taken")
    } else {
        Ok(Server)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        event("stop");
        assert!(!is_on("stuck"), "the server is stuck");
    }
}

#[derive(State)]
#[state(new = connect)]
struct Client;

fn connect(_server: &Server) -> Client {
    Client
}

#[before_all]
async fn preparing() -> Result<(), &'static str> {
    if is_on("hooks") {
        event(later("before all").await);
    }
    if is_on("bad start") {
        Err("could not prepare")
    } else {
        Ok(())
    }
}

#[after_all]
async fn draining(_server: &Server) -> Result<(), &'static str> {
    event(later("drain").await);
    if is_on("bad end") {
        Err("could not drain")
    } else {
        Ok(())
    }
}

#[after_all]
fn finishing() {
    if is_on("hooks") || is_on("bad start") {
        event("after all");
    }
}

#[given]
fn a_client(_client: &Client) {}

#[scenario]
#[example(name = "one")]
#[example(name = "two")]
#[ignore = "fixture"]
fn served(name: &str) {
    given(a_client());
    then(happens(name));
}

#[scenario]
#[ignore = "fixture"]
fn unserved() {
    when(it_breaks());
    then(happens("then"));
}

const BOTH: &[&str] = &["shared::served::example_1", "shared::served::example_2"];

#[test]
fn shared_state_is_made_once_and_dropped_in_reverse_after_the_last_hook() {
    let events = [
        "before all",
        "mount",
        "start",
        "one",
        "two",
        "after all",
        "drain",
        "stop",
        "unmount",
    ];
    trace_with("hooks", BOTH).passes().has_events(&events);
}

#[test]
fn parallel_scenarios_get_one_value() {
    let run = Launch::exact(BOTH)
        .args(&["--nocapture", "--test-threads=2"])
        .run();
    run.passes()
        .shows("2 passed")
        .shows_once("event: start")
        .shows_once("event: stop");
}

#[test]
fn after_all_follows_a_failure_and_makes_no_state() {
    trace_with("hooks", &["shared::unserved"])
        .fails()
        .has_events(&["before all", "after all"]);
}

#[test]
fn a_failing_constructor_runs_once_and_fails_each_scenario_that_needs_it() {
    let run = trace_with("port taken", BOTH);
    run.fails()
        .shows("0 passed; 2 failed")
        .shows("the port is taken")
        .has_events(&["mount", "start", "unmount"]);
}

#[test]
fn a_failing_before_all_fails_every_scenario() {
    let run = trace_with("bad start", BOTH);
    run.fails()
        .shows("0 passed; 2 failed")
        .shows("could not prepare")
        .has_events(&["after all"]);
}

#[test]
fn a_failure_at_the_end_fails_the_process_and_the_rest_is_still_dropped() {
    for (switch, message) in [
        ("bad end", "could not drain"),
        ("stuck", "the server is stuck"),
    ] {
        let run = trace_with(switch, BOTH);
        assert_eq!(run.status.code(), Some(101), "{run}");
        run.shows(message)
            .has_events(&["mount", "start", "one", "two", "drain", "stop", "unmount"]);
    }
}

#[derive(State)]
#[state(shared = pool)]
struct Pool;

fn pool(_client: &Client) -> Pool {
    Pool
}

#[given]
fn a_pool(_pool: &Pool) {}

#[scenario]
#[ignore = "fixture"]
fn outliving() {
    given(a_client());
    and(a_pool());
    then(happens("then"));
}

#[test]
fn shared_state_cannot_take_a_scenarios_own() {
    trace(&["shared::outliving"])
        .fails()
        .shows("`Client` belongs to one scenario");
}
