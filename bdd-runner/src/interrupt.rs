//! Ctrl-C and `SIGTERM`. The programs that steps start are in process groups of their own, so neither reaches them.
//!
//! A handler only sets a flag. A thread then ends the programs, gives the scenarios a moment to notice and clean up,
//! and writes the reports if the run has not come to that by itself.

use std::thread;
use std::time::Duration;

use crate::{Error, Runner, exit};

/// How often the flag is looked at.
const POLL: Duration = Duration::from_millis(20);
/// `timeout` signals a process and then its group. Signals this close together are one request.
const ECHO: Duration = Duration::from_millis(50);
/// How long the scenarios have to end. Only a step of the user's can take longer.
const GRACE: Duration = Duration::from_secs(2);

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
            // The programs have been ended, so leaving at once would strand none.
            signals.lose_patience();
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
        let Some(status) = self.commands.signals.received() else {
            return;
        };
        let _alone = self.commands.exiting.lock();
        self.commands.steps.end_programs();
        self.fail("the run was interrupted");
        self.end(None);
        exit::at_once(status);
    }
}
