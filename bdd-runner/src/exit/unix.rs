//! The exit hook on Unix.

use std::ffi::c_int;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use bdd_runtime::lock;

use super::{EARLY, Exit, exiting};

/// A test that exits may hold a lock which the reports need, such as that of standard output.
const PATIENCE: Duration = Duration::from_secs(5);

#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(super) fn register() -> bool {
    // The libc crate lacks this one.
    unsafe extern "C" {
        safe fn on_exit(handler: extern "C" fn(c_int, *mut ()), argument: *mut ()) -> c_int;
    }
    extern "C" fn handler(status: c_int, _argument: *mut ()) {
        exiting(Some(status));
    }
    on_exit(handler, std::ptr::null_mut()) == 0
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) fn register() -> bool {
    extern "C" fn handler() {
        exiting(None);
    }
    // SAFETY: the handler is a plain function, and does not unwind.
    unsafe { libc::atexit(handler) == 0 }
}

pub(super) fn is_off_main_thread() -> bool {
    // SAFETY: these calls only ask about the calling thread.
    #[cfg(target_os = "linux")]
    return unsafe { libc::syscall(libc::SYS_gettid) != libc::c_long::from(libc::getpid()) };
    #[cfg(target_vendor = "apple")]
    return unsafe { libc::pthread_main_np() == 0 };
    #[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
    return false;
}

/// Calls `finish` on a thread whose thread-locals work. The exiting thread has lost those that it had used.
pub(super) fn call(finish: impl FnOnce() -> bool + Send + 'static, exit: Exit) -> bool {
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
    if let Ok(stream) = io::stderr().as_fd().try_clone_to_owned() {
        let _ = writeln!(File::from(stream), "error: {reason}");
    }
    false
}

pub(super) fn change_status(status: c_int) -> ! {
    // SAFETY: these C libraries let a handler call `exit` again. They go on with the other handlers, such as
    // the one that writes coverage. `_exit` is always safe.
    unsafe {
        if cfg!(any(target_env = "gnu", target_vendor = "apple")) {
            libc::exit(status)
        } else {
            libc::_exit(status)
        }
    }
}
