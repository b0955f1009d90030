//! The exit hook on Unix.

use std::ffi::c_int;
use std::io;
use std::os::fd::{AsFd, OwnedFd};

use super::exiting;

pub(super) fn register() -> bool {
    // Each is called once. The second one is there for an exit that begins while the first is at work.
    add_handler() && add_handler()
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn add_handler() -> bool {
    // The libc crate lacks this one.
    unsafe extern "C" {
        safe fn on_exit(handler: extern "C" fn(c_int, *mut ()), argument: *mut ()) -> c_int;
    }
    extern "C" fn handler(status: c_int, _argument: *mut ()) {
        if let Some(status) = exiting(Some(status)) {
            change_status(status);
        }
    }
    on_exit(handler, std::ptr::null_mut()) == 0
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn add_handler() -> bool {
    extern "C" fn handler() {
        if let Some(status) = exiting(None) {
            change_status(status);
        }
    }
    // SAFETY: the handler is a plain function, and does not unwind.
    unsafe { libc::atexit(handler) == 0 }
}

fn change_status(status: c_int) -> ! {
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

#[cfg(feature = "commands")]
pub(super) fn at_once(status: c_int) -> ! {
    // SAFETY: it takes a number, and does not return.
    unsafe { libc::_exit(status) }
}

#[allow(unreachable_code, reason = "the last line is for all other systems")]
pub(super) fn is_off_main_thread() -> bool {
    // SAFETY: these calls only ask about the calling thread.
    #[cfg(any(target_os = "linux", target_os = "android"))]
    return unsafe { libc::syscall(libc::SYS_gettid) != libc::c_long::from(libc::getpid()) };
    #[cfg(any(target_vendor = "apple", target_os = "freebsd", target_os = "openbsd"))]
    return unsafe { libc::pthread_main_np() == 0 };
    false
}

pub(super) fn standard_error() -> io::Result<OwnedFd> {
    io::stderr().as_fd().try_clone_to_owned()
}
