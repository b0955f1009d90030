//! What a run prints last: its faults, and the line with its counts.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use bdd_runtime::console::Page;
use bdd_runtime::{Counts, Outcome, Record, Run};

use crate::Report;

/// How a run ended. It displays as the closing line.
pub struct Closing {
    pub run: Run,
    pub counts: Counts,
    pub passed: bool,
    /// Where the HTML report is.
    pub page: Option<PathBuf>,
    /// How many scenarios of documents `@ignore` left out. In a plain test nothing else would tell.
    ignored: usize,
    /// A report on standard output has already shown the counts.
    counts_shown: bool,
}

impl fmt::Display for Closing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.counts_shown {
            write!(f, "{}", self.counts)?;
            if self.ignored > 0 {
                write!(f, "; {} left out by `@ignore`", self.ignored)?;
            }
            let mut outcomes = self.run.records.iter().map(Record::outcome);
            if !self.passed && !outcomes.any(Outcome::is_failure) {
                f.write_str(", but the run failed")?;
            }
        }
        match &self.page {
            Some(page) if self.counts_shown => write!(f, "Report: {}", page.display()),
            Some(page) => write!(f, ". Report: {}", page.display()),
            None => Ok(()),
        }
    }
}

impl Closing {
    /// `counts_on_stdout` says that a report which ends with the counts went to standard output.
    pub(crate) fn of(report: Report, page: Option<PathBuf>, counts_on_stdout: bool) -> Self {
        let passed = report.passed();
        let unfinished = report.unfinished_faults();
        let ignored = (report.absent.ignored.iter())
            .filter(|ignored| ignored.record.is_some() && !ignored.file.ends_with(".rs"))
            .count();
        let mut run = report.run;
        run.faults.extend(unfinished);
        Self {
            counts: run.counts(),
            passed,
            page,
            ignored,
            // A fault may have come after that report, so the verdict is then given again.
            counts_shown: counts_on_stdout && run.faults.is_empty(),
            run,
        }
    }

    /// Prints what failed the run apart from its scenarios, to standard error.
    pub fn print_faults(&self, colour: bool) {
        let mut faults = Page::new(colour);
        faults.faults(&self.run);
        let _ = io::stderr().write_all(faults.text.as_bytes());
    }

    /// Prints the closing line. A closed stream does not change the verdict.
    pub fn print(&self, colour: bool, to_stderr: bool) {
        if self.counts_shown && self.page.is_none() {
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
