//! Options as tables, which drive both parsing and help. A command line may join several tables.

use std::ffi::OsString;
use std::fmt::{self, Write as _};

use bdd_runtime::lean::{Listed, replaced};

use crate::read::differ_by;

/// One option.
#[derive(Debug)]
pub struct Flag {
    /// With their dashes. The last is the main one.
    pub names: &'static [&'static str],
    /// What its value is called, or nothing if it takes none. `a|b` lists choices.
    pub value: &'static str,
    pub help: &'static str,
}

impl Flag {
    pub const fn new(
        names: &'static [&'static str],
        value: &'static str,
        help: &'static str,
    ) -> Self {
        Self { names, value, help }
    }
}

/// Stores a flag's value, or says what was expected instead.
pub type Set<T> = fn(&mut T, &str) -> Result<(), String>;

/// The options that fill in a `T`.
pub struct Table<T: 'static> {
    pub title: &'static str,
    pub rows: &'static [(Flag, Set<T>)],
}

/// A table without its setters.
pub struct Group {
    pub title: &'static str,
    pub flags: Vec<&'static Flag>,
}

impl<T> Table<T> {
    pub fn group(&self) -> Group {
        Group {
            title: self.title,
            flags: self.rows.iter().map(|row| &row.0).listed(),
        }
    }

    /// Stores those of `arguments` that are this table's, in the order that they were given.
    pub fn apply(&self, arguments: &Arguments, target: &mut T) -> Result<(), Misuse> {
        for (name, value) in &arguments.given {
            if let Some((_, set)) = self.rows.iter().find(|row| row.0.names.contains(name)) {
                set(target, value).map_err(|reason| Misuse::BadValue {
                    name,
                    value: value.clone(),
                    reason,
                })?;
            }
        }
        Ok(())
    }
}

/// A setter's body for a flag that cannot be wrong.
pub fn set<V>(field: &mut V, value: V) -> Result<(), String> {
    *field = value;
    Ok(())
}

/// A setter's body for a flag that may be repeated.
pub fn add(list: &mut Vec<String>, value: &str) -> Result<(), String> {
    list.push(value.to_owned());
    Ok(())
}

/// The index of `value` among `choices`, which have a `|` between them.
pub fn choose(choices: &str, value: &str) -> Result<usize, String> {
    let index = choices.split('|').position(|choice| choice == value);
    index.ok_or_else(|| format!("choose from {}", replaced(choices, &[("|", ", ")])))
}

/// A command line, split as getopts does.
#[derive(Clone, Debug, Default)]
pub struct Arguments {
    given: Vec<(&'static str, String)>,
    /// Those that are no option.
    pub free: Vec<String>,
}

impl Arguments {
    pub fn parse(words: Vec<OsString>, groups: &[Group]) -> Result<Self, Misuse> {
        let words: Result<Vec<_>, _> = words.into_iter().map(OsString::into_string).collect();
        let (mut words, mut arguments) = (
            words.map_err(Misuse::NotUnicode)?.into_iter(),
            Self::default(),
        );
        while let Some(word) = words.next() {
            if word == "--" {
                arguments.free.extend(&mut words);
            } else if word.starts_with("--") {
                let (name, joined) = word
                    .split_once('=')
                    .map_or((&*word, None), |(name, value)| (name, Some(value)));
                arguments.take(find(groups, name)?, joined, &mut words)?;
            } else if word.starts_with('-') && word != "-" {
                let mut letters = word[1..].chars();
                while let Some(letter) = letters.next() {
                    let found = find(groups, &format!("-{letter}"))?;
                    let rest = if found.1.value.is_empty() {
                        String::new()
                    } else {
                        letters.by_ref().collect()
                    };
                    arguments.take(
                        found,
                        Some(&*rest).filter(|rest| !rest.is_empty()),
                        &mut words,
                    )?;
                }
            } else {
                arguments.free.push(word);
            }
        }
        Ok(arguments)
    }

    /// Whether the option was given under this name.
    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|given| given.0 == name)
    }

    fn take(
        &mut self,
        found: Found,
        joined: Option<&str>,
        rest: &mut dyn Iterator<Item = String>,
    ) -> Result<(), Misuse> {
        let (name, flag) = found;
        let value = match (flag.value, joined) {
            ("", None) => String::new(),
            ("", Some(_)) => return Err(Misuse::UnwantedValue(name)),
            (_, Some(value)) => value.to_owned(),
            (value, None) => rest.next().ok_or(Misuse::MissingValue { name, value })?,
        };
        self.given.push((name, value));
        Ok(())
    }
}

type Found = (&'static str, &'static Flag);

fn find(groups: &[Group], wanted: &str) -> Result<Found, Misuse> {
    let mut names = Vec::new();
    for &flag in groups.iter().flat_map(|group| &group.flags) {
        if let Some(name) = flag.names.iter().find(|&&name| name == wanted) {
            return Ok((name, flag));
        }
        names.extend(flag.names.iter().filter(|name| name.starts_with("--")));
    }
    Err(Misuse::Unknown {
        name: wanted.to_owned(),
        near: meant(wanted, &names),
    })
}

/// The one of `names` that `typed` misspells, or else cuts short or runs on from.
pub fn meant(typed: &str, names: &[&'static str]) -> Option<&'static str> {
    let overlaps = |name: &&&str| {
        name.len().min(typed.len()) > 4 && (name.starts_with(typed) || typed.starts_with(*name))
    };
    let within = |slips| {
        names
            .iter()
            .find(|name| (slips == 1 || name.len() > 6) && differ_by(slips, typed, name))
    };
    within(1)
        .or_else(|| names.iter().find(overlaps))
        .or_else(|| within(2))
        .copied()
}

/// The options' part of `--help`.
pub fn help(groups: &[Group]) -> String {
    const COLUMN: usize = 28;
    let mut text = String::new();
    for Group { title, flags } in groups {
        let _ = writeln!(text, "\n{title}:");
        for Flag { names, value, help } in flags {
            let usage = format!("{} {value}", names.iter().joined(", "));
            let wrap = if usage.len() < COLUMN {
                String::new()
            } else {
                format!("\n  {:COLUMN$}", "")
            };
            let _ = writeln!(text, "  {usage:COLUMN$}{wrap}{help}");
        }
    }
    text
}

/// What is wrong with a command line.
#[derive(Debug, PartialEq, Eq)]
pub enum Misuse {
    NotUnicode(OsString),
    Unknown {
        name: String,
        near: Option<&'static str>,
    },
    MissingValue {
        name: &'static str,
        value: &'static str,
    },
    UnwantedValue(&'static str),
    BadValue {
        name: &'static str,
        value: String,
        reason: String,
    },
}

impl fmt::Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotUnicode(word) => write!(f, "the argument {word:?} is not Unicode"),
            Self::Unknown { name, near } => {
                write!(f, "there is no option `{name}`\nhelp: ")?;
                near.iter()
                    .try_for_each(|near| write!(f, "did you mean `{near}`? "))?;
                f.write_str("`--help` lists the options")
            }
            Self::MissingValue { name, value } => {
                write!(f, "`{name}` needs a value\nhelp: write `{name} {value}`")
            }
            Self::UnwantedValue(name) => write!(f, "`{name}` takes no value"),
            Self::BadValue {
                name,
                value,
                reason,
            } => write!(f, "`{name}` cannot be `{value}`: {reason}"),
        }
    }
}

impl std::error::Error for Misuse {}
