//! Events of `tracing`: where they show, which ones, and how many.

use std::time::Duration;
use std::{env, fs};

use bdd::prelude::*;
use support::{Launch, folder, run};
use tracing_subscriber::prelude::*;

use crate::{all_is_well, it_fails};

#[when]
async fn the_server_logs() {
    tracing::info!("from the step");
    let request = async {
        tracing::info_span!("request", id = 7)
            .in_scope(|| tracing::error!(rows = 0, "from a task"));
        tracing::debug!("a detail");
        tokio::task::spawn_blocking(|| tracing::warn!("from a blocking task")).await
    };
    tokio::spawn(request).await.unwrap().unwrap();
}

#[scenario]
#[ignore = "fixture"]
fn failing() {
    when(the_server_logs());
    then(it_fails());
}

#[scenario]
#[ignore = "fixture"]
fn passing() {
    when(the_server_logs());
    then(all_is_well());
}

const EVENTS: &str = "  ✔ When the server logs
       INFO services::events: from the step
      ERROR request{id=7}: services::events: from a task rows=0
       WARN services::events: from a blocking task
  ✘ Then it fails";

#[test]
fn a_failing_story_shows_events_under_their_step() {
    run("events::failing").fails().shows(EVENTS);
}

#[test]
fn a_passing_story_is_quiet_and_its_report_is_not() {
    let report = folder("passing-events").join("messages.ndjson");
    Launch::exact(&["events::passing"])
        .env("BDD_REPORT", format!("message:{}", report.display()))
        .run()
        .passes()
        .shows("✔ When the server logs\n  ✔ Then all is well");
    let messages = fs::read_to_string(report).unwrap();
    assert!(messages.contains("from a task rows=0"), "{messages}");
}

#[test]
fn rust_log_filters() {
    let with = |filter| {
        Launch::exact(&["events::failing"])
            .env("RUST_LOG", filter)
            .run()
    };
    with("error, services=debug,").shows("a detail");
    with("error").shows("from a task").lacks("from the step");
    with("").shows(EVENTS).lacks("warning");
    for unusable in ["services=loud", "[request]=debug"] {
        with(unusable)
            .shows("is not a list of levels and targets")
            .shows(EVENTS);
    }
}

#[before_all]
fn the_users_subscriber() {
    if env::var_os("OWN_SUBSCRIBER").is_some() {
        let theirs = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
        tracing_subscriber::registry()
            .with(theirs)
            .with(bdd::tracing::layer())
            .init();
    }
}

#[test]
fn the_layer_goes_into_a_subscriber_of_the_users() {
    let run = Launch::exact(&["events::failing"])
        .env("OWN_SUBSCRIBER", "1")
        .run();
    run.shows(EVENTS).shows("a detail");
}

#[scenario]
#[ignore = "fixture"]
fn late_subscriber() {
    when("a step sets one", || tracing_subscriber::registry().init());
    then(all_is_well());
}

#[test]
fn a_subscriber_that_comes_too_late_is_told_where_to_go() {
    run("events::late_subscriber")
        .fails()
        .shows("set your own in one of those");
}

#[scenario]
#[ignore = "fixture"]
fn flood() {
    when("there is a flood", || {
        (1..=5000).for_each(|number| tracing::info!("line {number}."));
        tracing::info!("{}", "é".repeat(100_000));
    });
    then(it_fails());
}

#[test]
fn a_flood_keeps_both_of_its_ends() {
    let run = run("events::flood");
    run.shows_in_order(&[
        "line 1.",
        "line 500.",
        "… 4001 lines left out",
        "line 4502.",
    ])
    .shows("é… 191832 bytes left out")
    .lacks("line 501.")
    .lacks("line 4501.");
}

#[scenario]
#[ignore = "fixture"]
fn repeated() {
    when("a job starts", || {
        tokio::spawn(async {
            tokio::time::sleep(Duration::from_millis(1)).await;
            tracing::error!("the job gave up");
        });
    });
    then(within("1s", it_fails()));
}

#[test]
fn within_keeps_the_events_of_every_try() {
    run("events::repeated")
        .fails()
        .shows_once("the job gave up");
}
