//! `bdd::main!`, as Cargo, nextest and a user drive it.

mod composing;
mod discovery;
mod each;
mod faults;
mod harness;
mod project;
mod reports;
mod running;
mod selection;
mod structure;
mod waiting;

use support::{Launch, Run};

use self::project::Project;

impl Project {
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
