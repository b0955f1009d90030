//! Runs tests of the current binary in a child process, to observe what a user would: the status and the output.
//!
//! A scenario that must fail is marked `#[ignore = "fixture"]`, so that only such a child runs it.

#![allow(dead_code, reason = "each test binary uses a part of this module")]

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fmt, fs};

/// Runs the one test with this full name, ignored or not.
pub fn run(name: &str) -> Run {
    Launch::exact(&[name]).run()
}

/// An empty folder in the target directory. It stays until the next run, so each test needs a `name` of its own.
pub fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).expect("the last run's folder can be removed");
    }
    fs::create_dir_all(&folder).expect("the folder can be made");
    folder
}

/// An empty folder that no other test has. The caller removes it.
pub fn unique_folder() -> PathBuf {
    folder(&unique_name())
}

fn unique_name() -> String {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    format!(
        "test-{}-{}",
        process::id(),
        COUNT.fetch_add(1, Ordering::Relaxed)
    )
}

/// Writes a file, and makes the folders above it.
pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().expect("the file is in a folder"))
        .expect("the folder can be made");
    fs::write(path, text).expect("the file can be written");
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
        const SETTINGS: [&str; 7] = [
            "BDD_",
            "NEXTEST",
            "RUST_TEST_",
            "RUST_BACKTRACE",
            "RUST_LIB_BACKTRACE",
            "NO_COLOR",
            "CLICOLOR",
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

/// A finished run. Its assertions chain, and print the whole output when they fail.
pub struct Run {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Standard output, then standard error.
    pub fn output(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    /// Asserts success, and that a test ran: libtest also succeeds when a misspelt name selects nothing.
    #[track_caller]
    pub fn passes(&self) -> &Self {
        assert!(self.status.success(), "the run should pass\n{self}");
        self.lacks("test result: ok. 0 passed")
    }

    /// Asserts that a test failed, as opposed to the process crashing.
    #[track_caller]
    pub fn fails(&self) -> &Self {
        assert!(!self.status.success(), "the run should fail\n{self}");
        self.shows("test result: FAILED")
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        assert!(
            self.output().contains(text),
            "the output should hold {text:?}\n{self}"
        );
        self
    }

    #[track_caller]
    pub fn shows_once(&self, text: &str) -> &Self {
        assert_eq!(
            self.output().matches(text).count(),
            1,
            "the output should hold {text:?} once\n{self}"
        );
        self
    }

    #[track_caller]
    pub fn shows_in_order(&self, texts: &[&str]) -> &Self {
        let output = self.output();
        let mut rest = output.as_str();
        for text in texts {
            let Some((_, after)) = rest.split_once(text) else {
                panic!("{text:?} is missing or out of order in {texts:?}\n{self}");
            };
            rest = after;
        }
        self
    }

    #[track_caller]
    pub fn lacks(&self, text: &str) -> &Self {
        assert!(
            !self.output().contains(text),
            "the output should not hold {text:?}\n{self}"
        );
        self
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "--- {}\n--- stdout\n{}\n--- stderr\n{}",
            self.status, self.stdout, self.stderr
        )
    }
}
