//! Why a step is no sentence.

use std::fmt;

use bdd_documents::BadLimit;
use bdd_runtime::Role;

use super::Sentence;
use super::nearest::nearest;
use super::scan::Token;
use crate::words;

/// Why a step is no sentence of the grammar. It displays with the nearest forms.
#[derive(Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    /// Each with its keyword.
    pub nearest: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum ErrorKind {
    NoForm,
    /// A word that is neither harmless nor in any form.
    UnknownWord(String),
    Unclosed,
    TwoReadings(Box<[Sentence; 2]>),
    /// It is a sentence under these keywords only.
    Keyword(&'static [Role]),
    NoBlock,
    BlankValue,
    BadExitCode(String),
    BadVariable(String),
    BadPlatform(String),
    /// A command with arguments, where only a program's name will do.
    NotAProgram(String),
    /// A path to copy that ends in `.` or `..`.
    NoLastName(String),
    /// No value can be saved under this name.
    BadName(String),
    Command(words::Error),
    /// A name with `*` or `?`, of a file that should not be there.
    Wildcard(String),
    /// The `~` or the variable that a path starts with.
    Unexpanded(String),
    BadLimit(BadLimit),
    /// It has `(within ..)`, and this is what the order rules say of that.
    CannotRepeat(String),
}

/// As a document spells it.
pub fn keyword(role: Role) -> &'static str {
    role.keyword().spaced().trim_end()
}

impl Error {
    pub(super) fn new(kind: ErrorKind, tokens: &[Token<'_>], role: Option<Role>) -> Self {
        let nearest = match kind {
            ErrorKind::NoForm | ErrorKind::UnknownWord(_) | ErrorKind::NoBlock => {
                nearest(tokens, role)
            }
            _ => Vec::new(),
        };
        Self { kind, nearest }
    }

    /// Whether the step is nothing like a sentence.
    pub(crate) fn is_unrelated(&self) -> bool {
        self.nearest.is_empty()
            && matches!(self.kind, ErrorKind::NoForm | ErrorKind::UnknownWord(_))
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoForm => f.write_str("this is no sentence of the command steps"),
            Self::UnknownWord(word) if word.starts_with(['"', '“', '\'', '‘']) => {
                f.write_str("quotes do not make a value\nhelp: put each value in backticks")
            }
            Self::UnknownWord(word) => write!(
                f,
                "this is no sentence of the command steps, which do not know `{word}` here"
            ),
            Self::Unclosed => {
                f.write_str("a backtick is never closed\nhelp: put each value between two")
            }
            Self::TwoReadings(both) => {
                let [first, second] = &**both;
                write!(
                    f,
                    "this sentence can be read two ways:\n  {first}\n  {second}\n"
                )?;
                f.write_str("help: start it with `Given` or `Then`")
            }
            Self::Keyword(roles) => {
                let keywords: Vec<_> = roles.iter().map(|&role| keyword(role)).collect();
                let keywords = keywords.join("` or `");
                write!(
                    f,
                    "this sentence has the wrong keyword\nhelp: use it under `{keywords}`"
                )
            }
            Self::NoBlock => f.write_str(
                "this step needs a text, but no block follows it\n\
                 help: put a block below it, or a value in backticks",
            ),
            Self::BlankValue => {
                f.write_str("a name or a command is blank\nhelp: write it between the backticks")
            }
            Self::BadExitCode(text) => write!(
                f,
                "`{text}` is no exit code\nhelp: write a whole number, 0 or above"
            ),
            Self::BadVariable(name) => write!(
                f,
                "`{name}` cannot name a variable\nhelp: leave out `=` and NUL"
            ),
            Self::BadName(name) => write!(
                f,
                "`{name}` cannot name a saved value\n\
                 help: use ASCII letters, digits and `_`, with no digit first and no angle brackets"
            ),
            Self::BadPlatform(name) => write!(
                f,
                "`{name}` is no platform\nhelp: write `unix`, `linux`, `macos` or `windows`"
            ),
            Self::NotAProgram(command) => write!(
                f,
                "`{command}` is more than a program's name\nhelp: leave out the arguments, or quote a name that has spaces"
            ),
            Self::NoLastName(path) => write!(
                f,
                "a copy gets the last name of its path, and `{path}` has none\nhelp: end it with a name"
            ),
            Self::Command(error) => error.fmt(f),
            Self::BadLimit(error) => error.fmt(f),
            Self::CannotRepeat(reason) => f.write_str(reason),
            Self::Wildcard(name) => write!(
                f,
                "a name has no wildcards, so this is only about a file called `{name}`\n\
                 help: name each file, or run `find . -name '{name}'` and expect no output"
            ),
            Self::Unexpanded(start) => write!(
                f,
                "no shell sees a name, so `{start}` is not expanded\n\
                 help: write the path out, or start it with `./` if `{start}` is a name"
            ),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)?;
        if !self.nearest.is_empty() {
            let forms = self.nearest.join("\n  ");
            write!(
                f,
                "\nhelp: with values in backticks, the nearest forms are:\n  {forms}"
            )?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
