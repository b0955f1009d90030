//! `start_paused`.

use std::time::Duration;

use bdd::prelude::*;
use support::run;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep};

use crate::all_is_well;

const HOUR: Duration = Duration::from_secs(3600);

#[derive(State)]
struct Job(JoinHandle<()>, Instant);

#[given("a job of {seconds} seconds")]
fn a_job(seconds: u64) -> Job {
    let job = sleep(Duration::from_secs(seconds));
    Job(tokio::spawn(job), Instant::now())
}

#[when]
async fn an_hour_goes_by() {
    sleep(HOUR).await;
}

#[then]
fn it_is_done(job: &Job) {
    assert!(job.0.is_finished());
}

#[scenario(start_paused, timeout = "60s")]
fn an_hour_takes_no_time() {
    given(a_job(3000));
    when(an_hour_goes_by());
    then(it_is_done());
    and("it is an hour later", |job: &Job| {
        assert_eq!(job.1.elapsed(), HOUR)
    });
}

#[scenario(start_paused, timeout = "60s")]
async fn within_waits_on_the_paused_clock() {
    let seconds = async { 100 }.await;
    given(a_job(seconds));
    then(within("2m", it_is_done()));
}

#[scenario(start_paused)]
fn a_step_may_resume_the_clock() {
    when("it is resumed", || {
        tokio::time::resume();
    });
    then(all_is_well());
}

#[scenario(start_paused, timeout = "60s")]
#[ignore = "fixture"]
fn too_slow() {
    given(a_job(100));
    then(within("90s", it_is_done()));
}

#[test]
fn within_gives_up_on_the_paused_clock() {
    run("paused::too_slow")
        .fails()
        .shows("still failing after 90s");
}

#[scenario(start_paused, timeout = "50ms")]
#[ignore = "fixture"]
async fn endless() {
    #[when("it never ends")]
    for _ in 0..u64::MAX {
        sleep(Duration::from_millis(1)).await;
    }
    #[then("it is not reached")]
    assert!(Instant::now().elapsed() > HOUR);
}

#[test]
fn the_timeout_is_in_real_time() {
    run("paused::endless").fails().shows("timed out after 50ms");
}

#[scenario]
#[ignore = "fixture"]
fn pausing_by_hand() {
    when("it is paused", || {
        tokio::time::pause();
    });
    then(all_is_well());
}

#[test]
fn pausing_by_hand_is_told_the_way() {
    run("paused::pausing_by_hand")
        .fails()
        .shows("help: give the scenario `start_paused`");
}

#[test]
fn a_document_pauses_the_clock_with_a_tag() {
    bdd::run(bdd::documents("tests/paused.feature"));
}
