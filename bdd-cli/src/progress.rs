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

    /// Takes the bar away, and returns whether any scenario with steps had its turn.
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

    fn ended(&self, test: &Test, ending: Ending, story: String, _duration: Duration) {
        let ran = match ending {
            Ending::Passed | Ending::Failed => true,
            // A dry run or a step, such as `the platform is`, may have skipped it.
            Ending::Ignored(_) => test.ignored.is_none() && !test.has_no_steps(),
            Ending::NotRun | Ending::LeftOut => false,
        };
        self.any_ran.fetch_or(ran, Relaxed);
        self.screen.advance(ending == Ending::Failed);
        self.screen
            .print(if ending == Ending::NotRun { "" } else { &story });
    }
}
