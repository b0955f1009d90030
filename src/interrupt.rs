//! Ctrl-C and `SIGTERM`. The programs that steps start are in process groups of their own, so neither reaches them.
//!
//! A handler may do next to nothing, so it wakes a thread. That ends the programs, gives the scenarios a moment
//! to notice and clean up, and writes the reports if the run has not come to that by itself.

#![allow(unsafe_code, reason = "the standard library has no signal handlers")]

use std::ffi::c_int;
use std::io::{self, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use crate::{exit, launch};

unsafe extern "C" {
    fn signal(number: c_int, handler: usize) -> usize;
}

// These are the same on Linux, macOS and the BSDs, and in the C library of Windows, which lacks `SIGHUP`.
const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGTERM: c_int = 15;
const SIG_IGN: usize = 1;

/// `timeout` signals a process and then its group. Signals this close together are one request.
const ECHO: Duration = Duration::from_millis(50);
/// How long the scenarios have to end. Only a step of the user's can take longer.
const GRACE: Duration = Duration::from_secs(2);

static WAKE: OnceLock<PipeWriter> = OnceLock::new();
static RECEIVED: AtomicI32 = AtomicI32::new(0);
/// The programs have been ended, so that leaving at once strands none.
static IMPATIENT: AtomicBool = AtomicBool::new(false);

/// As a shell reports it.
fn status(number: c_int) -> c_int {
    128 + number
}

extern "C" fn handler(number: c_int) {
    if IMPATIENT.load(SeqCst) {
        exit::at_once(status(number));
    }
    if RECEIVED.swap(number, SeqCst) == 0
        && let Some(mut wake) = WAKE.get()
    {
        launch::STOP.store(true, SeqCst);
        let _ = wake.write(&[0]);
    }
}

/// Handles the signals from now on.
pub(crate) fn watch() -> io::Result<()> {
    let (mut woken, wake) = io::pipe()?;
    WAKE.get_or_init(|| wake);
    let work = Box::new(move || {
        if woken.read_exact(&mut [0]).is_ok() {
            bdd_commands::process::end_all();
            thread::sleep(ECHO);
            IMPATIENT.store(true, SeqCst);
            thread::sleep(GRACE);
            obey();
        }
    });
    bdd_runtime::spawn("interrupt", work)?;
    let handler = handler as extern "C" fn(c_int) as usize;
    // SAFETY: the handler touches only atomics, and calls only `write` and `_exit`.
    unsafe {
        signal(SIGINT, handler);
        signal(SIGTERM, handler);
        // `nohup` has asked for it to be ignored.
        if cfg!(unix) && signal(SIGHUP, handler) == SIG_IGN {
            signal(SIGHUP, SIG_IGN);
        }
    }
    Ok(())
}

/// If a signal has come, fails the run, writes its reports and ends the process.
pub(crate) fn obey() {
    static ALONE: Mutex<()> = Mutex::new(());
    let number = RECEIVED.load(SeqCst);
    if number == 0 {
        return;
    }
    let _alone = ALONE.lock();
    bdd_commands::process::end_all();
    let fault = "the run was interrupted";
    match launch::started() {
        Some(started) => {
            started.session().fail(fault);
            started.end();
        }
        None => launch::complain(fault),
    }
    exit::at_once(status(number));
}
