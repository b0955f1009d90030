//! Why a command cannot do its work. Each gives the exit code 2.

use std::fmt;
use std::path::PathBuf;

use bdd::__private::complain;
use bdd_documents::runner::Refusal;
use bdd_documents::runner::flags::{self, Misuse};

use crate::commands::COMMANDS;

pub enum Error {
    Misuse(Misuse),
    NoCommand {
        word: String,
        near: Option<&'static str>,
    },
    LateCommand(&'static str),
    Unexpected(String),
    NoPath,
    NoShell(Option<String>),
    NoProject,
    /// Cargo could not say where its target directory is, for this reason.
    Cargo(String),
    Refused(Vec<Refusal>),
    /// Each step that is outside the grammar, with its place.
    Unclear(Vec<String>),
    AllFilteredOut(usize),
    /// The text of a `--select` that nothing holds.
    NothingHolds(String),
    /// These `@FILE` arguments list no scenario.
    NothingListed(String),
    NoExecDir(PathBuf),
    AllIgnored,
    NothingToRun,
    /// The environment or the choice of reports is wrong, in the library's words.
    Configuration(String),
}

impl Error {
    pub fn no_command(word: &str) -> Self {
        Self::NoCommand {
            word: word.to_owned(),
            near: flags::meant(word, &COMMANDS.each_ref().map(|it| it.name)),
        }
    }

    pub fn print(&self) {
        match self {
            Self::Refused(refusals) => refusals
                .iter()
                .for_each(|refusal| complain(&refusal.to_string())),
            Self::Unclear(steps) => steps.iter().for_each(|step| complain(step)),
            _ => complain(&self.to_string()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TARGET: &str = "help: run this in the project, or give `--target-dir`";
        match self {
            Self::Misuse(misuse) => misuse.fmt(f),
            Self::NoCommand { word, near } => {
                write!(f, "there is no command, file or folder `{word}`\nhelp: ")?;
                near.iter().try_for_each(|near| write!(f, "did you mean `bdd {near}`? "))?;
                f.write_str("`bdd --help` lists the commands")
            }
            Self::LateCommand(name) => write!(f, "`{name}` comes after an option\nhelp: start with `bdd {name}`"),
            Self::Unexpected(word) => {
                write!(f, "the argument `{word}` is one too many\nhelp: `--help` shows the usage")
            }
            Self::NoPath => f.write_str("no document was named\nhelp: give files or folders, as in `README.md` or `.`"),
            Self::NoShell(word) => {
                match word {
                    Some(word) => write!(f, "there are no completions for `{word}`")?,
                    None => f.write_str("no shell was named")?,
                }
                write!(f, "\nhelp: choose from {}", crate::completions::SHELLS.map(|shell| shell.0).join(", "))
            }
            Self::NoProject => write!(f, "there is no Cargo.toml in this folder or above it\n{TARGET}"),
            Self::Cargo(reason) => {
                write!(f, "could not find the target directory: {reason}\nhelp: set `CARGO_TARGET_DIR`")
            }
            Self::Refused(refusals) => refusals.iter().try_for_each(|refusal| writeln!(f, "{refusal}")),
            Self::Unclear(steps) => f.write_str(&steps.join("\n")),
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
            Self::Configuration(fault) => f.write_str(fault),
        }
    }
}

impl From<Misuse> for Error {
    fn from(misuse: Misuse) -> Self {
        Self::Misuse(misuse)
    }
}
