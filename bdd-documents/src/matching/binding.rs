//! What a step expands to for documents. None of it is for users, and all of it may change.

use std::any::Any;
use std::str::FromStr;

use bdd_runtime::private::{Definition, short_name};
use bdd_runtime::{DocString, Place, Problem, Role, Table, TagExpression};

pub use super::reading::*;

/// A type that has a name in Cucumber Expressions, and a regular expression that finds it. Derive it.
pub trait Parameter: FromStr {
    #[doc(hidden)]
    const TYPE: &'static ParameterType;
}

pub struct ParameterType {
    pub name: &'static str,
    pub regex: &'static str,
    pub place: Place,
}

impl ParameterType {
    /// Fails to compile with `message` unless `found` has this `name`.
    #[track_caller]
    pub const fn expect(found: Option<&Self>, name: &str, message: &str) {
        let mut found = match found {
            Some(found) => found.name.as_bytes(),
            None => &[],
        };
        let mut name = name.as_bytes();
        // A constant cannot compare strings with `==`.
        while let ([a, found_rest @ ..], [b, name_rest @ ..]) = (found, name)
            && *a == *b
        {
            (found, name) = (found_rest, name_rest);
        }
        assert!(found.is_empty() && name.is_empty(), "{}", message);
    }
}

pub struct Binding {
    pub patterns: &'static [Pattern],
    pub call: Call,
    /// The step's doc comment.
    pub doc: &'static str,
}

impl Binding {
    pub(super) fn of(definition: &'static Definition) -> Option<&'static Self> {
        (definition.binding as &dyn Any).downcast_ref()
    }

    /// What the step's arguments are.
    pub(super) fn arguments(&self) -> Vec<Argument> {
        let mut reading = Reading::Types(Vec::new());
        self.call.read(&mut reading);
        if let Reading::Types(arguments) = reading {
            arguments
        } else {
            Vec::new()
        }
    }
}

/// How a document calls a step.
#[derive(Clone, Copy)]
pub enum Call {
    /// The step has no arguments.
    Bare(fn()),
    /// Reads each argument, and calls the step if it got them.
    Reads(fn(&mut Reading<'_>)),
    /// The same for primitives and strings, with their names. Steps of one signature share its code,
    /// which keeps rebuilds quick.
    Plain(&'static dyn Plain, &'static [&'static str]),
}

impl Call {
    pub(super) fn read(self, reading: &mut Reading<'_>) {
        match self {
            Self::Bare(_) if !matches!(reading, Reading::Values(_)) => {}
            Self::Bare(call) => call(),
            Self::Reads(read) => read(reading),
            Self::Plain(call, names) => call.read(reading, names),
        }
    }
}

/// One way to match a step: the role of its attribute, the text to match, and the keys under which
/// the word index files it.
/// The last field is the tag expression of the scenarios that it is for, which is empty for all.
pub struct Pattern(pub Role, pub Source, pub &'static [u8], pub &'static str);

impl Pattern {
    /// The scenarios that it is for, unless it is for all.
    pub(super) fn tags(&self) -> Option<TagExpression> {
        let parse = || {
            self.3
                .parse()
                .expect("the macro has checked the expression")
        };
        (!self.3.is_empty()).then(parse)
    }
}

#[derive(Clone, Copy)]
pub enum Source {
    /// Words, which the arguments follow.
    Name(&'static str),
    /// A parameter is the index of its argument, then its Cucumber type if it has one: `{0}`, `{1:int}`.
    Expression(&'static str),
    /// With the argument of each outermost group.
    Regex(&'static str, &'static [usize]),
}

/// What a step's reader is asked to do. One function does it all, to keep the expansion small.
pub enum Reading<'a> {
    /// Describe each argument.
    Types(Vec<Argument>),
    /// Parse these values, and call the step with them.
    Values(&'a [Value]),
    /// Only parse them.
    Trial(&'a [Value]),
}

pub struct Argument {
    pub(super) name: &'static str,
    pub(super) type_name: &'static str,
    pub(super) takes: Takes,
    pub(super) custom: Option<&'static ParameterType>,
}

/// Parses a text and drops the value.
type Check = fn(&str) -> Result<(), String>;

/// What an argument takes from a document.
#[derive(Clone, Copy)]
pub enum Takes {
    Integer(Check),
    Float(Check),
    Bool(Check),
    Text,
    Table,
    DocString,
    Nothing,
}

pub enum Value {
    /// `None` for a group that took no part in the match.
    Text(Option<String>),
    Table(Table),
    DocString(DocString),
}

impl Value {
    pub(super) fn text(&self) -> &str {
        match self {
            Self::Text(Some(text)) | Self::DocString(DocString { content: text, .. }) => text,
            Self::Text(None) | Self::Table(_) => "",
        }
    }
}

impl Argument {
    pub(super) fn is_block(&self) -> bool {
        matches!(self.takes, Takes::Table | Takes::DocString)
    }

    /// The argument as a signature has it: `amount: u32`.
    pub(super) fn declared(&self) -> String {
        format!(
            "{}: {}",
            if self.name.is_empty() { "_" } else { self.name },
            short_name(self.type_name)
        )
    }

    /// The error for a value that this argument cannot take.
    pub(super) fn misfit(&self, value: &Value, cause: &str) -> Problem {
        let text = if let Value::Text(_) = value {
            format!("`{}`", value.text())
        } else {
            "the doc string".to_owned()
        };
        let colon = if cause.is_empty() { "" } else { ": " };
        Problem::failed(format!(
            "{text} does not fit the parameter `{}`{colon}{cause}",
            self.declared()
        ))
    }

    /// Finds what can be found without running any of the user's code.
    pub(super) fn check(&self, value: &Value) -> Result<(), Problem> {
        let (Takes::Integer(check) | Takes::Float(check) | Takes::Bool(check)) = self.takes else {
            return Ok(());
        };
        check(value.text()).map_err(|cause| self.misfit(value, &cause))
    }
}
