//! What `bdd run` prints while scenarios run.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use bdd_runner::Screen;
use bdd_runner::suite::{Ending, Observer, Test};
use bdd_runtime::console::plain;

pub struct Progress<'a> {
    screen: &'a Screen,
    any_ran: AtomicBool,
}

impl<'a> Progress<'a> {
    pub fn new(screen: &'a Screen) -> Self {
        Self {
            screen,
            any_ran: AtomicBool::new(false),
        }
    }

    /// Takes the bar away, and returns whether any scenario passed or failed.
    pub fn end(self) -> bool {
        self.screen.hide_bar();
        self.any_ran.into_inner()
    }
}

impl Observer for Progress<'_> {
    fn is_slow(&self, test: &Test) {
        let (path, line) = test.place();
        self.screen.print(&plain(&format!(
            "{path}:{line}: {} has been running for a minute",
            test.title()
        )));
    }

    fn ended(&self, _test: &Test, ending: Ending, story: String, _duration: Duration) {
        self.any_ran
            .fetch_or(matches!(ending, Ending::Passed | Ending::Failed), Relaxed);
        self.screen.advance(ending == Ending::Failed);
        self.screen
            .print(if ending == Ending::NotRun { "" } else { &story });
    }
}
