//! How commands run and how their output is compared.

use std::path::PathBuf;
use std::time::Duration;

use bdd_documents::runner::flags::{Flag, Table, set};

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
    /// What the paths of documents start from.
    #[doc(hidden)]
    pub documents: PathBuf,
    /// Programs that commands may call by a name. Under `bdd::main!` it starts with the package's binaries.
    pub programs: Vec<(String, PathBuf)>,
    /// Whether `programs` has all that Cargo built for this test.
    pub(crate) lists_built: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ignore_case: false,
            ignore_whitespace: false,
            ignore_blank_lines: false,
            update: false,
            exec_dir: None,
            yes: false,
            cleanup: false,
            timeout: Duration::from_secs(60),
            start: std::env::current_dir().unwrap_or_default(),
            documents: PathBuf::new(),
            programs: Vec::new(),
            lists_built: false,
        }
    }
}

impl Settings {
    #[doc(hidden)]
    pub const FLAGS: Table<Self> = Table {
        title: "Options of commands",
        rows: &[
            (
                Flag::new(
                    &["--ignore-case"],
                    "",
                    "Compare without regard to letter case",
                ),
                |it, _| set(&mut it.ignore_case, true),
            ),
            (
                Flag::new(
                    &["--ignore-whitespace"],
                    "",
                    "Compare without spaces and tabs",
                ),
                |it, _| set(&mut it.ignore_whitespace, true),
            ),
            (
                Flag::new(&["--ignore-blank-lines"], "", "Compare without blank lines"),
                |it, _| set(&mut it.ignore_blank_lines, true),
            ),
            (
                Flag::new(
                    &["--human-match"],
                    "",
                    "All three of the above, as bbt compares",
                ),
                |it, _| {
                    (it.ignore_case, it.ignore_whitespace, it.ignore_blank_lines) =
                        (true, true, true);
                    Ok(())
                },
            ),
            (
                Flag::new(
                    &["--update"],
                    "",
                    "Rewrite each expected block that differs",
                ),
                |it, _| set(&mut it.update, true),
            ),
            (
                Flag::new(
                    &["--exec-dir"],
                    "DIR",
                    "Run in this folder, one scenario after another",
                ),
                |it, folder| {
                    if folder.is_empty() {
                        return Err("name a folder, such as `.`".to_owned());
                    }
                    set(&mut it.exec_dir, Some(folder.into()))
                },
            ),
            (
                Flag::new(
                    &["-y", "--yes"],
                    "",
                    "Let steps remove and overwrite existing files",
                ),
                |it, _| set(&mut it.yes, true),
            ),
            (
                Flag::new(
                    &["--cleanup"],
                    "",
                    "Remove what steps made, also after a failure",
                ),
                |it, _| set(&mut it.cleanup, true),
            ),
            (
                Flag::new(
                    &["--timeout"],
                    "TIME",
                    "End a command after this long; 60s by default",
                ),
                Self::set_timeout,
            ),
        ],
    };

    /// A bare number is seconds.
    fn set_timeout(&mut self, time: &str) -> Result<(), String> {
        let seconds = time
            .parse()
            .ok()
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let limit = seconds
            .or_else(|| bdd_syntax::duration::parse(time).ok())
            .filter(|limit| !limit.is_zero());
        set(
            &mut self.timeout,
            limit.ok_or("give a time above zero in `ms`, `s`, `m` or `h`, as in `5s`")?,
        )
    }
}
