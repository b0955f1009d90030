//! Writes the reports of a run that other processes made.

use std::path::Path;

use crate::journal::{self, read_file};
use crate::selection::{Choice, ends_with_counts};
use crate::{Closing, Error, Report, Reports};

pub(crate) const USUAL_REPORT: &str = "report.html";

/// The run with this id, or without one, the run that wrote last.
pub fn latest_run(scratch: &Path, run_id: Option<&str>) -> Result<Report, Error> {
    match journal::latest(scratch, run_id) {
        Some(path) => read_file(&path),
        None => Err(Error::NoRun {
            scratch: scratch.to_owned(),
            id: run_id.map(str::to_owned),
        }),
    }
}

/// Writes the reports of a whole run. It fails only if the choice of reports is wrong.
pub fn render(
    mut report: Report,
    reports: &Reports,
    scratch: &Path,
    colour: bool,
) -> Result<Closing, Error> {
    if report.passed() && report.run.records.is_empty() {
        report
            .run
            .fail("no scenario ran\nhelp: check the filters and the tags");
    }
    let (mut choices, usual) = reports.choices()?;
    let mut page = usual.then(|| scratch.join(USUAL_REPORT));
    choices.extend(page.clone().map(|path| Choice {
        name: "html".to_owned(),
        path: Some(path),
    }));
    for choice in &choices {
        if let Err(error) = reports.write(choice, &report, colour) {
            report.run.fail(error);
            page.take_if(|page| Some(&*page) == choice.path.as_ref());
        }
    }
    Ok(Closing::of(report, page, ends_with_counts(&choices)))
}
