//! Steps that wait on a future.

use std::future::poll_fn;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::task::Poll;
use std::time::{Duration, Instant};
use std::{env, thread};

use bdd::prelude::*;

#[bdd::configure]
fn limit(config: &mut Config) {
    config.threads = env::var("THREADS").ok().map(|count| count.parse().unwrap());
}

async fn pause() {
    let mut has_paused = false;
    poll_fn(|context| {
        if has_paused {
            return Poll::Ready(());
        }
        has_paused = true;
        let waker = context.waker().clone();
        thread::spawn(|| {
            thread::sleep(Duration::from_millis(30));
            waker.wake();
        });
        Poll::Pending
    })
    .await;
}

#[then("{count} wait at once")]
async fn wait_at_once(count: usize) {
    static ARRIVED: AtomicUsize = AtomicUsize::new(0);
    ARRIVED.fetch_add(1, SeqCst);
    let clock = Instant::now();
    while ARRIVED.load(SeqCst) < count {
        assert!(clock.elapsed().as_secs() < 20, "the others never came");
        pause().await;
    }
}

#[then("it waits among at most {limit}")]
async fn waits_among(limit: usize) {
    static WAITING: AtomicUsize = AtomicUsize::new(0);
    assert!(WAITING.fetch_add(1, SeqCst) < limit);
    pause().await;
    assert!(WAITING.fetch_sub(1, SeqCst) <= limit);
}
