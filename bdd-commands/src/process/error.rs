//! Why a program did not run to its end.

use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, io};

use super::MAX_OUTPUT;

#[derive(Debug)]
pub enum Error {
    NotFound {
        program: String,
        start: PathBuf,
        on_path: bool,
    },
    NotExecutable(PathBuf),
    /// A script without `#!`, or a batch file.
    NeedsShell(PathBuf),
    Timeout {
        program: String,
        after: Duration,
        last_output: String,
    },
    Flood {
        program: String,
    },
    Interrupted,
    Io {
        program: String,
        error: io::Error,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound {
                program,
                start,
                on_path,
            } => {
                let path = if *on_path { ", or on PATH" } else { "" };
                write!(
                    f,
                    "there is no program `{program}` in the scenario's folder, in {}{path}",
                    start.display()
                )
            }
            Self::NotExecutable(path) => {
                write!(
                    f,
                    "{} is not executable; write it as `the executable file`, or use chmod",
                    path.display()
                )
            }
            Self::NeedsShell(path) => {
                let remedy = if cfg!(windows) {
                    ""
                } else {
                    "start it with a line such as `#!/bin/sh`, or "
                };
                let path = path.display();
                write!(
                    f,
                    "{path} needs a shell, and commands get none; {remedy}name its interpreter in the command"
                )
            }
            Self::Timeout {
                program,
                after,
                last_output,
            } => {
                write!(
                    f,
                    "`{program}` timed out after {after:?}, and was ended with its children; see --timeout"
                )?;
                if !last_output.is_empty() {
                    f.write_str("\nits last output:")?;
                }
                last_output
                    .lines()
                    .try_for_each(|line| write!(f, "\n  {line:?}"))
            }
            Self::Flood { program } => write!(
                f,
                "`{program}` passed the limit of {} MiB of output, and was ended; have it write to a file",
                MAX_OUTPUT >> 20
            ),
            Self::Interrupted => f.write_str("the run was interrupted"),
            Self::Io { program, error } if error.kind() == io::ErrorKind::NotFound => {
                write!(
                    f,
                    "cannot run `{program}`: the interpreter that it names, or the scenario's folder, is missing"
                )
            }
            Self::Io { program, error } => write!(f, "cannot run `{program}`: {error}"),
        }
    }
}

impl std::error::Error for Error {}
