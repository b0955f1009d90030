//! A call at the end of the process, since libtest has no end-of-run hook.

#![allow(unsafe_code, reason = "the standard library has no exit handlers")]

use std::ffi::c_int;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

unsafe extern "C" {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[link_name = "on_exit"]
    safe fn at_exit_with_status(handler: extern "C" fn(c_int, *mut ()), argument: *mut ())
    -> c_int;
    #[cfg(not(any(windows, all(target_os = "linux", target_env = "gnu"))))]
    safe fn atexit(handler: extern "C" fn()) -> c_int;
    safe fn _exit(status: c_int) -> !;
}

/// Is told whether the exit is early, and returns whether the run passed.
type Finish = fn(bool) -> bool;
/// Says on the exiting thread whether user code, and not the harness, is ending the process.
type IsEarly = fn() -> bool;

pub(crate) const EARLY: &str = "the process exited before the end of the run";

static FINISH: Mutex<Option<(Finish, IsEarly)>> = Mutex::new(None);
static FAILING: AtomicBool = AtomicBool::new(false);

/// libtest's status for a failed run.
pub(crate) const FAILED: u8 = 101;

extern "C" fn handler() {
    let Some((finish, early)) = FINISH.lock().ok().and_then(|mut finish| finish.take()) else {
        return;
    };
    if !call(finish, early()) {
        at_once(FAILED.into());
    }
}

/// Windows has ended all other threads by now, and starts no more.
#[cfg(not(unix))]
fn call(finish: Finish, early: bool) -> bool {
    std::panic::catch_unwind(|| finish(early)).unwrap_or(false)
}

/// The exiting thread has already lost its thread-locals, so the work needs a fresh one.
#[cfg(unix)]
fn call(finish: Finish, early: bool) -> bool {
    use std::io::{self, Write};
    use std::os::fd::AsFd;
    use std::sync::{Condvar, OnceLock};
    use std::time::{Duration, Instant};
    use std::{fs, panic};

    use bdd_runtime::{lock, spawn};

    /// An early exit may come from code that holds a lock which the work needs, such as that of standard output.
    const PATIENCE: Duration = Duration::from_secs(5);
    static PASSED: Mutex<Option<bool>> = Mutex::new(None);
    static DONE: Condvar = Condvar::new();
    static WORKER: OnceLock<Option<String>> = OnceLock::new();

    let work = Box::new(move || {
        WORKER.get_or_init(this_thread);
        let passed = panic::catch_unwind(|| finish(early)).unwrap_or(false);
        *lock(&PASSED) = Some(passed);
        DONE.notify_one();
    });
    let spawned = spawn("end of run", work);
    // The standard library parks a second thread that calls `exit` for ever, in `pause`: system call 34.
    let exits_again = |thread: &String| {
        cfg!(target_arch = "x86_64")
            && fs::read_to_string(format!("/proc/{thread}/syscall"))
                .is_ok_and(|call| call.starts_with("34 "))
    };
    let (clock, mut passed) = (Instant::now(), lock(&PASSED));
    let fault = loop {
        if let Some(passed) = *passed {
            return passed;
        } else if spawned.is_err() {
            break "could not start a thread to end the run";
        } else if (early && clock.elapsed() > PATIENCE)
            || WORKER
                .get()
                .and_then(Option::as_ref)
                .is_some_and(exits_again)
        {
            break EARLY;
        }
        passed = DONE
            .wait_timeout(passed, Duration::from_millis(100))
            .unwrap_or_else(|error| error.into_inner())
            .0;
    };
    // Past the lock of standard error, which may be the one that is held.
    let _ = io::stderr()
        .as_fd()
        .try_clone_to_owned()
        .and_then(|stream| writeln!(fs::File::from(stream), "error: {fault}"));
    false
}

/// `PROCESS/task/THREAD`, on Linux.
fn this_thread() -> Option<String> {
    std::fs::read_link("/proc/thread-self")
        .ok()?
        .into_os_string()
        .into_string()
        .ok()
}

/// Whether this thread is known not to be the main one.
pub(crate) fn off_main_thread() -> bool {
    this_thread().is_some_and(|ids| {
        ids.split_once("/task/")
            .is_some_and(|(process, thread)| process != thread)
    })
}

/// Ends the process without calling any handler. A signal handler may call this.
pub(crate) fn at_once(status: c_int) -> ! {
    _exit(status)
}

/// Calls `finish` when the process exits, and makes it exit with a failure if that says so.
pub(crate) fn on_exit(finish: Finish, early: IsEarly) -> Result<(), String> {
    *FINISH.lock().map_err(|error| error.to_string())? = Some((finish, early));
    if register() == 0 {
        Ok(())
    } else {
        Err("could not register the end of the run".to_owned())
    }
}

/// Lets the process exit as it likes.
#[cfg(feature = "documents")]
pub(crate) fn cancel() {
    if let Ok(mut finish) = FINISH.lock() {
        *finish = None;
    }
}

/// Whether the process is known to be exiting with a failure, as after a plain test failed.
pub(crate) fn is_failing() -> bool {
    FAILING.load(Ordering::Relaxed)
}

/// Only glibc tells a handler the status.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn register() -> c_int {
    extern "C" fn with_status(status: c_int, _argument: *mut ()) {
        FAILING.store(status != 0, Ordering::Relaxed);
        handler();
    }
    at_exit_with_status(with_status, std::ptr::null_mut())
}

#[cfg(not(any(windows, all(target_os = "linux", target_env = "gnu"))))]
fn register() -> c_int {
    atexit(handler)
}

#[cfg(windows)]
fn register() -> c_int {
    std::hint::black_box(&ON_DETACH);
    0
}

/// After a failure libtest calls `ExitProcess`, which skips `atexit` but runs TLS callbacks. They run
/// in the order of their sections, so this one comes before the standard library's in `.CRT$XLB`,
/// which destroys thread-locals.
#[cfg(windows)]
#[used]
#[unsafe(link_section = ".CRT$XLAB")]
static ON_DETACH: extern "system" fn(*mut (), u32, *mut ()) = {
    extern "system" fn callback(_module: *mut (), reason: u32, _reserved: *mut ()) {
        const PROCESS_DETACH: u32 = 0;
        if reason == PROCESS_DETACH {
            handler();
        }
    }
    callback
};
