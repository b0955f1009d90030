//! The exit hook on Windows.

use std::ffi::c_int;

use super::{Exit, exiting};

/// After a failure libtest calls `ExitProcess`, which skips `atexit` but runs TLS callbacks. They run
/// in the order of their sections, so this one comes before the standard library's in `.CRT$XLB`,
/// which destroys thread-locals.
#[used]
#[unsafe(link_section = ".CRT$XLAB")]
static ON_DETACH: extern "system" fn(*mut (), u32, *mut ()) = on_detach;

extern "system" fn on_detach(_module: *mut (), reason: u32, _reserved: *mut ()) {
    const PROCESS_DETACH: u32 = 0;
    if reason == PROCESS_DETACH {
        exiting(None);
    }
}

pub(super) fn register() -> bool {
    std::hint::black_box(&ON_DETACH);
    true
}

pub(super) fn is_off_main_thread() -> bool {
    false
}

/// Windows has ended all other threads by now, and starts no more.
pub(super) fn call(finish: impl FnOnce() -> bool, _exit: Exit) -> bool {
    finish()
}

pub(super) fn change_status(status: c_int) -> ! {
    // SAFETY: the process is ending already.
    unsafe { libc::_exit(status) }
}
