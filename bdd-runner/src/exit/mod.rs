//! A call at the end of the process, since libtest has no end-of-run hook.

#![allow(unsafe_code, reason = "the standard library has no exit handlers")]

#[cfg(windows)]
mod imports;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fs::File;
use std::io::Write;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;
use std::{panic, process, thread};

use bdd_runtime::lock;

use crate::Error;

/// libtest's status for a failed run.
pub(crate) const FAILED: u8 = 101;

pub(crate) const EARLY: &str = "the process exited before the end of the run";

/// A test that exits may hold a lock which the reports need, such as that of standard output.
const PATIENCE: Duration = Duration::from_secs(5);

/// What is known of an exit.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    /// It is known with glibc and on Windows. Other C libraries do not tell it to a handler.
    pub(crate) status: Option<i32>,
    /// A harness exits on the main thread, so an exit on any other comes from a test.
    pub(crate) off_main_thread: bool,
}

#[derive(Clone, Copy)]
enum Stage {
    /// With the function that ends the run, and returns whether it passed.
    Waiting(fn(Exit) -> bool),
    Finishing,
    Over,
}

/// `None` until the system has our handler.
static STAGE: Mutex<Option<Stage>> = Mutex::new(None);

/// The process whose run it is. A child that was forked inherits the handler, but is no part of the run.
static OWNER: AtomicU32 = AtomicU32::new(0);

/// Calls `finish` when the process exits, while its other threads still live, and makes it exit with a failure
/// if that returns `false`. It replaces an earlier function, and may be called before `main`.
pub(crate) fn on_exit(finish: fn(Exit) -> bool) -> Result<(), Error> {
    let mut stage = lock(&STAGE);
    if stage.is_none() && !system::register() {
        return Err(Error::NoExitHook);
    }
    *stage = Some(Stage::Waiting(finish));
    OWNER.store(process::id(), Ordering::Relaxed);
    Ok(())
}

/// Ends the process without calling any handler.
#[cfg(feature = "commands")]
pub(crate) fn at_once(status: i32) -> ! {
    system::at_once(status)
}

/// Lets the process exit as it likes.
#[cfg(feature = "documents")]
pub(crate) fn cancel() {
    if let Some(stage) = lock(&STAGE).as_mut() {
        *stage = Stage::Over;
    }
}

/// Ends the run. Returns the status that the process must have instead of its own, if there is one.
fn exiting(status: Option<i32>) -> Option<i32> {
    if OWNER.load(Ordering::Relaxed) != process::id() {
        return None;
    }
    let stage = lock(&STAGE).replace(Stage::Finishing)?;
    let passed = match stage {
        Stage::Waiting(finish) => {
            let off_main_thread = system::is_off_main_thread();
            let exit = Exit {
                status,
                off_main_thread,
            };
            call(finish, exit)
        }
        // A second exit, as from an `#[after_all]` hook, cuts the first one short.
        Stage::Finishing => give_up(EARLY),
        Stage::Over => true,
    };
    *lock(&STAGE) = Some(Stage::Over);
    let may_look_like_a_pass = status.is_none_or(|status| status == 0);
    (!passed && may_look_like_a_pass).then_some(FAILED.into())
}

/// Calls `finish` on a thread whose thread-locals work. The exiting thread may have lost those that it had used.
fn call(finish: fn(Exit) -> bool, exit: Exit) -> bool {
    let finish = move || panic::catch_unwind(|| finish(exit)).unwrap_or(false);
    // The main thread of libtest has used none of ours or the user's. Staying on it matters, because on Linux
    // Rust makes a hook that calls `exit` on another thread wait for ever.
    if cfg!(target_os = "linux") && !exit.off_main_thread && bdd_runtime::can_run_steps() {
        return finish();
    }
    // A channel would need a thread-local.
    let result = Arc::new((Mutex::new(None), Condvar::new()));
    let shared = result.clone();
    let spawned = thread::Builder::new().spawn(move || {
        let passed = finish();
        *lock(&shared.0) = Some(passed);
        shared.1.notify_one();
    });
    if spawned.is_err() {
        return give_up("could not start a thread to end the run");
    }
    let limit = if exit.off_main_thread {
        PATIENCE
    } else {
        Duration::MAX
    };
    let woken = result
        .1
        .wait_timeout_while(lock(&result.0), limit, |passed| passed.is_none());
    woken
        .ok()
        .and_then(|(passed, _)| *passed)
        .unwrap_or_else(|| give_up(EARLY))
}

/// Writes past the lock of standard error, which may be the one that is held.
fn give_up(reason: &str) -> bool {
    if let Ok(stream) = system::standard_error() {
        let _ = writeln!(File::from(stream), "error: {reason}");
    }
    false
}
