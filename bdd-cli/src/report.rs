//! `bdd report`: renders the journal of the latest run.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::Command;

use bdd_documents::Describe;
use bdd_reports::{Reports, variable};
use serde_json::Value;

pub const USAGE: &str = "usage: bdd report [--report NAME[:PATH]].. [--run-id ID] [--target-dir DIR]";

/// Returns whether the run passed and its reports were written.
pub fn run(arguments: &[String]) -> Result<bool, String> {
    let (mut chosen, mut run_id, mut target) = (Vec::new(), variable("BDD_RUN_ID")?, None);
    let mut arguments = arguments.iter().cloned();
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or_else(|| format!("`{argument}` needs a value\n{USAGE}"));
        match argument.as_str() {
            "--report" => chosen.push(value()?),
            "--run-id" => run_id = Some(value()?),
            "--target-dir" => target = Some(PathBuf::from(value()?)),
            _ if argument.starts_with('-') => return Err(format!("there is no option `{argument}`\n{USAGE}")),
            _ => chosen.push(argument),
        }
    }
    let mut reports = Reports::default();
    reports.describe_with(&Describe);
    reports.read_environment()?;
    if !chosen.is_empty() {
        reports.replace(&chosen.join(","));
    }
    let scratch = target.map_or_else(target_directory, Ok)?.join("bdd");
    let colour = io::stdout().is_terminal() && variable("NO_COLOR")?.is_none();
    let closing = bdd_reports::render_latest(&reports, &scratch, run_id.as_deref(), colour)?;
    closing.print_faults(colour);
    closing.print(colour, reports.uses_stdout());
    Ok(closing.passed)
}

/// Only Cargo knows all of the settings that move it.
fn target_directory() -> Result<PathBuf, String> {
    let help = "help: run this in the project, or give `--target-dir`";
    let output = Command::new(variable("CARGO")?.as_deref().unwrap_or("cargo"))
        .args(["metadata", "--no-deps", "--offline", "--format-version", "1"])
        .output()
        .map_err(|error| format!("could not run Cargo: {error}\n{help}"))?;
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    let said = || String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("error: ").to_owned();
    metadata["target_directory"].as_str().map(PathBuf::from).ok_or_else(|| format!("{}\n{help}", said()))
}
