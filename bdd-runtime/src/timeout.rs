//! Runs an attempt on a thread of its own, and gives up on it when time runs out.

use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use crate::frame::Progress;
use crate::{Problem, Scenario, Step, StepKind, lock, spawn};

/// The least time that clean-up gets after an async step was cancelled.
const GRACE: Duration = Duration::from_secs(2);

pub(crate) fn watch(
    limit: Duration,
    scenario: &Scenario,
    progress: &Mutex<Progress>,
    run: Box<dyn FnOnce() + Send>,
) -> Progress {
    let finished = Arc::new((Mutex::new(false), Condvar::new()));
    let signal = finished.clone();
    let work = Box::new(move || {
        run();
        *lock(&signal.0) = true;
        signal.1.notify_one();
    });
    let spawned = spawn(&scenario.name, work);
    let finishes_in = |time| {
        finished
            .1
            .wait_timeout_while(lock(&finished.0), time, |done| !*done)
            .is_ok_and(|woken| *woken.0)
    };
    let timed_out = format!("timed out after {limit:?}");
    let message = match spawned {
        Ok(_) if finishes_in(limit) => return std::mem::take(&mut lock(progress)),
        Ok(_) => {
            let waker = {
                let mut progress = lock(progress);
                progress.cancelled = Some(Problem::failed(&timed_out));
                progress.waker.take()
            };
            if let Some(waker) = waker {
                waker.wake();
                if finishes_in(limit.max(GRACE)) {
                    return std::mem::take(&mut lock(progress));
                }
            }
            format!("{timed_out}; its thread is stuck and was abandoned, so clean-up did not run")
        }
        Err(error) => format!("could not start the scenario's thread: {error}"),
    };

    // The thread keeps its own progress. Should it wake, it finds itself cancelled and cleans up.
    let stuck = lock(progress);
    let mut seen = Progress {
        steps: stuck.steps.clone(),
        taken: stuck.taken,
        running_since: stuck.running_since,
        ..Progress::default()
    };
    if seen.running_since.is_none() {
        seen.begin(Step::around(
            StepKind::CleanUp,
            String::new(),
            scenario.place.clone(),
        ));
    }
    seen.end(Err(Problem::failed(message)));
    seen
}
