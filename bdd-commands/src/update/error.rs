//! Why a block was left as it is.

use std::path::PathBuf;
use std::{fmt, io};

use crate::compare::{MOST_MISMATCHES, excerpt};

#[derive(Debug)]
pub struct Error {
    pub file: PathBuf,
    /// The line of the block's opening fence, or `None` if the error is about the whole document.
    pub line: Option<u32>,
    pub kind: ErrorKind,
}

#[derive(Debug)]
pub enum ErrorKind {
    NotText,
    HoldsFence(String),
    /// This line of the new text would be read as a wildcard, a command or a saved name.
    OtherMeaning(String),
    Placeholders,
    /// So much differs that it is not known which wildcards still match.
    TooDifferent,
    Disagreement,
    /// Not every scenario that shares the block got as far as comparing it.
    NotAllCompared {
        compared: usize,
        users: usize,
    },
    Edited,
    ReadOnly,
    ReadsDifferently,
    NoSuchBlock,
    Io(io::Error),
}

impl From<io::Error> for ErrorKind {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot update {}", self.file.display())?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        f.write_str(": ")?;
        match &self.kind {
            ErrorKind::NotText => f.write_str(
                "a block cannot hold this text, which is not UTF-8 or has a NUL or a lone carriage return; \
                 compare it with a `file`",
            ),
            ErrorKind::HoldsFence(fence) => {
                write!(f, "a line of the new text would close the block; make both fences longer than {fence}")
            }
            ErrorKind::OtherMeaning(line) => write!(
                f,
                "this line would have another meaning in the block:{}\n\
                 help: write it by hand with `[..]` for a part of it, or compare with `the output is`",
                excerpt(line)
            ),
            ErrorKind::Placeholders => f.write_str("the block has <placeholders>, which would be lost; edit it by hand"),
            ErrorKind::TooDifferent => write!(
                f,
                "more than {MOST_MISMATCHES} of the parts between its `...` differ; edit it by hand, or empty it and update again"
            ),
            ErrorKind::Disagreement => {
                f.write_str("the scenarios that share the block want different texts; give each a block of its own")
            }
            ErrorKind::NotAllCompared { compared, users } => write!(
                f,
                "{users} scenarios share the block, and only {compared} compared it; update with all of them in one process"
            ),
            ErrorKind::Edited => f.write_str("it was edited after it was read; run again"),
            ErrorKind::ReadOnly => f.write_str("it is read-only"),
            ErrorKind::ReadsDifferently => f.write_str(
                "it would not read back as written, as when the new text holds a <column> or a saved <name>, or makes \
                 the document too large; edit it by hand",
            ),
            ErrorKind::NoSuchBlock => f.write_str("the block is not one of this document's"),
            ErrorKind::Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
