//! Why a command step fails.

use std::path::PathBuf;
use std::{fmt, io};

use bdd_runtime::{Place, Problem};

use crate::{folder, process, transcript, update, words};

/// Why a command step fails.
#[non_exhaustive]
pub enum Error {
    /// The command cannot be split into words.
    Words(words::Error),
    /// The program did not start, or did not run to its end.
    Process(process::Error),
    /// A file or a folder could not be touched, or may not be.
    Folder(folder::Error),
    /// A program lies in the target directory, but was not built for this test.
    NotBuilt {
        /// As the command has it.
        name: String,
        /// Where the stale one is.
        found: PathBuf,
    },
    /// A step asks about the last command, and there has been none.
    NothingRan,
    /// A step is about the started program, and there is none.
    NothingStarted,
    /// A step asks about the last command, and this one was started and not stopped.
    NotStopped(String),
    /// A script has `<name>` for the saved value of this name.
    SavedInScript(String),
    /// The file to check does not exist.
    NoFile {
        /// As the step has it.
        name: String,
        /// Where it was looked for.
        folder: PathBuf,
    },
    /// This file could not be read.
    Unreadable(PathBuf, io::Error),
    /// This file is too large to compare.
    TooLarge(PathBuf),
    /// A regular expression, and what is wrong with it.
    BadPattern(String, String),
    /// The expected text is blank, and any text contains that.
    Blank,
    /// A step checks the order of the output, and the command wrote to two pipes.
    UnknownOrder,
    /// The file of this name is compared with itself.
    SameFile(String),
    /// A block is not a transcript.
    Transcript(transcript::Error),
    /// The error is about this line of a block.
    At(Place, Box<Error>),
    /// What was found, in place of what the step says.
    Unmet(String),
    /// What was found, and why `--update` cannot put it in the block.
    NotUpdated(String, update::Error),
    /// A document could not be rewritten when the run ended.
    Update(update::Error),
}

/// The most that is read of a file.
pub(super) const MAX_FILE: u64 = 64 << 20;

impl Error {
    pub(super) fn into_problem(self) -> Problem {
        let mut problem = Problem::failed(self.to_string());
        if let Self::At(place, _) = self {
            problem.place = Some(place);
        }
        problem
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words(error) => error.fmt(f),
            Self::Process(error) => error.fmt(f),
            Self::Folder(error) => error.fmt(f),
            Self::Transcript(error) => error.fmt(f),
            Self::At(_, error) => error.fmt(f),
            Self::Update(error) => error.fmt(f),
            Self::NotBuilt { name, found } => write!(
                f,
                "`{name}` was not built for this test, so `{}` may be stale\n\
                 help: test it from its own package and with its `required-features`, \
                 or give its path in `config.commands.programs`",
                found.display()
            ),
            Self::NothingRan => {
                f.write_str("no command has run yet\nhelp: put a step that runs one above this one")
            }
            Self::NothingStarted => f.write_str(
                "no program has been started, or each has been stopped\nhelp: put `I start C` above this step",
            ),
            Self::NotStopped(command) => write!(
                f,
                "`{command}` has not been stopped, so its output and status are not known yet\n\
                 help: write `I wait until the output contains X`, or put `I stop it` above this step"
            ),
            Self::SavedInScript(name) => write!(
                f,
                "the script has `<{name}>`, but a saved value never becomes part of a script\n\
                 help: write \"${name}\", which has the value"
            ),
            Self::NoFile { name, folder } => {
                write!(f, "there is no file `{name}` in `{}`", folder.display())
            }
            Self::Unreadable(path, error) => {
                write!(f, "could not read `{}`: {error}", path.display())
            }
            Self::TooLarge(path) => write!(
                f,
                "`{}` is above the limit of {} MiB",
                path.display(),
                MAX_FILE >> 20
            ),
            Self::BadPattern(source, error) => {
                write!(f, "`{source}` is not a valid regular expression: {error}")
            }
            Self::Blank => f.write_str(
                "the expected text is blank, so looking for it checks nothing\n\
                 help: fill it in, or write `there is no output` or `F is empty`",
            ),
            Self::UnknownOrder => f.write_str(
                "neither stream alone has these lines, and their order in the output is not known: \
                 the streams were kept apart, since a step may ask for one\n\
                 help: check `stdout` and `stderr` each, or add `unordered`",
            ),
            Self::SameFile(name) => {
                write!(f, "`{name}` is compared with itself, which checks nothing")
            }
            Self::Unmet(finding) => f.write_str(finding),
            Self::NotUpdated(finding, error) => write!(f, "{finding}\n{error}"),
        }
    }
}

/// A step that returns this error shows it through `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<folder::Error> for Error {
    fn from(error: folder::Error) -> Self {
        Self::Folder(error)
    }
}
