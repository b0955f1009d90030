//! The last words of a run: its faults, and the line with its counts.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use bdd_runtime::console::Page;
use bdd_runtime::{Counts, Outcome, Run};

/// How a run ended. It displays as the closing line.
pub struct Closing {
    pub run: Run,
    pub counts: Counts,
    pub passed: bool,
    /// Where the HTML report is.
    pub page: Option<PathBuf>,
    /// A report on standard output has ended with the counts.
    pub(crate) told: bool,
}

impl fmt::Display for Closing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.told {
            return self
                .page
                .iter()
                .try_for_each(|page| write!(f, "Report: {}", page.display()));
        }
        write!(f, "{}", self.counts)?;
        if !self.passed
            && !self
                .run
                .records
                .iter()
                .any(|record| record.outcome().is_failure())
        {
            f.write_str(", but the run failed")?;
        }
        self.page
            .iter()
            .try_for_each(|page| write!(f, ". Report: {}", page.display()))
    }
}

impl Closing {
    /// Prints what failed the run apart from its scenarios, to standard error.
    pub fn print_faults(&self, colour: bool) {
        let mut faults = Page::new(colour);
        faults.faults(&self.run);
        let _ = io::stderr().write_all(faults.text.as_bytes());
    }

    /// Prints the closing line. A closed stream does not change the verdict.
    pub fn print(&self, colour: bool, to_stderr: bool) {
        if self.told && self.page.is_none() {
            return;
        }
        let mut page = Page::new(colour);
        page.paragraph(
            &self.to_string(),
            Some(if self.passed {
                Outcome::Passed
            } else {
                Outcome::Failed
            }),
        );
        let line = page.text.as_bytes();
        let _ = if to_stderr {
            io::stderr().write_all(line)
        } else {
            io::stdout().write_all(line)
        };
    }
}
