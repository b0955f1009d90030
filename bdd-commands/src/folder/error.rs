//! Why a step could not touch a file.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::Action;
use super::copy::{MAX_BYTES, MAX_ENTRIES};

#[derive(Debug)]
pub enum Error {
    /// The path is outside the temporary folder, steps did not make it, and nobody said yes.
    Refused(Action, PathBuf),
    /// It is or holds the folder that the scenario runs in, or that the run started in.
    InUse(PathBuf),
    BrokenLink(PathBuf),
    NotAFile(PathBuf),
    NotADirectory(PathBuf),
    NoDirectory(PathBuf),
    /// The working directory, which is not within the scenario's folder.
    CopyOutside(PathBuf),
    CopyOntoItself(PathBuf),
    CopyTooLarge(PathBuf),
    /// A link, a pipe or the like, in what is to be copied.
    NotCopyable(PathBuf),
    NoName,
    NoExpectedFile {
        name: String,
        start: PathBuf,
    },
    Io {
        action: &'static str,
        path: PathBuf,
        error: io::Error,
    },
}

/// Adds what was being done, and to which path, to an I/O error.
pub(super) trait IoContext<T> {
    fn context(self, action: &'static str, path: &Path) -> Result<T, Error>;
}

impl<T> IoContext<T> for io::Result<T> {
    fn context(self, action: &'static str, path: &Path) -> Result<T, Error> {
        self.map_err(|error| Error::Io {
            action,
            path: path.to_owned(),
            error,
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(action, path) => write!(
                f,
                "refused to {action} {}: it is outside the scenario's temporary folder, and is or holds something \
                 that no step wrote; pass --yes to allow it",
                path.display()
            ),
            Self::InUse(path) => write!(
                f,
                "refused to remove {}: the scenario runs in it, or the run started in it; name what is in it instead",
                path.display()
            ),
            Self::BrokenLink(path) => write!(
                f,
                "{} is a link that leads nowhere; remove it first",
                path.display()
            ),
            Self::NotAFile(path) => write!(f, "{} is there, but is not a file", path.display()),
            Self::NotADirectory(path) => {
                write!(f, "{} is there, but is not a directory", path.display())
            }
            Self::NoDirectory(path) => write!(
                f,
                "there is no directory {}; make it first, with `Given the directory`",
                path.display()
            ),
            Self::CopyOutside(path) => write!(
                f,
                "refused to copy into {}: it is outside the scenario's folder; copy before you go there",
                path.display()
            ),
            Self::CopyOntoItself(path) => write!(
                f,
                "refused to copy {}: the copy would replace it or lie in it; run the scenario in another folder",
                path.display()
            ),
            Self::CopyTooLarge(path) => write!(
                f,
                "refused to copy {}: it is above the limit of {} MiB, or of {MAX_ENTRIES} files and directories; copy a part of it",
                path.display(),
                MAX_BYTES >> 20
            ),
            Self::NotCopyable(path) => write!(
                f,
                "refused to copy {}: it is a link or a special file; leave it out, and make it with a command such as `ln -s`",
                path.display()
            ),
            Self::NoName => f.write_str("the name of the file or directory is empty"),
            Self::NoExpectedFile { name, start } => {
                write!(
                    f,
                    "there is no file `{name}` in the scenario's folder or in {}",
                    start.display()
                )
            }
            Self::Io {
                action,
                path,
                error,
            } => {
                write!(f, "cannot {action} {}: {error}", path.display())
            }
        }
    }
}

impl std::error::Error for Error {}
