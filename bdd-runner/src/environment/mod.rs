//! What a process knows of how it was started. It is read once, and passed down.

mod folders;
mod membership;
mod starter;

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use bdd_reports::Reports;

pub use self::folders::{LIBRARY_PATH, cargo_directories, is_profile_folder};
pub(crate) use self::membership::PARENT_BINARY;
use self::starter::Ancestry;
pub use self::starter::is_test_binary;
use crate::Error;

/// The surroundings of a process: its command line, Cargo, nextest, the target folder and the terminal.
#[derive(Clone, Debug)]
pub struct Environment {
    /// The words after the program's name.
    pub arguments: Vec<OsString>,
    pub binary: PathBuf,
    pub working_folder: PathBuf,
    /// The folder of the package under test.
    pub package: Option<PathBuf>,
    /// What the places of documents start from: the workspace of the package, or else the working folder.
    pub root: PathBuf,
    /// The folder that Cargo puts the binaries of this profile in.
    pub binaries: Option<PathBuf>,
    /// The folder for journals and the usual report: `bdd` in Cargo's target directory.
    pub scratch: Option<PathBuf>,
    /// Whether standard output should have colour, unless the command line says.
    pub colour: bool,
    variables: Vec<(OsString, OsString)>,
    ancestry: Ancestry,
}

impl Environment {
    fn read() -> Self {
        let binary = env::current_exe().unwrap_or_default();
        let working_folder = env::current_dir().unwrap_or_default();
        let mut environment = Self {
            arguments: env::args_os().skip(1).collect(),
            ancestry: Ancestry::of(&binary),
            binary,
            root: working_folder.clone(),
            working_folder,
            binaries: None,
            package: None,
            scratch: None,
            colour: false,
            variables: env::vars_os().collect(),
        };
        environment.find_run();
        environment.colour = io::stdout().is_terminal()
            && environment.variable("NO_COLOR").is_none()
            && !environment.is_dumb_terminal();
        environment
    }

    /// That of a test binary.
    pub fn of_test() -> Self {
        let mut environment = Self::read();
        environment.package = environment
            .variable("CARGO_MANIFEST_DIR")
            .map(PathBuf::from);
        if let Some(built) = environment.built() {
            environment.scratch = Some(built.target.join("bdd"));
            environment.binaries = Some(built.binaries);
        }
        environment.scratch = environment.scratch_of_owner().or(environment.scratch);
        environment
    }

    /// That of the `bdd` command, which has no [`scratch`](Self::scratch) folder until it looks for one.
    pub fn of_command() -> Self {
        let mut environment = Self::read();
        // A run that a test of nextest's starts is a whole run, and no part of that test's.
        environment.forget("NEXTEST_RUN_ID");
        environment
    }

    /// An environment variable, unless it is unset or empty.
    pub fn variable(&self, name: &str) -> Option<&OsStr> {
        // Windows ignores the case of names.
        let is_it =
            |known: &OsStr| known == name || (cfg!(windows) && known.eq_ignore_ascii_case(name));
        let (_, value) = self.variables.iter().find(|(known, _)| is_it(known))?;
        Some(value.as_os_str()).filter(|value| !value.is_empty())
    }

    fn text(&self, name: &str) -> Option<&str> {
        self.variable(name)?.to_str()
    }

    fn forget(&mut self, name: &str) {
        self.variables.retain(|(known, _)| known != name);
    }

    /// The value of an environment variable, unless it is unset or empty.
    pub fn parse<T>(&self, name: &'static str) -> Result<Option<T>, Error>
    where
        T: FromStr<Err: Into<bdd_runtime::Error>>,
    {
        let Some(value) = self.variable(name) else {
            return Ok(None);
        };
        let parsed = match value.to_str() {
            Some(text) => text.parse().map_err(Into::into),
            None => Err("the value is not valid Unicode".into()),
        };
        parsed
            .map(Some)
            .map_err(|cause| Error::Variable { name, cause })
    }

    /// Fits `reports` to this process, and lets `BDD_REPORT` and `BDD_REPORT_OPTIONS` replace what has been chosen.
    pub fn choose_reports(&self, reports: &mut Reports) -> Result<(), Error> {
        reports.start_paths_at(&self.working_folder);
        if let Some(project) = self.variable("CI_PROJECT_DIR") {
            reports.name_files_from(Path::new(project));
        }
        // Also under libtest: the last binary of a run writes the reports for all.
        #[cfg(feature = "documents")]
        reports.describe_with(&bdd_documents::Describe);
        if let Some(list) = self.parse::<String>("BDD_REPORT")? {
            reports.replace(&list);
        }
        let name = "BDD_REPORT_OPTIONS";
        if let Some(json) = self.parse::<String>(name)? {
            reports
                .read_options(&json)
                .map_err(|cause| Error::Variable {
                    name,
                    cause: cause.into(),
                })?;
        }
        Ok(())
    }

    pub(crate) fn has_flag(&self, name: &str) -> bool {
        self.arguments.iter().any(|argument| argument == name)
    }

    /// The value in `--name value` or `--name=value`, before any `--`, on a command line that another program checks.
    pub fn flag_value(&self, name: &str) -> Option<&str> {
        let mut words = self
            .arguments
            .iter()
            .filter_map(|word| word.to_str())
            .take_while(|&word| word != "--");
        let rest = words.find_map(|word| {
            word.strip_prefix(name)
                .filter(|rest| rest.is_empty() || rest.starts_with('='))
        })?;
        rest.strip_prefix('=').or_else(|| words.next())
    }

    pub(crate) fn is_dumb_terminal(&self) -> bool {
        self.variable("TERM").is_some_and(|name| name == "dumb")
    }

    /// Whether this process runs one test for nextest, or lists the tests for it.
    pub(crate) fn is_under_nextest(&self) -> bool {
        self.variable("NEXTEST_RUN_ID").is_some()
    }

    /// Whether this process must leave the reports alone: those of the test that started it again, or, in a
    /// doctest, those of the tests. rustdoc builds each doctest in a temporary folder with a known prefix.
    pub(crate) fn is_no_part_of_a_run(&self) -> bool {
        self.is_respawned()
            || self
                .binary
                .iter()
                .any(|folder| folder.to_string_lossy().starts_with("rustdoctest"))
    }
}
