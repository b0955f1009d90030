//! Which stories the terminal shows, and when.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};

use bdd_runtime::console::{Page, counted, plain};
use bdd_runtime::{Outcome, Record, Run};

use crate::runner::Verdict;

/// When the stories of scenarios that pass are printed. The others always are, as they end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// As each ends.
    AtOnce,
    /// Together when the run ends, unless it failed: then the failures should be the last word.
    AtTheEnd,
    Never,
}

pub(crate) struct Console {
    pub(crate) passing: Passing,
    pub(crate) colour: bool,
}

impl Console {
    /// The story to show as this scenario ends, which may be empty.
    pub(crate) fn story(&self, record: &Record) -> String {
        let mut page = Page::new(self.colour);
        if self.passing == Passing::AtOnce || record.outcome().is_failure() {
            page.story(record.scenario.story.as_deref());
            page.record(record);
        }
        page.text
    }

    /// Prints the stories that were held back. A closed stream is no error.
    pub(crate) fn finish(&self, run: &Run) -> io::Result<()> {
        let printed = match self.passing {
            Passing::AtTheEnd if run.passed() => self.print_stories(run),
            Passing::AtTheEnd => self.print_reasons_for_skips(run),
            Passing::AtOnce | Passing::Never => Ok(()),
        };
        match printed {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            printed => printed,
        }
    }

    fn print_stories(&self, run: &Run) -> io::Result<()> {
        for (story, records) in run.stories() {
            let mut page = Page::new(self.colour);
            page.story(story);
            for record in records {
                page.record(record);
            }
            io::stdout().write_all(page.text.as_bytes())?;
        }
        Ok(())
    }

    /// A line for each reason, so that the failures stay in view.
    fn print_reasons_for_skips(&self, run: &Run) -> io::Result<()> {
        let mut counts = BTreeMap::new();
        for record in &run.records {
            if let Verdict::Skipped(Some(reason)) = Verdict::of(record) {
                *counts.entry(reason).or_insert(0) += 1;
            }
        }
        let mut page = Page::new(self.colour);
        for (reason, count) in counts {
            let line = format!("{} skipped: {reason}", counted(count, "scenario"));
            page.paragraph(&line, Some(Outcome::Skipped));
        }
        io::stdout().write_all(page.text.as_bytes())
    }
}

/// Prints an error that no report will hold.
pub fn print_error(error: impl Display) {
    // There is nowhere left to say that this failed.
    let _ = io::stderr().write_all(plain(&format!("error: {error}")).as_bytes());
}

/// Prints something that fails nothing.
pub(crate) fn print_warning(warning: impl Display) {
    let _ = io::stderr().write_all(plain(&format!("warning: {warning}")).as_bytes());
}
