//! What a process knows of how it was started. It is read once, and passed down.

mod folders;
mod parent;

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::SystemTime;
use std::{env, process};

use bdd_reports::{Process, Reports, RunId};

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
    /// The folder for journals and the usual report: `bdd` in Cargo's target directory.
    pub scratch: Option<PathBuf>,
    /// Whether standard output should have colour, unless the command line says.
    pub colour: bool,
    variables: Vec<(OsString, OsString)>,
}

impl Environment {
    fn read() -> Self {
        let mut environment = Self {
            arguments: env::args_os().skip(1).collect(),
            binary: env::current_exe().unwrap_or_default(),
            working_folder: env::current_dir().unwrap_or_default(),
            package: None,
            scratch: None,
            colour: false,
            variables: env::vars_os().collect(),
        };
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
        environment.scratch =
            folders::target_of_binary(&environment.binary).map(|target| target.join("bdd"));
        environment
    }

    /// That of the `bdd` command, which has no [`scratch`](Self::scratch) folder until it looks for one.
    pub fn of_command() -> Self {
        let mut environment = Self::read();
        // A run that a test of nextest's starts is a whole run, and no part of that test's.
        environment
            .variables
            .retain(|(name, _)| name != "NEXTEST_RUN_ID");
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

    /// Lets `BDD_REPORT` and `BDD_REPORT_OPTIONS` replace what has been chosen.
    pub fn choose_reports(&self, reports: &mut Reports) -> Result<(), Error> {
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

    /// The value in `--name value` or `--name=value`, on a command line that libtest has checked.
    pub(crate) fn flag_value(&self, name: &str) -> Option<&str> {
        let mut words = self.arguments.iter().filter_map(|word| word.to_str());
        let rest = words.find_map(|word| word.strip_prefix(name))?;
        rest.strip_prefix('=').or_else(|| words.next())
    }

    pub(crate) fn is_dumb_terminal(&self) -> bool {
        self.variable("TERM").is_some_and(|name| name == "dumb")
    }

    /// Whether this process runs one test for nextest, or lists the tests for it.
    pub(crate) fn is_under_nextest(&self) -> bool {
        self.variable("NEXTEST_RUN_ID").is_some()
    }

    /// Whether rustdoc built this binary, which it does in a temporary folder with a known prefix.
    pub(crate) fn is_doctest(&self) -> bool {
        self.binary
            .iter()
            .any(|folder| folder.to_string_lossy().starts_with("rustdoctest"))
    }

    /// Describes this process to the reports.
    pub(crate) fn process(&self) -> Process {
        let program = self.binary.file_name().unwrap_or_default();
        let mut command = vec![program.to_string_lossy()];
        command.extend(self.arguments.iter().map(|word| word.to_string_lossy()));
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let attempt = self.parse("NEXTEST_ATTEMPT").ok().flatten().unwrap_or(1);
        Process {
            run: self.run_id(),
            id: format!("{}-{}", process::id(), now.as_nanos()),
            command: command.join(" "),
            binary: self.binary.clone(),
            nextest_attempt: self.is_under_nextest().then_some(attempt),
            scratch: self.scratch.clone(),
            cargo_is_alive: parent::cargo_is_alive,
        }
    }

    /// Cargo gives no run id, so its process stands in for one.
    fn run_id(&self) -> RunId {
        if let Some(id) = self
            .variable("BDD_RUN_ID")
            .or(self.variable("NEXTEST_RUN_ID"))
        {
            return RunId::Given(id.to_string_lossy().into_owned());
        }
        self.variable("CARGO")
            .and_then(|_| parent::cargo())
            .map_or(RunId::Alone, RunId::Cargo)
    }
}
