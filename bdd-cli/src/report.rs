//! `bdd report`: renders the journal of the latest run.

use std::path::PathBuf;

use bdd::__private::{read_report_variables, variable, wants_colour};
use bdd_documents::Describe;
use bdd_documents::runner::flags::{Arguments, Flag, Group, Table, add, set};
use bdd_reports::{Closing, Report, Reports};

use crate::{Error, Exit, cargo, commands, stale};

#[derive(Default)]
struct Request {
    reports: Vec<String>,
    run_id: Option<String>,
    scratch: Option<PathBuf>,
}

const FLAGS: Table<Request> = Table {
    title: "Options",
    rows: &[
        (
            Flag::new(
                &["--report"],
                "NAME[:PATH]",
                "Write this report; may be repeated",
            ),
            |it, list| add(&mut it.reports, list),
        ),
        (
            Flag::new(
                &["--run-id"],
                "ID",
                "Take the run with this `BDD_RUN_ID`, not the latest",
            ),
            |it, id| set(&mut it.run_id, Some(id.to_owned())),
        ),
        (
            Flag::new(
                &["--target-dir"],
                "DIR",
                "Cargo's target directory, from outside the project",
            ),
            |it, target| set(&mut it.scratch, Some(PathBuf::from(target).join("bdd"))),
        ),
    ],
};

pub fn groups() -> Vec<Group> {
    let mut group = FLAGS.group();
    group.flags.push(&commands::HELP);
    vec![group]
}

/// It passes only if the run did, and its reports were written.
pub fn obey(arguments: &Arguments) -> Result<Exit, Error> {
    let mut request = Request {
        reports: arguments.free.clone(),
        ..Request::default()
    };
    FLAGS.apply(arguments, &mut request)?;
    if request.scratch.is_none() {
        request.scratch = cargo::scratch_folder()?;
    }
    let Request {
        reports,
        run_id,
        scratch,
    } = request;
    let closing =
        render(&reports, run_id, scratch.ok_or(Error::NoProject)?).map_err(Error::Configuration)?;
    Ok(if closing.passed {
        Exit::Passed
    } else {
        Exit::Failed
    })
}

fn render(chosen: &[String], run_id: Option<String>, scratch: PathBuf) -> Result<Closing, String> {
    let mut reports = Reports::default();
    reports.describe_with(&Describe);
    read_report_variables(&mut reports)?;
    if !chosen.is_empty() {
        reports.replace(&chosen.join(","));
    }
    let (run_id, colour) = (run_id.or(variable("BDD_RUN_ID")?), wants_colour());
    let mut report =
        bdd_reports::latest_run(&scratch, run_id.as_deref()).map_err(|error| error.to_string())?;
    if run_id.is_none() {
        report.run.faults.extend(staleness(&report));
    }
    let closing = bdd_reports::render(report, &reports, &scratch, colour)
        .map_err(|error| error.to_string())?;
    closing.print_faults(colour);
    closing.print(colour, reports.uses_stdout());
    Ok(closing)
}

/// If the build failed, no test has started, and the latest journal is that of the run before.
fn staleness(report: &Report) -> Option<String> {
    let workspace = cargo::workspace()?;
    let changed = stale::changed_after(&workspace, report.finished)?;
    Some(format!(
        "these results are stale: `{}` has changed since their run\nhelp: run the tests again, and see that they build",
        changed
            .strip_prefix(&workspace)
            .unwrap_or(&changed)
            .display()
    ))
}
