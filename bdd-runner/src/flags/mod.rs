//! Options as tables, so that `bdd::main!` and the `bdd` command have the same names, help and meaning.

#[cfg(feature = "commands")]
mod commands;
mod run;

use std::ffi::OsString;
use std::fmt;

use bdd_documents::read::differ_by;
use lexopt::{Arg, ValueExt};

#[cfg(feature = "commands")]
pub use self::commands::COMMAND_FLAGS;
pub use self::run::RunFlags;

/// How an option is written and explained.
#[derive(Debug)]
pub struct Flag {
    /// With their dashes. The last is the main one.
    pub names: &'static [&'static str],
    pub takes: Takes,
    pub help: &'static str,
}

/// What follows an option.
#[derive(Debug)]
pub enum Takes {
    Nothing,
    /// A value, which the help calls by this name.
    Value(&'static str),
    OneOf(&'static [&'static str]),
}

/// Stores an option's value, or says what was expected instead.
type Store<T> = fn(&mut T, &str) -> Result<(), bdd_runtime::Error>;

enum Action<T> {
    Switch(fn(&mut T)),
    Store(Store<T>),
}

/// An option, and what it does to a `T`.
pub struct Row<T> {
    flag: Flag,
    action: Action<T>,
}

impl<T> Row<T> {
    pub const fn switch(
        names: &'static [&'static str],
        help: &'static str,
        set: fn(&mut T),
    ) -> Self {
        Self {
            flag: Flag {
                names,
                takes: Takes::Nothing,
                help,
            },
            action: Action::Switch(set),
        }
    }

    pub const fn value(
        names: &'static [&'static str],
        takes: Takes,
        help: &'static str,
        store: Store<T>,
    ) -> Self {
        Self {
            flag: Flag { names, takes, help },
            action: Action::Store(store),
        }
    }
}

/// The options that fill in a `T`.
pub struct Table<T: 'static> {
    pub title: &'static str,
    pub rows: &'static [Row<T>],
}

/// The options of a table, without what they do.
pub struct Group {
    pub title: &'static str,
    pub flags: Vec<&'static Flag>,
}

impl<T> Table<T> {
    pub fn group(&self) -> Group {
        Group {
            title: self.title,
            flags: self.rows.iter().map(|row| &row.flag).collect(),
        }
    }

    /// Applies those of `arguments` that are this table's, in the order that they were given.
    pub fn apply(&self, arguments: &Arguments, target: &mut T) -> Result<(), Error> {
        for &(name, ref value) in &arguments.options {
            let Some(row) = self.rows.iter().find(|row| row.flag.names.contains(&name)) else {
                continue;
            };
            let bad_value = |reason| Error::BadValue {
                name,
                value: value.clone(),
                reason,
            };
            if let Takes::OneOf(choices) = row.flag.takes
                && !choices.contains(&value.as_str())
            {
                return Err(bad_value(
                    format!("choose from {}", choices.join(", ")).into(),
                ));
            }
            match row.action {
                Action::Switch(set) => set(target),
                Action::Store(store) => store(target, value).map_err(bad_value)?,
            }
        }
        Ok(())
    }
}

/// A command line, split into its options and its other words.
#[derive(Clone, Debug, Default)]
pub struct Arguments {
    /// The name and the value of each, in order. The value of a switch is empty.
    pub options: Vec<(&'static str, String)>,
    pub operands: Vec<String>,
}

impl Arguments {
    pub(crate) fn parse(words: &[OsString], groups: &[Group]) -> Result<Self, Error> {
        let mut arguments = Self::default();
        let mut parser = lexopt::Parser::from_args(words);
        while let Some(argument) = parser.next()? {
            let typed = match argument {
                Arg::Short(letter) => format!("-{letter}"),
                Arg::Long(word) => format!("--{word}"),
                Arg::Value(word) => {
                    arguments.operands.push(word.string()?);
                    continue;
                }
            };
            let (name, flag) = find(groups, typed)?;
            let value = match flag.takes {
                Takes::Nothing => String::new(),
                _ => parser
                    .value()
                    .map_err(|_| Error::MissingValue { name, flag })?
                    .string()?,
            };
            arguments.options.push((name, value));
        }
        Ok(arguments)
    }
}

fn find(groups: &[Group], typed: String) -> Result<(&'static str, &'static Flag), Error> {
    let mut long_names = Vec::new();
    for &flag in groups.iter().flat_map(|group| &group.flags) {
        if let Some(name) = flag.names.iter().find(|&&name| name == typed) {
            return Ok((name, flag));
        }
        long_names.extend(flag.names.iter().filter(|name| name.starts_with("--")));
    }
    Err(Error::Unknown {
        near: nearest(&typed, &long_names),
        name: typed,
    })
}

/// The one of `names` that `typed` misspells, or else cuts short or runs on from.
pub fn nearest<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    let one_slip = |name: &&&str| differ_by(1, typed, name);
    let overlaps = |name: &&&str| {
        name.len().min(typed.len()) > 4 && (name.starts_with(typed) || typed.starts_with(**name))
    };
    let two_slips = |name: &&&str| name.len() > 6 && differ_by(2, typed, name);
    let found = names
        .iter()
        .find(one_slip)
        .or_else(|| names.iter().find(overlaps));
    found.or_else(|| names.iter().find(two_slips)).copied()
}

/// The options' part of `--help`.
pub(crate) fn help(groups: &[Group]) -> String {
    const COLUMN: usize = 28;
    let mut text = String::new();
    for Group { title, flags } in groups {
        text += &format!("\n{title}:\n");
        for Flag { names, takes, help } in flags {
            let usage = format!("{} {takes}", names.join(", "));
            let wrap = if usage.len() < COLUMN {
                String::new()
            } else {
                format!("\n  {:COLUMN$}", "")
            };
            text += &format!("  {usage:COLUMN$}{wrap}{help}\n");
        }
    }
    text
}

impl fmt::Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => Ok(()),
            Self::Value(name) => f.write_str(name),
            Self::OneOf(choices) => f.write_str(&choices.join("|")),
        }
    }
}

/// What is wrong with a command line.
#[derive(Debug)]
pub enum Error {
    Syntax(lexopt::Error),
    Unknown {
        name: String,
        near: Option<&'static str>,
    },
    MissingValue {
        name: &'static str,
        flag: &'static Flag,
    },
    BadValue {
        name: &'static str,
        value: String,
        reason: bdd_runtime::Error,
    },
    /// These two options cannot be given together.
    Conflict(&'static str, &'static str),
}

impl From<lexopt::Error> for Error {
    fn from(error: lexopt::Error) -> Self {
        Self::Syntax(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(lexopt::Error::UnexpectedValue { option, .. }) => {
                write!(f, "`{option}` takes no value")
            }
            Self::Syntax(error) => error.fmt(f),
            Self::Unknown { name, near } => {
                write!(f, "there is no option `{name}`\nhelp: ")?;
                if let Some(near) = near {
                    write!(f, "did you mean `{near}`? ")?;
                }
                f.write_str("`--help` lists the options")
            }
            Self::MissingValue { name, flag } => write!(
                f,
                "`{name}` needs a value\nhelp: write `{name} {}`",
                flag.takes
            ),
            Self::BadValue {
                name,
                value,
                reason,
            } => write!(f, "`{name}` cannot be `{value}`: {reason}"),
            Self::Conflict(first, second) => write!(f, "give only one of `{first}` and `{second}`"),
        }
    }
}

impl std::error::Error for Error {}
