//! How the steps of documents find their definitions, and what is said when they do not.

mod arguments;
mod compiling;
mod expressions;
mod mistakes;
mod odd_values;

use std::fs;

use support::{Launch, Run};

/// Runs the fixture on one document.
fn document(name: &str, text: &str, arguments: &[&str]) -> Run {
    let folder = support::unique_folder();
    support::write(&folder.join("features").join(name), text);
    let launch =
        Launch::of(env!("CARGO_BIN_EXE_matching-fixture")).env("CARGO_MANIFEST_DIR", &folder);
    let run = launch.args(&["--nocapture"]).args(arguments).run();
    fs::remove_dir_all(folder).expect("the folder can be removed");
    run
}

fn scenario_with(steps: &str, arguments: &[&str]) -> Run {
    document(
        "a.feature",
        &format!("Feature: F\nScenario: S\n{steps}\n"),
        &[&["--skip", "from_code"], arguments].concat(),
    )
}

fn scenario(steps: &str) -> Run {
    scenario_with(steps, &[])
}
