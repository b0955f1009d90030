//! What a step expands to for documents. None of it is for users, and all of it may change.

use std::any::{Any, type_name};
use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::path::Path;
use std::str::FromStr;

use bdd_runtime::generated::{Definition, raise, short_name};
use bdd_runtime::{DocString, Place, Problem, Role, Table};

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
        let (mut found, mut name) =
            (if let Some(found) = found { found.name.as_bytes() } else { &[] }, name.as_bytes());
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
}

impl Binding {
    pub(super) fn of(definition: &'static Definition) -> Option<&'static Self> {
        (definition.binding as &dyn Any).downcast_ref()
    }

    /// What the step's arguments are.
    pub(super) fn arguments(&self) -> Vec<Argument> {
        let mut reading = Reading::Types(Vec::new());
        if let Call::Reads(read) = self.call {
            read(&mut reading);
        }
        if let Reading::Types(arguments) = reading { arguments } else { Vec::new() }
    }
}

#[derive(Clone, Copy)]
pub enum Call {
    Bare(fn()),
    /// Reads each argument, and calls the step if it got them.
    Reads(fn(&mut Reading<'_>)),
}

/// The role that it was written for, what it matches, and the keys of that.
pub struct Pattern(pub Role, pub Source, pub &'static [u8]);

#[derive(Clone, Copy)]
pub enum Source {
    /// Words, which the arguments follow.
    Name(&'static str),
    /// A parameter is the index of its argument, then its Cucumber type if it has one: `{0}`, `{1:int}`.
    Expression(&'static str),
    /// With the argument of each outermost group.
    Regex(&'static str, &'static [usize]),
}

/// One function serves both ends, to keep the expansion small.
pub enum Reading<'a> {
    Types(Vec<Argument>),
    Values(&'a [Value]),
}

pub struct Argument {
    pub(super) name: &'static str,
    type_name: &'static str,
    pub(super) takes: Takes,
    pub(super) custom: Option<&'static ParameterType>,
}

/// Parses a text and drops the value.
type Check = fn(&str) -> Result<(), String>;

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
    fn text(&self) -> &str {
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

    /// As in a signature.
    pub(super) fn declared(&self) -> String {
        format!("{}: {}", if self.name.is_empty() { "_" } else { self.name }, short_name(self.type_name))
    }

    fn refusal(&self, value: &Value, cause: &str) -> Problem {
        let text = if let Value::Text(_) = value { format!("`{}`", value.text()) } else { "the doc string".to_owned() };
        let colon = if cause.is_empty() { "" } else { ": " };
        Problem::failed(format!("{text} does not fit the parameter `{}`{colon}{cause}", self.declared()))
    }

    /// Finds what can be found without running any of the user's code.
    pub(super) fn check(&self, value: &Value) -> Result<(), Problem> {
        let (Takes::Integer(check) | Takes::Float(check) | Takes::Bool(check)) = self.takes else { return Ok(()) };
        check(value.text()).map_err(|cause| self.refusal(value, &cause))
    }
}

/// An argument's index and name, and its custom type.
pub struct Slot(pub usize, pub &'static str, pub Option<&'static ParameterType>);

impl Reading<'_> {
    fn read<T: ?Sized>(&mut self, slot: Slot, takes: Takes, parse: fn(&Value) -> Parsed<T>) -> Option<Box<T>> {
        let argument = Argument { name: slot.1, type_name: type_name::<T>(), takes, custom: slot.2 };
        match self {
            Self::Types(arguments) => arguments.push(argument),
            Self::Values(values) => match parse(&values[slot.0]) {
                Ok(value) => return Some(value),
                Err(cause) => raise(argument.refusal(&values[slot.0], &cause)),
            },
        }
        None
    }
}

/// Boxed, so that `str` and `Path` need no rules of their own.
type Parsed<T> = Result<Box<T>, String>;

fn parse<T: FromStr<Err: Display>>(text: &str) -> Parsed<T> {
    text.parse().map(Box::new).map_err(|error: T::Err| error.to_string())
}

/// A type that needs more than `FromStr` says of it.
pub trait Known {
    const TAKES: Takes;

    fn parse(value: &Value) -> Parsed<Self>;
}

macro_rules! known {
    ($takes:ident: $($ty:ty),*) => {$(
        known!($ty, Takes::$takes(|text| parse::<$ty>(text).map(drop)), value => parse(value.text()));
    )*};
    ($ty:ty, $takes:expr, $value:ident => $parse:expr) => {
        impl Known for $ty {
            const TAKES: Takes = $takes;

            #[inline] // So that only the types in use are compiled.
            fn parse($value: &Value) -> Parsed<Self> {
                $parse
            }
        }
    };
}

known!(Integer: u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
known!(Float: f32, f64);
known!(Bool: bool);
known!(str, Takes::Text, value => Ok(value.text().into()));
known!(Path, Takes::Text, value => Ok(Path::new(value.text()).into()));
known!(Cow<'_, str>, Takes::Text, value => Ok(Box::new(value.text().to_owned().into())));
// Only `&'static str` gets here. The shim lends to any other reference.
known!(&str, Takes::Text, value => Ok(Box::new(value.text().to_owned().leak())));
known!(Table, Takes::Table, value => match value {
    Value::Table(table) => Ok(Box::new(table.clone())),
    _ => Err("it is no table".to_owned()),
});
known!(DocString, Takes::DocString, value => match value {
    Value::DocString(block) => Ok(Box::new(block.clone())),
    _ => Err("it is no doc string".to_owned()),
});

/// Asks how a type comes from a document, as the runtime's `Probe` asks its questions.
pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized> Probe<T> {
    pub const NEW: Self = Self(PhantomData);
}

impl<T: Parameter> Probe<T> {
    pub const CUSTOM: Option<&'static ParameterType> = Some(T::TYPE);
}

pub trait NotCustom {
    const CUSTOM: Option<&'static ParameterType> = None;
}

impl<T: ?Sized> NotCustom for Probe<T> {}

/// Every trait that answers a question, without its name.
pub mod answers {
    pub use super::{
        NotCustom as _, ReadDebug as _, ReadDisplay as _, ReadKnown as _, ReadNothing as _, ReadOption as _,
        ReadSilent as _,
    };
}

macro_rules! rung {
    ($name:ident for $probe:ty where [$($bounds:tt)*] -> $output:ty, $takes:expr, $parse:expr) => {
        pub trait $name<T: ?Sized> {
            fn read(&self, reading: &mut Reading<'_>, slot: Slot) -> Option<Box<$output>> where $($bounds)* {
                reading.read(slot, $takes, $parse)
            }
        }
        impl<T: ?Sized> $name<T> for $probe where $($bounds)* {}
    };
}

rung!(ReadKnown for &&&&Probe<T> where [T: Known] -> T, T::TAKES, T::parse);
rung!(ReadOption for &&&&Probe<Option<T>> where [T: Sized + FromStr<Err: Display>] -> Option<T>, Takes::Text,
    |value| Ok(Box::new(if value.text().is_empty() { None } else { Some(*parse(value.text())?) })));
rung!(ReadDisplay for &&&Probe<T> where [T: FromStr<Err: Display>] -> T, Takes::Text, |value| parse(value.text()));
rung!(ReadDebug for &&Probe<T> where [T: FromStr<Err: Debug>] -> T, Takes::Text,
    |value| value.text().parse().map(Box::new).map_err(|error| format!("{error:?}")));
rung!(ReadSilent for &Probe<T> where [T: FromStr] -> T, Takes::Text,
    |value| value.text().parse().map(Box::new).map_err(|_| String::new()));
rung!(ReadNothing for Probe<T> where [] -> T, Takes::Nothing, |_| Err("it has no `FromStr`".to_owned()));
