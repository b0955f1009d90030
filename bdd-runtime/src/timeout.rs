//! Runs an attempt on a thread of its own, and gives up on it when time runs out.

use std::sync::{Mutex, mpsc};
use std::task::Waker;
use std::time::Duration;
use std::{mem, thread};

use crate::progress::Progress;
use crate::{Problem, Scenario, Step, StepKind, lock};

/// The least time that clean-up gets after an async step was cancelled.
const GRACE: Duration = Duration::from_secs(2);

pub(crate) fn watch(
    limit: Duration,
    scenario: &Scenario,
    progress: &Mutex<Progress>,
    run: impl FnOnce() + Send + 'static,
) -> Progress {
    let (finish, finished) = mpsc::channel();
    let thread = thread::Builder::new().name(scenario.name.replace('\0', ""));
    let spawned = thread.spawn(move || {
        run();
        // Nobody listens if the thread was abandoned.
        let _ = finish.send(());
    });
    if let Err(error) = spawned {
        return abandon(
            scenario,
            progress,
            format!("could not start the scenario's thread: {error}"),
        );
    }
    if finished.recv_timeout(limit).is_ok() {
        return mem::take(&mut lock(progress));
    }

    let timed_out = format!("timed out after {limit:?}");
    let (waker, is_repeating, programs) = {
        let mut progress = lock(progress);
        progress.cancelled = Some(Problem::failed(&timed_out));
        let programs = mem::take(&mut progress.on_timeout);
        (progress.waker.take(), progress.repeating > 0, programs)
    };
    programs.iter().for_each(|end| end());
    // Only a step that waits, on a future, a program or its next try, can be stopped.
    if waker.is_some() || is_repeating || !programs.is_empty() {
        waker.into_iter().for_each(Waker::wake);
        if finished.recv_timeout(limit.max(GRACE)).is_ok() {
            return mem::take(&mut lock(progress));
        }
    }
    abandon(
        scenario,
        progress,
        format!("{timed_out}; its thread is stuck and was abandoned, so clean-up did not run"),
    )
}

/// Fails a copy of the progress. The thread keeps its own: should it wake, it finds itself cancelled and cleans up.
fn abandon(scenario: &Scenario, progress: &Mutex<Progress>, message: String) -> Progress {
    let mut copy = lock(progress).clone();
    copy.cancelled = None;
    if !copy.is_running() {
        copy.begin(Step::around(
            StepKind::CleanUp,
            String::new(),
            scenario.place.clone(),
        ));
    }
    copy.end(Err(Problem::failed(message)));
    while let Some(result) = copy.ascend() {
        copy.end(result);
    }
    copy
}
