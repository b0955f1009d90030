//! How commands run and how their output is compared.

use std::path::PathBuf;
use std::time::Duration;

/// How commands run and how their output is compared. Most fields have a flag of the same name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Letter case does not count in comparisons.
    pub ignore_case: bool,
    /// Spaces and tabs do not count, so `a b` equals `ab`.
    pub ignore_whitespace: bool,
    /// Blank lines do not count.
    pub ignore_blank_lines: bool,
    /// Steps are read as the bbt tool reads them: unknown words, and lines that continue a bullet, are passed over.
    /// It turns on the three fields above.
    pub bbt: bool,
    /// A block that differs from what it should equal is rewritten in its document.
    pub update: bool,
    /// Scenarios run in this folder and in order, and not each in a temporary one.
    pub exec_dir: Option<PathBuf>,
    /// Steps may remove and overwrite what was there before them, without asking.
    pub yes: bool,
    /// What steps made is removed, also after a failure.
    pub cleanup: bool,
    /// The time allowed for each command.
    pub timeout: Duration,
    /// Where a program or an expected file is looked for if the scenario's folder lacks it.
    pub start: PathBuf,
    /// Programs that commands may call by a name. Under `bdd::main!` it starts with the package's binaries.
    pub programs: Vec<(String, PathBuf)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ignore_case: false,
            ignore_whitespace: false,
            ignore_blank_lines: false,
            bbt: false,
            update: false,
            exec_dir: None,
            yes: false,
            cleanup: false,
            timeout: Duration::from_secs(60),
            start: std::env::current_dir().unwrap_or_default(),
            programs: Vec::new(),
        }
    }
}

impl Settings {
    /// Ignores letter case, white space and blank lines, as `--human-match` does.
    pub fn match_as_humans(&mut self) {
        self.ignore_case = true;
        self.ignore_whitespace = true;
        self.ignore_blank_lines = true;
    }
}

/// What the runner knows of the project under test.
#[derive(Debug, Default)]
pub struct Project {
    /// What the paths of documents start from.
    pub documents: PathBuf,
    /// Where Cargo puts the binaries of this profile. A program that lies there and is not in
    /// [`Settings::programs`] is stale, and is refused.
    pub binaries: Option<PathBuf>,
}
