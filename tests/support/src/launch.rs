//! Runs tests of the current binary in a child process, to observe what a user would: the status and the output.
//!
//! A scenario that must fail is marked `#[ignore = "fixture"]`, so that only such a child runs it.

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use crate::Run;
use crate::files::unique_name;

/// Runs the one test with this full name, ignored or not.
pub fn run(name: &str) -> Run {
    Launch::exact(&[name]).run()
}

/// A run of the current test binary that has not started yet.
pub struct Launch(Command);

impl Launch {
    /// A run of its own, which writes no report and inherits no setting that changes the output.
    pub fn new() -> Self {
        Self::of(env::current_exe().expect("the test binary has a path"))
    }

    /// The same for another program.
    pub fn of(program: impl AsRef<OsStr>) -> Self {
        const SETTINGS: [&str; 8] = [
            "BDD_",
            "NEXTEST",
            "RUST_TEST_",
            "RUST_BACKTRACE",
            "RUST_LIB_BACKTRACE",
            "NO_COLOR",
            "CLICOLOR",
            "RUST_LOG",
        ];

        let mut command = Command::new(program);
        for (name, _) in env::vars_os() {
            if SETTINGS
                .iter()
                .any(|prefix| name.to_string_lossy().starts_with(prefix))
            {
                command.env_remove(name);
            }
        }
        command
            .env("BDD_RUN_ID", unique_name())
            .env("BDD_REPORT", "none");
        Self(command)
    }

    /// A run of the tests with these full names, ignored or not.
    pub fn exact(names: &[&str]) -> Self {
        Self::new()
            .args(&["--include-ignored", "--exact"])
            .args(names)
    }

    pub fn args(mut self, args: &[&str]) -> Self {
        self.0.args(args);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.env(name, value);
        self
    }

    pub fn current_dir(mut self, folder: &Path) -> Self {
        self.0.current_dir(folder);
        self
    }

    pub fn env_remove(mut self, name: &str) -> Self {
        self.0.env_remove(name);
        self
    }

    pub fn run(mut self) -> Run {
        let output = self.0.output().expect("the test binary starts");
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Run {
            status: output.status,
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Default for Launch {
    fn default() -> Self {
        Self::new()
    }
}
