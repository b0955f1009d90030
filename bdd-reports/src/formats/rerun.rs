//! `rerun`: the arguments that select the scenarios that failed or that a stopped run left out, one a line.

use std::io::{self, Write};

use bdd_runtime::Problem;
use bdd_runtime::console::Page;

use crate::Report;

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut page = Page::new(false);
    for (_, records) in report.run.stories() {
        for record in records {
            let name = &record.scenario.name;
            let place = &record.scenario.place;
            if !record.outcome().is_failure()
                && record
                    .problem()
                    .is_none_or(|it| it.message != Problem::STOPPED)
            {
                continue;
            }
            // A place would select all copies of its scenario.
            if place.file.ends_with(".rs") || record.scenario.copy_name().is_some() {
                page.paragraph(name, None);
            } else {
                page.paragraph(&format!("{}:{}", place.file, place.line), None);
            }
        }
    }
    out.write_all(page.text.as_bytes())
}
