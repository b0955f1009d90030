//! `bdd report`: renders the journal of the latest run, or those of several shards as one.

use std::path::{Path, PathBuf};

use bdd_reports::{Closing, Report, Reports, journal};
use bdd_runner::Environment;
use clap::ArgMatches;

use crate::command_line::values;
use crate::options::expanded;
use crate::{Error, Exit, stale};

/// It passes only if the run did, and its reports were written.
pub fn report(matches: &ArgMatches, environment: Environment) -> Result<Exit, Error> {
    let (shards, named) = shards_and_reports(expanded(values(matches, "reports"))?);
    let folders = match matches.get_one::<String>("target-dir") {
        Some(target) => vec![Path::new(target).join("bdd")],
        None => environment.scratch_folders()?,
    };
    let scratch = match folders.first() {
        Some(scratch) => scratch.clone(),
        None if shards.is_empty() => return Err(Error::NoProject),
        None => scratch_without_project(&environment),
    };

    let mut reports = Reports::default();
    environment.choose_reports(&mut reports)?;
    let chosen = [named, values(matches, "report")].concat();
    if !chosen.is_empty() {
        reports.replace(&chosen.join(","));
    }

    let run_id = matches.get_one::<String>("run-id");
    let report = if shards.is_empty() {
        latest(&folders, run_id, &environment)?
    } else {
        // `BDD_RUN_ID` is this job's own id, which need not be that of the shards.
        bdd_reports::merge(&shards, run_id.map(String::as_str))
    };
    let closing = bdd_reports::render(report, &reports, &scratch, environment.colour)?;
    Ok(close(&closing, reports.uses_stdout(), &environment))
}

/// Where a project's scratch folder would be, if this were one.
pub fn scratch_without_project(environment: &Environment) -> PathBuf {
    environment.working_folder.join("target").join("bdd")
}

/// Tells the folders among the words from the `NAME[:PATH]`s.
fn shards_and_reports(words: Vec<String>) -> (Vec<PathBuf>, Vec<String>) {
    let is_report = |word: &String| {
        let name = word.split([':', ',']).next().unwrap_or_default().trim();
        let is_known = bdd_reports::built_in_names()
            .chain(["none", ""])
            .any(|known| known.eq_ignore_ascii_case(name));
        if is_known {
            return !bdd_reports::is_shard(Path::new(word));
        }
        // A single letter is a drive, and what has a slash is a path.
        let is_misspelt = word.contains(':') && name.len() > 1 && !name.contains(['/', '\\']);
        is_misspelt && !Path::new(word).exists()
    };
    let (reports, shards): (Vec<_>, Vec<_>) = words.into_iter().partition(is_report);
    // Unless something else is a folder, a bare word is a misspelt report and not a missing shard.
    let is_bare =
        |word: &String| word.chars().all(char::is_alphabetic) && !Path::new(word).exists();
    if shards.iter().all(is_bare) {
        return (Vec::new(), [reports, shards].concat());
    }
    (shards.into_iter().map(PathBuf::from).collect(), reports)
}

/// The run with the id, or else the latest in a project's scratch `folders`, of which there is at least one.
fn latest(
    folders: &[PathBuf],
    run_id: Option<&String>,
    environment: &Environment,
) -> Result<Report, Error> {
    let run_id = run_id.cloned().or(environment.parse("BDD_RUN_ID")?);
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
        .ok_or(Error::NoProject)?;
    let mut report = bdd_reports::latest_run(with_latest, run_id.as_deref())?;
    if run_id.is_none() {
        report.run.faults.extend(staleness(&report, environment));
    }
    Ok(report)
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
