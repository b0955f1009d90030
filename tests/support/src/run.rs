//! Assertions on the status and the output of a process.

use std::fmt;
use std::process::ExitStatus;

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
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.status.code(), Some(code), "{self}");
        self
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
