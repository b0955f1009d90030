//! What ran in a child process, in order, and the steps that fixtures have in common.

use std::fmt::Display;
use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use std::{env, thread};

use bdd::prelude::*;
use support::{Launch, Run};

const PREFIX: &str = "event: ";
const SWITCH: &str = "FIXTURE_SWITCH";

pub fn event(text: impl Display) {
    eprintln!("{PREFIX}{text}");
}

/// Runs these tests one by one, in the order of their names.
pub fn trace(names: &[&str]) -> Run {
    trace_with("", names)
}

/// Also turns on code that applies to a whole process, and so would disturb the other tests.
pub fn trace_with(switch: &str, names: &[&str]) -> Run {
    Launch::exact(names)
        .args(&["--nocapture", "--test-threads=1"])
        .env(SWITCH, switch)
        .run()
}

pub fn is_on(switch: &str) -> bool {
    env::var(SWITCH).is_ok_and(|on| on == switch)
}

pub trait HasEvents {
    /// Asserts that exactly these events happened, in this order.
    fn has_events(&self, expected: &[&str]) -> &Self;
}

impl HasEvents for Run {
    #[track_caller]
    fn has_events(&self, expected: &[&str]) -> &Self {
        let events: Vec<_> = self
            .stderr
            .lines()
            .filter_map(|line| line.strip_prefix(PREFIX))
            .collect();
        assert_eq!(events, expected, "\n{self}");
        self
    }
}

/// Gives the value back once another thread has woken the task, so one poll is never enough.
pub async fn later<T>(value: T) -> T {
    let woken = Arc::new(AtomicBool::new(false));
    let mut sender = Some(woken.clone());
    poll_fn(|context| match sender.take() {
        Some(sender) => {
            let waker = context.waker().clone();
            thread::spawn(move || {
                sender.store(true, Ordering::Release);
                waker.wake();
            });
            Poll::Pending
        }
        None if woken.load(Ordering::Acquire) => Poll::Ready(()),
        None => Poll::Pending,
    })
    .await;
    value
}

#[given("{text} happens")]
#[when("{text} happens")]
#[then("{text} happens")]
pub fn happens(text: &str) {
    event(text);
}

#[when]
pub fn it_breaks() {
    panic!("the first failure");
}
