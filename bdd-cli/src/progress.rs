//! What `bdd run` prints while scenarios run.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use bdd_documents::runner::{Ending, Observer, Screen, Test, plain};
use bdd_runtime::lock;

pub struct Progress {
    screen: Mutex<Screen>,
    any_ran: AtomicBool,
}

impl Progress {
    pub fn new(screen: Screen) -> Self {
        Self {
            screen: Mutex::new(screen),
            any_ran: AtomicBool::new(false),
        }
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        lock(&self.screen)
    }

    /// Takes the bar away, and returns whether any scenario passed or failed.
    pub fn end(self) -> bool {
        self.screen().hide_bar();
        self.any_ran.into_inner()
    }
}

impl Observer for Progress {
    fn is_slow(&self, test: &Test) {
        let (path, line) = test.place();
        self.screen().print(&plain(&format!(
            "{path}:{line}: {} has been running for a minute",
            test.title()
        )));
    }

    fn ended(&self, _test: &Test, ending: Ending, story: String, _duration: Duration) {
        self.any_ran
            .fetch_or(matches!(ending, Ending::Passed | Ending::Failed), Relaxed);
        let mut screen = self.screen();
        screen.advance(ending == Ending::Failed);
        screen.print(if ending == Ending::NotRun { "" } else { &story });
    }
}
