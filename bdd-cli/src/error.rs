//! Why a command cannot do its work. Each gives the exit code 2.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use bdd_runner::{flags, print_error, suite};
use bdd_runtime::console::plain;

use crate::command_line;

pub enum Error {
    Usage(clap::Error),
    /// The environment, an option's value or the choice of reports is wrong.
    Runner(bdd_runner::Error),
    /// The same, in a run that has written its reports.
    NotStarted(&'static bdd_runner::Error),
    NoCommand {
        word: String,
        near: Option<String>,
    },
    LateCommand(String),
    NoPath,
    NoCargoCommand,
    Cargo(io::Error),
    NoProject,
    Suite(Vec<suite::Error>),
    /// Each step that is outside the grammar, with its place.
    Undefined(Vec<String>),
    AllFilteredOut(usize),
    /// The text of a `--select` that nothing holds.
    NothingHolds(String),
    /// These `@FILE` arguments list no scenario.
    NothingListed(String),
    NoExecDir(PathBuf),
    AllIgnored,
    NothingToRun,
}

impl Error {
    /// For a word that stands where a path should, and is none.
    pub fn no_command(word: &str) -> Self {
        let mut command = command_line::command();
        command.build();
        let names: Vec<_> = command
            .get_subcommands()
            .map(|command| command.get_name())
            .collect();
        if names.contains(&word) {
            return Self::LateCommand(word.to_owned());
        }
        Self::NoCommand {
            word: word.to_owned(),
            near: flags::nearest(word, &names).map(str::to_owned),
        }
    }

    pub fn print(&self) {
        match self {
            // clap writes its own heading.
            Self::Usage(_) => _ = io::stderr().write_all(plain(&self.to_string()).as_bytes()),
            Self::Suite(errors) => errors.iter().for_each(print_error),
            Self::Undefined(steps) => steps.iter().for_each(print_error),
            _ => print_error(self),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // Every other error gives its remedy after `help:`.
            Self::Usage(error) => f.write_str(&error.to_string().replace("For more information,", "help: for the options,")),
            Self::Runner(error) => error.fmt(f),
            Self::NotStarted(error) => error.fmt(f),
            Self::NoCommand { word, near } => {
                write!(f, "there is no command, file or folder `{word}`\nhelp: ")?;
                if let Some(near) = near {
                    write!(f, "did you mean `bdd {near}`? ")?;
                }
                f.write_str("`bdd --help` lists the commands")
            }
            Self::LateCommand(name) => write!(f, "`{name}` comes after an option\nhelp: start with `bdd {name}`"),
            Self::NoPath => f.write_str("no document was named\nhelp: give files or folders, as in `README.md` or `.`"),
            Self::NoCargoCommand => f.write_str("Cargo was given no command\nhelp: write `bdd cargo test` or `bdd cargo nextest run`"),
Self::Cargo(cause) => write!(f, "could not run `cargo`: {cause}\nhelp: check that it is on `PATH`"),
Self::NoProject => f.write_str(
                "there is no Cargo.toml in this folder or above it\n\
                 help: run this in the project, give `--target-dir`, or name the folders of shards",
            ),
            Self::Suite(errors) => errors.iter().try_for_each(|error| writeln!(f, "{error}")),
            Self::Undefined(steps) => f.write_str(&steps.join("\n")),
            Self::AllFilteredOut(count) => write!(
                f,
                "the filters select no scenario: {count} left out\nhelp: `bdd list` shows their files, titles and tags"
            ),
            Self::NothingHolds(text) => write!(
                f,
                "`--select {text:?}` selects no scenario\nhelp: `bdd list` shows their files, titles and tags"
            ),
            Self::NothingListed(files) => {
                write!(f, "`{files}` lists no scenario of a document\nhelp: a run without failures leaves it empty")
            }
            Self::NoExecDir(folder) => {
                write!(f, "`--exec-dir` names `{}`, which is no folder\nhelp: make it first", folder.display())
            }
            Self::AllIgnored => {
                f.write_str("every selected scenario is tagged `@ignore`\nhelp: `--include-ignored` runs them")
            }
            Self::NothingToRun => f.write_str(
                "there is no scenario to run: none is selected that has steps\n\
                 help: a step is a bullet below a `Scenario` heading, as in \"- When I run `true`\"",
            ),
        }
    }
}

impl<E: Into<bdd_runner::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        Self::Runner(error.into())
    }
}
