//! `pretty`, `progress` and `summary`: text for a terminal or a log.

use std::io::{self, Write};

use bdd_runtime::console::Page;
use bdd_runtime::{Outcome, Record};

use crate::Report;

const MARKS_A_LINE: usize = 80;

/// Every story, in full.
pub(crate) fn pretty(report: &Report, colour: bool, out: &mut dyn Write) -> io::Result<()> {
    let mut page = Page::new(colour);
    page.stories(&report.run);
    close(page, report, out)
}

/// A mark for each scenario, then the summary.
pub(crate) fn progress(report: &Report, colour: bool, out: &mut dyn Write) -> io::Result<()> {
    for line in report.run.records.chunks(MARKS_A_LINE) {
        let mut marks = String::new();
        for record in line {
            marks.push(match record.outcome() {
                Outcome::Passed if record.is_flaky() => '~',
                Outcome::Passed => '.',
                Outcome::Skipped => '-',
                Outcome::Pending => 'P',
                Outcome::Undefined => 'U',
                Outcome::Ambiguous => 'A',
                Outcome::Failed => 'F',
            });
        }
        writeln!(out, "{marks}")?;
    }
    writeln!(out)?;
    summary(report, colour, out)
}

/// Only the scenarios that need a look.
pub(crate) fn summary(report: &Report, colour: bool, out: &mut dyn Write) -> io::Result<()> {
    let mut page = Page::new(colour);
    for (mut story, records) in report.run.stories() {
        for record in records {
            if record.outcome().is_failure() || record.is_flaky() || record.overruled.is_some() {
                page.story(story.take());
                page.record(record);
            }
        }
    }
    close(page, report, out)
}

/// Ends a page with the run's faults and counts, and writes it.
pub(super) fn close(mut page: Page, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    for absence in report.absences() {
        page.paragraph(&absence, Some(Outcome::Skipped));
    }
    for fault in report.faults() {
        page.paragraph(&format!("error: {fault}"), Some(Outcome::Failed));
    }
    let (word, outcome) = verdict(report);
    page.paragraph(&format!("{word}. {}", report.run.counts()), Some(outcome));
    out.write_all(page.text.as_bytes())
}

/// The run in a word or two. It has not passed unless some scenario has.
pub(super) fn verdict(report: &Report) -> (&'static str, Outcome) {
    if !report.unfinished.is_empty() {
        ("Unfinished", Outcome::Failed)
    } else if !report.passed() {
        ("Failed", Outcome::Failed)
    } else if report.run.counts().of(Outcome::Passed) == 0 {
        ("Nothing checked", Outcome::Skipped)
    } else {
        ("Passed", Outcome::Passed)
    }
}

/// A scenario's title, with what tells an example row from the others.
pub(super) fn title(record: &Record) -> String {
    let scenario = &record.scenario;
    let Some(example) = &scenario.example else {
        return scenario.title.clone();
    };
    let mut note = format!("example {}", example.number);
    for (name, value) in &example.values {
        note += &format!(", {name} = {value}");
    }
    scenario.title_with(&note)
}
