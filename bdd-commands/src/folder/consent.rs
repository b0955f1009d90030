//! Asks the user before a step overwrites or removes what steps did not make.

use std::fmt;
use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;

use super::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Append,
    Overwrite,
    Remove,
}

#[derive(Clone, Copy)]
pub(super) enum Consent {
    Given,
    AtThePrompt,
    /// The unit tests may have a terminal.
    #[cfg(all(test, unix))]
    Withheld,
}

impl Consent {
    pub(super) fn new(yes: bool) -> Self {
        if yes { Self::Given } else { Self::AtThePrompt }
    }

    pub(super) fn ask(self, action: Action, path: &Path) -> Result<(), Error> {
        let agreed = match self {
            Self::Given => true,
            // The lock on the input keeps parallel scenarios to one question at a time.
            Self::AtThePrompt if io::stdin().is_terminal() && io::stderr().is_terminal() => {
                prompt(action, path, &mut io::stdin().lock(), &mut io::stderr()).unwrap_or(false)
            }
            _ => false,
        };
        if agreed {
            Ok(())
        } else {
            Err(Error::Refused(action, path.to_owned()))
        }
    }
}

pub(super) fn prompt(
    action: Action,
    path: &Path,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> io::Result<bool> {
    // Quoted and escaped, so that a name cannot redraw the question.
    write!(
        output,
        "A step is about to {action} {path:?}. Allow it? [y/N] "
    )?;
    let mut answer = String::new();
    input.read_line(&mut answer)?;
    Ok(matches!(&*answer.trim().to_ascii_lowercase(), "y" | "yes"))
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Append => "append to",
            Self::Overwrite => "overwrite",
            Self::Remove => "remove",
        })
    }
}
