//! Waits for async steps.

use std::cell::Cell;
use std::future::{IntoFuture, poll_fn};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};

use crate::frame::Frame;
use crate::{Problem, unwind};

/// Waits for a future as an async step does: on the configured executor, and within the timeout.
///
/// Steps made with the [`Builder`](crate::Builder) are sync, and call this for their async work.
///
/// # Panics
/// Outside a step or a hook, and on a thread that one spawned.
#[track_caller]
pub fn block_on<F: IntoFuture>(future: F) -> F::Output {
    let mut output = None;
    drive(pin!(async { output = Some(future.await) }));
    output.unwrap_or_else(|| {
        unwind::raise(Problem::failed(
            "the async executor returned before the step was done",
        ))
    })
}

#[track_caller]
fn drive(mut future: Pin<&mut dyn Future<Output = ()>>) {
    let frame = Frame::current("`bdd::block_on`");
    let cancellable = frame.scenario.is_some();
    let mut cancelled = None;
    // Still set after a panic only if it was the step's own.
    let polling = Cell::new(false);
    let wait = Cell::new(None);
    let mut watched = pin!(poll_fn(|context| {
        wait.set(None);
        if cancellable {
            let mut progress = frame.progress();
            cancelled = progress.cancelled.clone();
            progress.waker = Some(context.waker().clone());
        }
        polling.set(true);
        let poll = if cancelled.is_some() {
            Poll::Ready(())
        } else {
            future.as_mut().poll(context)
        };
        polling.set(false);
        if poll.is_pending() {
            wait.set(Some(frame.pipeline.waiting.begin()));
        }
        poll
    }));
    match &frame.pipeline.extensions.async_executor {
        Some(executor) => match unwind::catch(|| executor.block_on(watched.as_mut())) {
            Ok(()) => {}
            Err(problem) if polling.get() => unwind::raise(problem),
            Err(problem) => unwind::raise(frame.pipeline.blame(
                "async executor",
                executor.name(),
                problem.message,
            )),
        },
        None => park_until_ready(watched),
    }
    frame.progress().waker = None;
    if let Some(problem) = cancelled {
        unwind::raise(problem);
    }
}

fn park_until_ready(mut future: Pin<&mut dyn Future<Output = ()>>) {
    struct Unpark(Thread);

    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }

    let waker = Waker::from(Arc::new(Unpark(thread::current())));
    while future
        .as_mut()
        .poll(&mut Context::from_waker(&waker))
        .is_pending()
    {
        thread::park();
    }
}
