//! A thread that belongs to no test, from which to start threads that outlive one.
//!
//! Under libtest a thread inherits the captured output of the test that starts it. What it printed later would be
//! lost, or shown as that test's.

use std::sync::OnceLock;
use std::sync::mpsc::{self, Sender};
use std::thread;

type Job = Box<dyn FnOnce() + Send>;

static JOBS: OnceLock<Sender<Job>> = OnceLock::new();

/// Starts the thread. This must be called before libtest starts a test.
pub(crate) fn start() {
    let (jobs, waiting) = mpsc::channel::<Job>();
    let thread = thread::Builder::new().name("bdd-starter".to_owned());
    if thread
        .spawn(move || waiting.into_iter().for_each(|job| job()))
        .is_ok()
    {
        JOBS.get_or_init(|| jobs);
    }
}

/// Does `work` on that thread, or on this one under a harness that captures nothing.
pub(super) fn run<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let Some(jobs) = JOBS.get() else {
        return work();
    };
    let (done, result) = mpsc::channel();
    // If the job is not sent, or panics, `done` is dropped and the wait below ends.
    let _ = jobs.send(Box::new(move || drop(done.send(work()))));
    result.recv().expect("the thread that starts Tokio is gone")
}
