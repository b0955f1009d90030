//! Ctrl-C and `SIGTERM`. The programs that steps start are in process groups of their own, so neither reaches them.
//!
//! A handler only sets a flag. A thread then ends the programs, gives the scenarios a moment to notice and clean up,
//! and writes the reports if the run has not come to that by itself.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::{Error, Runner};

/// How often the flag is looked at. Windows has no way for a handler to wake a thread.
const POLL: Duration = Duration::from_millis(20);
/// `timeout` signals a process and then its group. Signals this close together are one request.
const ECHO: Duration = Duration::from_millis(50);
/// How long the scenarios have to end. Only a step of the user's can take longer.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Signals {
    /// The number of the signal that came, or zero.
    received: Arc<AtomicUsize>,
    /// The programs have been ended, so a further signal may end the process at once.
    impatient: Arc<AtomicBool>,
    /// Held by the thread that is ending the process.
    exiting: Mutex<()>,
}

impl Signals {
    fn register(&self) -> io::Result<()> {
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
            flag::register_conditional_shutdown(
                signal,
                exit_status(signal),
                self.impatient.clone(),
            )?;
            flag::register_usize(signal, self.received.clone(), signal as usize)?;
        }
        Ok(())
    }

    fn received(&self) -> Option<c_int> {
        Some(self.received.load(SeqCst) as c_int).filter(|&signal| signal != 0)
    }
}

/// As a shell reports it.
fn exit_status(signal: c_int) -> c_int {
    128 + signal
}

/// `SIGHUP`, unless `nohup` has asked for it to be ignored.
#[cfg(unix)]
#[allow(
    unsafe_code,
    reason = "signal-hook cannot say whether a signal is ignored"
)]
fn hang_up() -> Option<c_int> {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only reads.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}

impl Runner {
    /// Handles the signals from now on.
    pub fn watch_signals(&'static self) -> Result<(), Error> {
        let signals = &self.commands.signals;
        let watch = move || {
            while signals.received().is_none() {
                thread::sleep(POLL);
            }
            self.stop();
            self.commands.steps.end_programs();
            thread::sleep(ECHO);
            signals.impatient.store(true, SeqCst);
            thread::sleep(GRACE);
            self.exit_if_interrupted();
        };
        let watcher = thread::Builder::new()
            .name("interrupt".to_owned())
            .spawn(watch);
        watcher
            .and_then(|_| signals.register())
            .map_err(Error::NoSignalHandler)
    }

    /// If a signal has come, fails the run, writes its reports and ends the process.
    pub(crate) fn exit_if_interrupted(&'static self) {
        let signals = &self.commands.signals;
        let Some(signal) = signals.received() else {
            return;
        };
        let _alone = signals.exiting.lock();
        self.commands.steps.end_programs();
        self.fail("the run was interrupted");
        self.end(None);
        low_level::exit(exit_status(signal));
    }
}
