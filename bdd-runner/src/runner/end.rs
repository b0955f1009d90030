//! The end of a run: the last hooks, the reports and the closing line.

use std::collections::HashSet;
use std::io::{self, Write};
use std::mem;
use std::sync::atomic::Ordering;

use bdd_runtime::{Run, lock};

use super::Runner;
use crate::ThreadPanics;
use crate::console::print_warning;
use crate::exit::Exit;

impl Runner {
    /// Asks that no further scenario starts.
    #[cfg(feature = "documents")]
    pub(crate) fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    #[cfg(feature = "documents")]
    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// Ends the run, and returns whether it passed. After Ctrl-C it ends the process instead.
    pub fn finish(&'static self) -> bool {
        #[cfg(feature = "commands")]
        {
            self.exit_if_interrupted();
            self.commands.finish(self);
        }
        let passed = self.end(None) == Some(true);
        #[cfg(feature = "commands")]
        self.exit_if_interrupted();
        passed
    }

    /// Runs the last hooks, writes the reports and the closing line, and returns whether the run passed.
    /// It does nothing, and returns `None`, if the run is already ending.
    ///
    /// `exit` is given if the process is already exiting.
    pub(crate) fn end(&'static self, exit: Option<Exit>) -> Option<bool> {
        self.stopped.store(true, Ordering::Relaxed);
        if self.ending.swap(true, Ordering::Relaxed) {
            return None;
        }
        let running = mem::take(&mut *lock(&self.running));
        let mut run = mem::take(&mut *lock(&self.results));
        let cut_short = exit.is_some_and(|exit| {
            !running.is_empty()
                || !self.under_libtest
                || crate::libtest::is_early(exit, &self.environment)
        });
        self.pipeline.tear_down(&mut run, !running.is_empty());
        if cut_short {
            run.fail(crate::exit::EARLY);
        }
        for name in running {
            run.fail(format!("the process exited while `{name}` was running"));
        }
        let warning = self.judge_thread_panics(&mut run);
        if let Some(exit) = exit {
            crate::libtest::note_status(exit, &self.environment, &mut run);
        }

        let stdout_is_taken = self.reports_to_stdout || self.structured;
        if let Some(console) = self.console.as_ref().filter(|_| !stdout_is_taken)
            && let Err(error) = console.finish(&run)
        {
            run.fail(format!("could not print: {error}"));
        }
        self.pipeline.finish(&mut run);
        // After the stories, which would bury it.
        if let Some(warning) = warning {
            print_warning(warning);
        }

        crate::excerpt::add_to(&mut run.hooks, &self.environment);
        let closing = self.reporter.finish(run, cut_short, self.colour);
        closing.print_faults(self.colour);
        if !self.environment.is_under_nextest() {
            closing.print(self.colour, stdout_is_taken);
        }
        let _ = io::stdout().flush();
        let passed = closing.passed;
        // The process is about to end, and freeing every record would only delay that.
        mem::forget(closing);
        Some(passed)
    }

    /// Fails the run or returns a warning, as the configuration says.
    fn judge_thread_panics(&self, run: &mut Run) -> Option<String> {
        let plain_tests = || match self.under_libtest {
            true => crate::libtest::test_names(&self.environment),
            false => HashSet::new(),
        };
        match self.thread_panics {
            ThreadPanics::Warn => self.panic_log.summary(plain_tests),
            ThreadPanics::FailAll => {
                run.fail(self.panic_log.summary(plain_tests)?);
                None
            }
            ThreadPanics::Allow => None,
        }
    }
}
