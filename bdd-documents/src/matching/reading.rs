//! How each Rust type is read from a document's text, table or doc string.

use std::any::type_name;
use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::path::Path;
use std::str::FromStr;

use bdd_runtime::private::raise;
use bdd_runtime::{DocString, Table};

use super::binding::{Argument, Parameter, ParameterType, Reading, Takes, Value};

/// One of a step's arguments, as the macro saw it.
pub struct Slot {
    pub index: usize,
    pub name: &'static str,
    pub custom: Option<&'static ParameterType>,
}

impl Reading<'_> {
    /// Notes the argument's type, or parses its value.
    fn read<T: ?Sized>(
        &mut self,
        slot: Slot,
        takes: Takes,
        parse: fn(&Value) -> Parsed<T>,
    ) -> Option<Box<T>> {
        let argument = Argument {
            name: slot.name,
            type_name: type_name::<T>(),
            takes,
            custom: slot.custom,
        };
        let is_trial = matches!(self, Self::Trial(_));
        match self {
            Self::Types(arguments) => arguments.push(argument),
            Self::Values(values) | Self::Trial(values) => match parse(&values[slot.index]) {
                // The step is called only if each of its arguments is returned.
                Ok(_) if is_trial => {}
                Ok(value) => return Some(value),
                Err(cause) => raise(argument.misfit(&values[slot.index], &cause)),
            },
        }
        None
    }
}

/// Boxed, so that `str` and `Path` need no rules of their own.
type Parsed<T> = Result<Box<T>, String>;

fn parse<T: FromStr<Err: Display>>(text: &str) -> Parsed<T> {
    text.parse()
        .map(Box::new)
        .map_err(|error: T::Err| error.to_string())
}

/// A type that documents know: which texts it matches, and how it is read.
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

            fn parse($value: &Value) -> Parsed<Self> {
                $parse
            }
        }
    };
}

known!(Integer: u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
known!(Float: f32, f64);
known!(Bool: bool);
known!(char, Takes::Text, value => parse(value.text()));
known!(String, Takes::Text, value => Ok(Box::new(value.text().to_owned())));
known!(str, Takes::Text, value => Ok(value.text().into()));
known!(Path, Takes::Text, value => Ok(Path::new(value.text()).into()));
known!(Cow<'_, str>, Takes::Text, value => Ok(Box::new(value.text().to_owned().into())));
// It has to be `'static`. What leaks is no more than the text of the steps that run.
known!(&str, Takes::Text, value => Ok(Box::new(value.text().to_owned().leak())));
known!(Table, Takes::Table, value => match value {
    Value::Table(table) => Ok(Box::new(table.clone())),
    _ => Err("it is no table".to_owned()),
});
known!(DocString, Takes::DocString, value => match value {
    Value::DocString(block) => Ok(Box::new(block.clone())),
    _ => Err("it is no doc string".to_owned()),
});

/// A step that takes up to three [`Known`] types by value.
pub trait Plain: Sync {
    fn read(&self, reading: &mut Reading<'_>, names: &[&'static str]);
}

macro_rules! plain {
    ($(($($index:tt $ty:ident $value:ident),*))*) => {$(
        impl<$($ty: Known),*> Plain for fn($($ty),*) {
            fn read(&self, reading: &mut Reading<'_>, names: &[&'static str]) {
                let slot = |index| Slot { index, name: names[index], custom: None };
                $(let $value = reading.read(slot($index), $ty::TAKES, $ty::parse);)*
                if let ($(Some($value),)*) = ($($value,)*) {
                    self($(*$value),*);
                }
            }
        }
    )*};
}

plain!((0 A a) (0 A a, 1 B b) (0 A a, 1 B b, 2 C c));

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
        NotCustom as _, ReadDebug as _, ReadDisplay as _, ReadKnown as _, ReadNothing as _,
        ReadOption as _, ReadSilent as _,
    };
}

/// Declares one way to read a type. The way with the most `&`s whose bounds hold is taken.
macro_rules! reader {
    ($name:ident for $probe:ty where [$($bounds:tt)*] -> $output:ty, $takes:expr, $parse:expr) => {
        pub trait $name<T: ?Sized> {
            fn read(&self, reading: &mut Reading<'_>, slot: Slot) -> Option<Box<$output>> where $($bounds)* {
                reading.read(slot, $takes, $parse)
            }
        }
        impl<T: ?Sized> $name<T> for $probe where $($bounds)* {}
    };
}

reader!(ReadKnown for &&&&Probe<T> where [T: Known] -> T, T::TAKES, T::parse);
reader!(ReadOption for &&&&Probe<Option<T>> where [T: Sized + FromStr<Err: Display>] -> Option<T>, Takes::Text,
    |value| Ok(Box::new(if value.text().is_empty() { None } else { Some(*parse(value.text())?) })));
reader!(ReadDisplay for &&&Probe<T> where [T: FromStr<Err: Display>] -> T, Takes::Text, |value| parse(value.text()));
reader!(ReadDebug for &&Probe<T> where [T: FromStr<Err: Debug>] -> T, Takes::Text,
    |value| value.text().parse().map(Box::new).map_err(|error| format!("{error:?}")));
reader!(ReadSilent for &Probe<T> where [T: FromStr] -> T, Takes::Text,
    |value| value.text().parse().map(Box::new).map_err(|_| String::new()));
reader!(ReadNothing for Probe<T> where [] -> T, Takes::Nothing, |_| Err("it has no `FromStr`".to_owned()));
