//! Notices Ctrl-C and `SIGTERM`, which then no longer end the process.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

/// The signals that ask a process to end.
#[derive(Clone, Default)]
pub struct Signals {
    /// The exit status that stands for the signal that came, as a shell reports it, or zero.
    status: Arc<AtomicUsize>,
    /// A further signal ends the process at once.
    is_impatient: Arc<AtomicBool>,
}

impl Signals {
    /// If a signal has come, the status to exit with.
    pub fn received(&self) -> Option<i32> {
        Some(self.status.load(SeqCst) as i32).filter(|&status| status != 0)
    }

    /// Lets a further signal end the process at once.
    pub(crate) fn lose_patience(&self) {
        self.is_impatient.store(true, SeqCst);
    }
}

#[cfg(unix)]
impl Signals {
    /// Handles the signals from now on.
    pub fn register(&self) -> io::Result<()> {
        let hang_up = (!is_ignored(libc::SIGHUP)).then_some(libc::SIGHUP);
        for signal in [libc::SIGINT, libc::SIGTERM].into_iter().chain(hang_up) {
            let status = 128 + signal;
            signal_hook::flag::register_conditional_shutdown(
                signal,
                status,
                self.is_impatient.clone(),
            )?;
            signal_hook::flag::register_usize(signal, self.status.clone(), status as usize)?;
        }
        Ok(())
    }
}

/// `nohup` asks for `SIGHUP` to be ignored.
#[cfg(unix)]
#[allow(
    unsafe_code,
    reason = "signal-hook cannot say whether a signal is ignored"
)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
impl Signals {
    /// Handles Ctrl-C and Ctrl-Break from now on.
    #[allow(unsafe_code, reason = "the standard library has no console handlers")]
    pub fn register(&self) -> io::Result<()> {
        use windows_sys::Win32::System::Console::{
            CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler,
        };

        /// That of `SIGINT` on Unix.
        const INTERRUPTED: usize = 130;
        static REGISTERED: std::sync::OnceLock<Signals> = std::sync::OnceLock::new();

        /// Returns whether it has handled the event. If not, Windows ends the process.
        extern "system" fn handle(event: u32) -> i32 {
            let signals = REGISTERED
                .get()
                .filter(|_| matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT));
            let Some(signals) = signals.filter(|signals| !signals.is_impatient.load(SeqCst)) else {
                return 0;
            };
            signals.status.store(INTERRUPTED, SeqCst);
            1
        }

        REGISTERED.get_or_init(|| self.clone());
        // SAFETY: the handler is a plain function, which lives as long as the process.
        match unsafe { SetConsoleCtrlHandler(Some(handle), 1) } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }
}
