//! The console's part in the runner: stories are handed to the front end, which prints each whole.

use std::cell::Cell;
use std::io::{self, Write};

use bdd_runtime::console::{Page, Passing};
use bdd_runtime::{Error, Outcome, Processor, Record, Run, Stage};

thread_local! {
    static LAST: Cell<Option<Told>> = const { Cell::new(None) };
}

/// What the record of a scenario says, which its verdict does not.
#[derive(Default)]
pub(super) struct Told {
    pub(super) story: String,
    pub(super) why_skipped: Option<String>,
}

/// Of the scenario that last ended on this thread.
pub(super) fn take() -> Told {
    LAST.take().unwrap_or_default()
}

/// The processor that stands in for the console, under the same name.
#[derive(Clone, Copy, Debug)]
pub struct Stories {
    passing: Passing,
    colour: bool,
    stdout_is_taken: fn() -> bool,
}

impl Stories {
    /// `stdout_is_taken` is asked at the end, since the reports are chosen after this is added.
    pub fn new(passing: Passing, colour: bool, stdout_is_taken: fn() -> bool) -> Self {
        Self {
            passing,
            colour,
            stdout_is_taken,
        }
    }
}

impl Processor for Stories {
    fn name(&self) -> &str {
        "console"
    }

    fn stage(&self) -> Stage {
        Stage::Dispose
    }

    fn process(&self, record: &mut Record) -> Result<(), Error> {
        let (mut page, outcome) = (Page::new(self.colour), record.outcome());
        if matches!(self.passing, Passing::AtOnce) || outcome.is_failure() {
            page.story(record.scenario.story.as_deref());
            page.record(record);
        }
        let why_skipped = matches!(outcome, Outcome::Skipped).then(|| match &record.overruled {
            Some((_, reason)) => Some(reason.clone()),
            None => record.problem().map(|problem| problem.message.clone()),
        });
        LAST.set(Some(Told {
            story: page.text,
            why_skipped: why_skipped.flatten(),
        }));
        Ok(())
    }

    fn finish(&self, run: &Run) -> Result<(), Error> {
        if self.passing != Passing::AtTheEnd || (self.stdout_is_taken)() || !run.passed() {
            return Ok(());
        }
        for (story, records) in run.stories() {
            let mut page = Page::new(self.colour);
            page.story(story);
            records.into_iter().for_each(|record| page.record(record));
            // As elsewhere, a closed stream does not change the verdict.
            let _ = io::stdout().write_all(page.text.as_bytes());
        }
        Ok(())
    }
}
