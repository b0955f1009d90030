//! A call at the end of the process, since libtest has no end-of-run hook.

#![allow(unsafe_code, reason = "the standard library has no exit handlers")]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::sync::Mutex;
use std::{panic, process};

use bdd_runtime::lock;

use crate::Error;

/// libtest's status for a failed run.
pub(crate) const FAILED: u8 = 101;

pub(crate) const EARLY: &str = "the process exited before the end of the run";

/// What is known of an exit.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    /// Only glibc tells a handler the status.
    pub(crate) status: Option<i32>,
    /// A harness exits on the main thread, so an exit on any other comes from a test.
    pub(crate) off_main_thread: bool,
}

struct Hook {
    /// Ends the run, and returns whether it passed.
    finish: fn(Exit) -> bool,
    /// A child that was forked inherits the hook, but is no part of the run.
    process: u32,
}

static HOOK: Mutex<Option<Hook>> = Mutex::new(None);

/// Calls `finish` when the process exits, and makes it exit with a failure if that returns `false`.
pub(crate) fn on_exit(finish: fn(Exit) -> bool) -> Result<(), Error> {
    let earlier = lock(&HOOK).replace(Hook {
        finish,
        process: process::id(),
    });
    if earlier.is_some() || system::register() {
        Ok(())
    } else {
        Err(Error::NoExitHook)
    }
}

/// Lets the process exit as it likes.
#[cfg(feature = "documents")]
pub(crate) fn cancel() {
    *lock(&HOOK) = None;
}

fn exiting(status: Option<i32>) {
    let Some(hook) = lock(&HOOK)
        .take()
        .filter(|hook| hook.process == process::id())
    else {
        return;
    };
    let exit = Exit {
        status,
        off_main_thread: system::is_off_main_thread(),
    };
    let finish = move || panic::catch_unwind(|| (hook.finish)(exit)).unwrap_or(false);
    if !system::call(finish, exit) && status.is_none_or(|status| status == 0) {
        system::change_status(FAILED.into());
    }
}
