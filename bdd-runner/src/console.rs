//! Which stories the terminal shows, and when.

use std::fmt::Display;
use std::io::{self, Write};

use bdd_runtime::console::{Page, plain};
use bdd_runtime::{Record, Run};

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
        if self.passing != Passing::AtTheEnd || !run.passed() {
            return Ok(());
        }
        for (story, records) in run.stories() {
            let mut page = Page::new(self.colour);
            page.story(story);
            for record in records {
                page.record(record);
            }
            match io::stdout().write_all(page.text.as_bytes()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
                written => written?,
            }
        }
        Ok(())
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
