//! The exit hook on Windows.
//!
//! `process::exit`, which libtest calls after a failure, is `ExitProcess`. That skips `atexit`, and it ends all
//! other threads before it calls anyone, so a hook that awaits or joins would wait for ever. The only earlier
//! moment is the call itself. So the program's imports of the functions that exit are pointed at ours.

use std::ffi::c_int;
use std::os::windows::io::{AsHandle, OwnedHandle};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{io, mem};

use windows_sys::Win32::System::Threading::GetCurrentThreadId;

use super::{exiting, imports};

// The libc crate would link one more library of MSVC's, for nothing that is used here.
unsafe extern "C" {
    fn atexit(handler: extern "C" fn()) -> c_int;
    fn _exit(status: c_int) -> !;
}

type ExitProcess = unsafe extern "system" fn(u32) -> !;
type CExit = unsafe extern "C" fn(c_int) -> !;

static REAL_EXIT_PROCESS: OnceLock<ExitProcess> = OnceLock::new();
static REAL_C_EXIT: OnceLock<CExit> = OnceLock::new();

static MAIN_THREAD: AtomicU32 = AtomicU32::new(0);

/// The C runtime calls the functions of this section before `main`.
#[used]
#[unsafe(link_section = ".CRT$XCU")]
static BEFORE_MAIN: extern "C" fn() = note_main_thread;

extern "C" fn note_main_thread() {
    MAIN_THREAD.store(current_thread(), Ordering::Relaxed);
}

fn current_thread() -> u32 {
    // SAFETY: it only asks about the calling thread.
    unsafe { GetCurrentThreadId() }
}

pub(super) fn is_off_main_thread() -> bool {
    current_thread() != MAIN_THREAD.load(Ordering::Relaxed)
}

pub(super) fn register() -> bool {
    for import in imports::of_rust_code() {
        // SAFETY: each name has the signature that Windows documents for it, and so has its stand-in.
        let redirected = unsafe {
            match import.name.to_bytes() {
                b"ExitProcess" => {
                    REAL_EXIT_PROCESS
                        .get_or_init(|| mem::transmute::<*const (), ExitProcess>(import.target()));
                    import.redirect(exit_process as *const ())
                }
                // The C runtime calls this with the result of `main`.
                b"exit" => {
                    REAL_C_EXIT.get_or_init(|| mem::transmute::<*const (), CExit>(import.target()));
                    import.redirect(c_exit as *const ())
                }
                b"WSACleanup" => import.redirect(keep_sockets as *const ()),
                _ => true,
            }
        };
        if !redirected {
            return false;
        }
    }
    // A program that never calls `process::exit` imports only the second, and one with its own C runtime the first.
    let found_one = REAL_EXIT_PROCESS.get().is_some() || REAL_C_EXIT.get().is_some();
    // SAFETY: the handler is a plain function, and does not unwind.
    found_one && unsafe { atexit(exit_of_a_library) == 0 }
}

extern "system" fn exit_process(status: u32) -> ! {
    let status = exiting(Some(status.cast_signed())).map_or(status, i32::cast_unsigned);
    // SAFETY: this is the call that the program was making.
    unsafe { REAL_EXIT_PROCESS.wait()(status) }
}

extern "C" fn c_exit(status: c_int) -> ! {
    let status = exiting(Some(status)).unwrap_or(status);
    // SAFETY: this is the call that the program was making.
    unsafe { REAL_C_EXIT.wait()(status) }
}

/// A DLL has imports of its own, so its `exit` comes only here.
extern "C" fn exit_of_a_library() {
    if let Some(status) = exiting(None) {
        // SAFETY: the process is ending already.
        unsafe { _exit(status) }
    }
}

/// Older standard libraries close all sockets just before they exit, and the last hooks may still need theirs.
extern "system" fn keep_sockets() -> c_int {
    0
}

#[cfg(feature = "commands")]
pub(super) fn at_once(status: c_int) -> ! {
    // SAFETY: it takes a number, and does not return.
    unsafe { _exit(status) }
}

pub(super) fn standard_error() -> io::Result<OwnedHandle> {
    io::stderr().as_handle().try_clone_to_owned()
}
