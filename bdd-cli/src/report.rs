//! `bdd report`: renders the journal of the latest run.

use std::path::{Path, PathBuf};

use bdd_reports::{Closing, Report, Reports, journal};
use bdd_runner::Environment;
use clap::ArgMatches;

use crate::command_line::values;
use crate::{Error, Exit, stale};

/// It passes only if the run did, and its reports were written.
pub fn report(matches: &ArgMatches, environment: Environment) -> Result<Exit, Error> {
    let folders = match matches.get_one::<String>("target-dir") {
        Some(target) => vec![Path::new(target).join("bdd")],
        None => environment.scratch_folders()?,
    };
    let scratch = folders.first().ok_or(Error::NoProject)?;

    let mut reports = Reports::default();
    environment.choose_reports(&mut reports)?;
    let chosen = [values(matches, "reports"), values(matches, "report")].concat();
    if !chosen.is_empty() {
        reports.replace(&chosen.join(","));
    }

    let run_id = matches
        .get_one::<String>("run-id")
        .cloned()
        .or(environment.parse("BDD_RUN_ID")?);
    let last_written = |folder: &&PathBuf| {
        journal::latest(folder, run_id.as_deref())?
            .metadata()
            .ok()?
            .modified()
            .ok()
    };
    let with_latest = folders
        .iter()
        .rev()
        .max_by_key(last_written)
        .unwrap_or(scratch);
    let mut report = bdd_reports::latest_run(with_latest, run_id.as_deref())?;
    if run_id.is_none() {
        report.run.faults.extend(staleness(&report, &environment));
    }
    let closing = bdd_reports::render(report, &reports, scratch, environment.colour)?;
    Ok(close(&closing, reports.uses_stdout(), &environment))
}

/// Prints the faults and the counts of a whole run.
pub fn close(closing: &Closing, stdout_is_taken: bool, environment: &Environment) -> Exit {
    closing.print_faults(environment.colour);
    closing.print(environment.colour, stdout_is_taken);
    if closing.passed {
        Exit::Passed
    } else {
        Exit::Failed
    }
}

/// If the build failed, no test has started, and the latest journal is that of the run before.
fn staleness(report: &Report, environment: &Environment) -> Option<String> {
    let workspace = environment.workspace()?;
    let changed = stale::changed_after(workspace, report.finished)?;
    Some(format!(
        "these results are stale: `{}` has changed since their run\nhelp: run the tests again, and see that they build",
        changed
            .strip_prefix(workspace)
            .unwrap_or(&changed)
            .display()
    ))
}
