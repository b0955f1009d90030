//! Async steps and bodies, and what they run on.

use std::num::ParseIntError;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};
use std::thread;

use bdd::AsyncExecutor;
use bdd::prelude::*;

use crate::events::*;

/// Not `Send`.
#[derive(State)]
struct Count(Rc<u32>);

#[given("a count of {text}")]
async fn a_count(text: &str) -> Result<Count, ParseIntError> {
    Ok(Count(Rc::new(later(text).await.parse()?)))
}

#[when]
async fn it_is_doubled(count: &mut Count) {
    count.0 = Rc::new(later(*count.0).await * 2);
}

#[when]
async fn reading(text: &str) -> Result<(), ParseIntError> {
    later(text).await.parse::<u32>().map(drop)
}

#[then]
fn the_count_is(count: &Count, expected: u32) {
    assert_eq!(*count.0, expected);
}

#[then]
async fn the_error_is(failure: &Failure, message: &str) {
    assert_eq!(later(failure).await.to_string(), message);
}

#[scenario]
fn mixed_steps() {
    given(a_count("2"));
    when(it_is_doubled());
    then(the_count_is(4));
}

#[scenario]
fn an_expected_error() {
    when(fails(reading("")));
    then(the_error_is("cannot parse integer from empty string"));
}

#[scenario]
#[example(start = 3, end = 6)]
#[example(start = 4, end = 8)]
async fn awaiting_in_lets(start: u32, end: u32) {
    let text = later(start).await.to_string();
    given(a_count(&text));
    when(it_is_doubled());
    then(the_count_is(end));
}

#[scenario]
async fn awaiting_inline() -> Result<(), ParseIntError> {
    #[given("a count")]
    let mut count = a_count("5").await?;
    #[when("it is doubled")]
    it_is_doubled(&mut count).await;
    #[then("it is ten")]
    assert_eq!(*count.0, 10);
    Ok(())
}

#[derive(Default)]
struct AsyncMethods(u32);

#[story]
impl AsyncMethods {
    #[when(args(amount = 2), args(amount = 3))]
    async fn adding(&mut self, amount: u32) {
        self.0 += later(amount).await;
    }

    #[then]
    fn the_sum_is_five(&self) {
        assert_eq!(self.0, 5);
    }
}

#[scenario]
#[ignore = "fixture"]
fn returns_an_error() {
    given(a_count("many"));
    then(the_count_is(0));
}

#[scenario]
#[ignore = "fixture"]
async fn panics_inline() {
    #[when("it waits")]
    let count = later(1).await;
    #[then("it is two")]
    assert_eq!(later(count).await, 2, "a wrong count");
}

#[scenario]
#[ignore = "fixture"]
async fn panics_in_a_let() {
    let text = later(None).await.unwrap_or_else(|| panic!("nothing came"));
    given(happens(text));
    then(happens("then"));
}

#[test]
fn a_failure_after_an_await_fails_the_scenario() {
    trace(&["asynchronous::returns_an_error"])
        .fails()
        .shows("✘ Given a count of many")
        .shows("invalid digit");
    trace(&["asynchronous::panics_inline"])
        .fails()
        .shows_in_order(&["✔ When it waits", "✘ Then it is two"]);
    trace(&["asynchronous::panics_in_a_let"])
        .fails()
        .shows("nothing came")
        .has_events(&[]);
}

struct Spinning;

impl AsyncExecutor for Spinning {
    fn block_on(&self, mut future: Pin<&mut dyn Future<Output = ()>>) {
        event("block on");
        while future
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
            .is_pending()
        {
            thread::yield_now();
        }
        event("ready");
    }

    fn enter(&self, work: &mut dyn FnMut()) {
        event("enter");
        work();
        event("leave");
    }
}

struct Idle;

impl AsyncExecutor for Idle {
    fn block_on(&self, _: Pin<&mut dyn Future<Output = ()>>) {}
}

#[bdd::configure]
fn executors(config: &mut Config) {
    if is_on("spinning") {
        config.async_executor(Spinning);
    } else if is_on("idle") {
        config.async_executor(Idle);
    }
}

#[scenario]
async fn sync_between_async() {
    let text = later("1").await;
    given(a_count(text));
    when(happens("sync"));
    and(it_is_doubled());
    then(the_count_is(2));
}

#[test]
fn a_configured_executor_runs_each_future_apart_and_no_sync_step() {
    let events = [
        "enter", "block on", "ready", "block on", "ready", "sync", "block on", "ready", "leave",
    ];
    let events = events.map(|text| format!("event: {text}\n")).concat();
    trace_with("spinning", &["asynchronous::sync_between_async"])
        .passes()
        .shows(&events);
}

#[test]
fn an_executor_that_polls_nothing_passes_nothing() {
    for name in [
        "asynchronous::mixed_steps",
        "asynchronous::awaiting_inline",
        "asynchronous::sync_between_async",
    ] {
        trace_with("idle", &[name])
            .fails()
            .shows("the async executor returned before the step was done");
    }
}
