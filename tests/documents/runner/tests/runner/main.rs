//! `bdd::main!`, as Cargo, nextest and a user drive it.

mod composing;
mod discovery;
mod each;
mod faults;
mod harness;
mod reports;
mod running;
mod selection;
mod waiting;

use std::fs;
use std::path::PathBuf;

use support::{Launch, Run};

/// A package folder with documents, removed when dropped.
struct Project(PathBuf);

impl Project {
    fn empty() -> Self {
        Self(support::unique_folder())
    }

    /// With `features/a.feature`, whose scenarios are each given as tags, a title and the last step.
    fn of(scenarios: &[(&str, &str, &str)]) -> Self {
        let scenario = |(tags, title, last): &(_, _, _)| {
            format!("{tags}\nScenario: {title}\nGiven a start\nThen {last}\n")
        };
        Self::empty().file(
            "features/a.feature",
            &format!(
                "Feature: A\n{}",
                scenarios.iter().map(scenario).collect::<String>()
            ),
        )
    }

    fn file(self, path: &str, text: &str) -> Self {
        support::write(&self.0.join(path), text);
        self
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).expect("the file was written")
    }

    /// With the scenarios in code. Spaces separate the arguments.
    fn whole(&self, arguments: &str) -> Launch {
        let launch =
            Launch::of(env!("CARGO_BIN_EXE_runner-fixture")).env("CARGO_MANIFEST_DIR", &self.0);
        launch
            .current_dir(&self.0)
            .args(&arguments.split_whitespace().collect::<Vec<_>>())
    }

    fn launch(&self, arguments: &str) -> Launch {
        self.whole(&format!("--skip code:: {arguments}"))
    }

    fn run(&self, arguments: &str) -> Run {
        self.launch(arguments).run()
    }

    /// The names that these arguments select, less the path of `features/a.feature`.
    #[track_caller]
    fn names(&self, arguments: &str) -> Vec<String> {
        listed(&self.run(&format!("--list --format terse {arguments}")))
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// The names that a run with `--list` printed, less the path of `features/a.feature`.
#[track_caller]
fn listed(run: &Run) -> Vec<String> {
    let name = |line: &str| {
        line.strip_suffix(": test")
            .expect("only names are listed")
            .replace("features/a.feature::", "")
    };
    run.exits(0).stdout.lines().map(name).collect()
}

const THREE: [(&str, &str, &str); 3] = [
    ("@fast", "One", "it holds"),
    ("", "Two", "it holds"),
    ("@fast @gpu", "Three", "it holds"),
];
