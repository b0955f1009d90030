//! A call at the end of the process, since libtest has no end-of-run hook.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

unsafe extern "C" {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[link_name = "on_exit"]
    safe fn at_exit_with_status(handler: extern "C" fn(c_int, *mut ()), argument: *mut ()) -> c_int;
    #[cfg(not(any(windows, all(target_os = "linux", target_env = "gnu"))))]
    safe fn atexit(handler: extern "C" fn()) -> c_int;
    safe fn _exit(status: c_int) -> !;
}

/// Returns whether the run passed.
type Finish = fn() -> bool;

static FINISH: Mutex<Option<Finish>> = Mutex::new(None);
static FAILING: AtomicBool = AtomicBool::new(false);

/// libtest's status for a failed run.
pub(crate) const FAILED: u8 = 101;

extern "C" fn handler() {
    let Some(finish) = FINISH.lock().ok().and_then(|mut finish| finish.take()) else { return };
    // The exiting thread has already lost its thread-locals, so the work needs a fresh one.
    // Windows has ended all other threads by now, and starts no more.
    let passed = if cfg!(windows) {
        std::panic::catch_unwind(finish).ok()
    } else {
        std::thread::Builder::new()
            .name("end of run".to_owned())
            .spawn(finish)
            .ok()
            .and_then(|thread| thread.join().ok())
    };
    if passed != Some(true) {
        at_once(FAILED.into());
    }
}

/// Ends the process without calling any handler. A signal handler may call this.
pub(crate) fn at_once(status: c_int) -> ! {
    _exit(status)
}

/// Calls `finish` when the process exits, and makes it exit with a failure if that says so.
pub(crate) fn on_exit(finish: Finish) -> Result<(), String> {
    *FINISH.lock().map_err(|error| error.to_string())? = Some(finish);
    if register() == 0 { Ok(()) } else { Err("could not register the end of the run".to_owned()) }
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
