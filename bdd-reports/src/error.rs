//! What can go wrong with reports.

use std::path::PathBuf;
use std::{fmt, io};

/// Why reports cannot be chosen, read or written.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A link for tags is not `PREFIX=URL`.
    TagLinkShape,
    /// No tag could start with this.
    TagLinkPrefix(String),
    /// It is not of the web, or has no place for the tag.
    TagLinkAddress(String),
    /// No format or formatter has this name.
    UnknownReport { name: String, known: Vec<String> },
    /// A choice ends in a colon.
    MissingPath { choice: String, name: String },
    /// A choice's path cannot be made absolute.
    BadPath { choice: String, cause: io::Error },
    /// A choice has the path of the report named `earlier`.
    SamePath { choice: String, earlier: String },
    /// The formatters' options are not JSON.
    OptionsSyntax(serde_json::Error),
    /// The formatters' options are JSON, but not an object.
    OptionsShape,
    /// A report could not be written to its path, or without one, to standard output.
    Write {
        name: String,
        path: Option<PathBuf>,
        cause: bdd_runtime::Error,
    },
    /// The journal could not be opened for appending.
    StartJournal { scratch: PathBuf, cause: io::Error },
    /// A line could not be added to the journal.
    AppendJournal { path: PathBuf, cause: io::Error },
    /// The journal could not be read.
    ReadJournal { path: PathBuf, cause: io::Error },
    /// Another version of this crate wrote to the journal.
    OtherVersion,
    /// There is no journal of the run with this id, or without one, of any run.
    NoRun {
        scratch: PathBuf,
        id: Option<String>,
    },
}

const OPTIONS_HELP: &str =
    r#"help: write one entry for each formatter, as in {"tally": {"width": 40}}"#;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TagLinkShape => f.write_str(
                "write a prefix and an address, as in `JIRA-=https://example.com/browse/JIRA-{}`",
            ),
            Self::TagLinkPrefix(prefix) => {
                write!(f, "no tag starts with {prefix:?}, since a tag has no spaces")
            }
            Self::TagLinkAddress(url) => write!(
                f,
                "tags cannot link to {url:?}\n\
                 help: start with `https://` or `http://`, use no spaces, and put `{{}}` where the rest of the tag goes"
            ),
            Self::UnknownReport { name, known } => write!(
                f,
                "there is no report named `{name}`\nhelp: choose from {}, or none",
                known.join(", ")
            ),
            Self::MissingPath { choice, name } => write!(
                f,
                "`{choice}` lacks a path\nhelp: add one, or write `{name}` for standard output"
            ),
            Self::BadPath { choice, cause } => write!(f, "`{choice}`: {cause}"),
            Self::SamePath { choice, earlier } => write!(
                f,
                "`{choice}` would overwrite the `{earlier}` report\nhelp: give each its own path"
            ),
            Self::OptionsSyntax(cause) => write!(f, "{cause}\n{OPTIONS_HELP}"),
            Self::OptionsShape => write!(f, "expected an object\n{OPTIONS_HELP}"),
            Self::Write { name, path, cause } => {
                write!(f, "could not write the `{name}` report")?;
                if let Some(path) = path {
                    write!(f, " to {}", path.display())?;
                }
                write!(f, ": {cause}")
            }
            Self::StartJournal { scratch, cause } => {
                let scratch = scratch.display();
                write!(f, "could not start the journal in {scratch}: {cause}")
            }
            Self::AppendJournal { path, cause } => {
                write!(f, "could not append to {}: {cause}", path.display())
            }
            Self::ReadJournal { path, cause } => {
                write!(f, "could not read {}: {cause}", path.display())
            }
            Self::OtherVersion => f.write_str(
                "the journal was written by another version of bdd\n\
                 help: use one version for the tests and the `bdd` command, and run the tests again \
                 (with a new `BDD_RUN_ID`, if you set one)",
            ),
            Self::NoRun { scratch, id } => {
                f.write_str("no run")?;
                if let Some(id) = id {
                    write!(f, " with the id `{id}`")?;
                }
                let scratch = scratch.display();
                write!(
                    f,
                    " has left a journal in {scratch}\nhelp: run the tests first"
                )
            }
        }
    }
}

impl std::error::Error for Error {}
