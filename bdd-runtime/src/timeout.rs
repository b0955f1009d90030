//! Runs an attempt on a thread of its own, and gives up on it when time runs out.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::frame::Progress;
use crate::{Problem, Scenario, Step, StepKind, lock};

/// The least time that clean-up gets after an async step was cancelled.
const GRACE: Duration = Duration::from_secs(2);

pub(crate) fn watch(
    limit: Duration,
    scenario: &Scenario,
    progress: &Mutex<Progress>,
    run: Box<dyn FnOnce() + Send>,
) -> Progress {
    let (finished, wait) = mpsc::channel();
    let spawned = thread::Builder::new().name(scenario.name.replace('\0', "")).spawn(move || {
        run();
        let _ = finished.send(());
    });
    let timed_out = format!("timed out after {limit:?}");
    let message = match spawned.map(|_| wait.recv_timeout(limit)) {
        Ok(Ok(())) => return std::mem::take(&mut lock(progress)),
        Ok(Err(RecvTimeoutError::Timeout)) => {
            let waker = {
                let mut progress = lock(progress);
                progress.cancelled = Some(Problem::failed(&timed_out));
                progress.waker.take()
            };
            if let Some(waker) = waker {
                waker.wake();
                if wait.recv_timeout(limit.max(GRACE)).is_ok() {
                    return std::mem::take(&mut lock(progress));
                }
            }
            format!("{timed_out}; its thread is stuck and was abandoned, so clean-up did not run")
        }
        Ok(Err(RecvTimeoutError::Disconnected)) => "the scenario's thread ended without a result".to_owned(),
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
        seen.begin(Step::around(StepKind::CleanUp, String::new(), scenario.place.clone()));
    }
    seen.end(Err(Problem::failed(message)));
    seen
}
