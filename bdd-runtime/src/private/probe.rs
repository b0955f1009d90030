//! Asks what a type can do, without requiring it.
//!
//! Each question is a method that several traits offer on a [`Probe`] behind fewer and fewer `&`s.
//! Method lookup takes the first whose bounds hold. That works only where the type is concrete, so
//! the questions are asked by generated code, in the user's crate.

use std::any::Any;
use std::convert::Infallible;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::ops::Deref;

use super::{Kind, Return, Shown, wait};
use crate::store::Made;
use crate::{DocString, Failure, State, Table};

/// Every trait that answers a question, without its name.
pub mod answers {
    pub use super::{
        AwaitFuture as _, AwaitNothing as _, DropBool as _, DropOther as _, DropUnit as _,
        FailBoxed as _, FailDebug as _, FailDisplay as _, FailError as _, KindOfDefault as _,
        KindOfState as _, MessageDebug as _, MessageDisplay as _, NotState as _,
        ShowAsWritten as _, ShowDebug as _, ShowDisplay as _, ShowDocString as _, ShowTable as _,
        SplitRefused as _, SplitReturn as _,
    };
}

pub struct Probe<T: ?Sized>(pub PhantomData<T>);

impl<T> Probe<T> {
    pub fn of(_: &T) -> Self {
        Self(PhantomData)
    }
}

/// Declares one answer to a question: a trait, and the probes that it answers for.
macro_rules! answer {
    (
        $name:ident for $probe:ty where [$($bounds:tt)*];
        fn $method:ident $(<$life:lifetime>)? ($($inputs:tt)*) -> $output:ty $body:block
    ) => {
        pub trait $name<T> {
            fn $method $(<$life>)? ($($inputs)*) -> $output where $($bounds)* $body
        }
        impl<T> $name<T> for $probe where $($bounds)* {}
    };
}

// How does an argument show?

answer!(ShowTable for &&&Probe<T> where [T: std::borrow::Borrow<Table>];
    fn shown<'a>(&self, value: &'a T) -> Shown<'a> { Shown::Table(value.borrow()) });
answer!(ShowDocString for &&&Probe<T> where [T: std::borrow::Borrow<DocString>];
    fn shown<'a>(&self, value: &'a T) -> Shown<'a> { Shown::DocString(value.borrow()) });
answer!(ShowDisplay for &&Probe<T> where [T: Display];
    fn shown<'a>(&self, value: &'a T) -> Shown<'a> { Shown::Display(value) });
answer!(ShowDebug for &Probe<T> where [T: Debug];
    fn shown<'a>(&self, value: &'a T) -> Shown<'a> { Shown::Debug(value) });
answer!(ShowAsWritten for Probe<T> where [T: Sized];
    fn shown<'a>(&self, _value: &'a T) -> Shown<'a> { Shown::AsWritten });

// How does an error show, and does it have causes?

/// What boxed errors and anyhow's dereference to.
pub trait DynError {
    fn as_error(&self) -> &(dyn Error + 'static);
}

macro_rules! dyn_errors {
    ($($object:ty),*) => {$(
        impl DynError for $object {
            fn as_error(&self) -> &(dyn Error + 'static) {
                self
            }
        }
    )*};
}

dyn_errors!(dyn Error, dyn Error + Send, dyn Error + Send + Sync);

pub(super) fn boxed<T: Deref<Target: DynError> + Any>(error: T) -> Failure {
    let message = error.as_error().to_string();
    Failure {
        message,
        error: Box::new(error),
        as_error: |any| Some(any.downcast_ref::<T>()?.as_error()),
    }
}

answer!(FailBoxed for &&&Probe<T> where [T: Deref<Target: DynError> + Any];
    fn failure(&self, error: T) -> Failure { boxed(error) });
answer!(FailError for &&Probe<T> where [T: Error + Any];
fn failure(&self, error: T) -> Failure {
    Failure { message: error.to_string(), error: Box::new(error), as_error: |any| Some(any.downcast_ref::<T>()?) }
});
answer!(FailDisplay for &Probe<T> where [T: Display + Any];
fn failure(&self, error: T) -> Failure {
    Failure { message: error.to_string(), error: Box::new(error), as_error: |_| None }
});

/// The last answer holds for any type, so that rustc names the missing `Debug`.
pub trait FailDebug {
    fn failure<T: Debug + Any>(&self, error: T) -> Failure {
        Failure {
            message: format!("{error:?}"),
            error: Box::new(error),
            as_error: |_| None,
        }
    }
}

impl<T> FailDebug for Probe<T> {}

// What does an error say? One that borrows cannot outlive its step, so only its message is kept.

answer!(MessageDisplay for &Probe<T> where [T: Display];
    fn message(&self, error: T) -> String { error.to_string() });

pub trait MessageDebug {
    fn message<T: Debug>(&self, error: T) -> String {
        format!("{error:?}")
    }
}

impl<T> MessageDebug for Probe<T> {}

// May this be returned? If not, the signature's check says so, and a shim must not say it again.

answer!(SplitReturn for &Probe<T> where [T: Return];
    fn split(&self, returned: T) -> Result<Option<Made>, T::Error> { returned.split() });
answer!(SplitRefused for Probe<T> where [T: Sized];
    fn split(&self, _returned: T) -> Result<Option<Made>, Infallible> { unreachable!("this type does not compile") });

// Where does a state come from? In a constant, an inherent item shadows a trait's instead.

impl<T: State> Probe<T> {
    pub const IS_STATE: bool = true;
}

// These two are `Default`, but one that is taken by reference would stay empty. Calling them `State`
// makes rustc refuse them, because they are not.

impl Probe<Table> {
    pub const IS_STATE: bool = true;
}

impl Probe<DocString> {
    pub const IS_STATE: bool = true;
}

pub trait NotState {
    const IS_STATE: bool = false;
}

impl<T: ?Sized> NotState for Probe<T> {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a step's state",
    label = "a reference that the step's text does not name is state",
    note = "if it is an argument, take it by value or name the parameter in the text",
    note = "if it is state, derive `Default` or `State` for the type, or for a struct of your own around it"
)]
pub trait Source<const IS_STATE: bool> {
    const KIND: Kind;
}

#[diagnostic::do_not_recommend]
impl<T: State> Source<true> for T {
    const KIND: Kind = <T as State>::KIND;
}

#[diagnostic::do_not_recommend]
impl<T: Default + 'static> Source<false> for T {
    const KIND: Kind = Kind::defaulted::<T>();
}

// The same for a constructor's parameter, whose type is only inferred.

answer!(KindOfState for &Probe<T> where [T: State];
    fn kind(&self) -> Kind { <T as State>::KIND });

pub trait KindOfDefault<T> {
    fn kind(&self) -> Kind
    where
        T: Source<false>,
    {
        <T as Source<false>>::KIND
    }
}

impl<T> KindOfDefault<T> for Probe<T> {}

// May an inline `then` drop this? The first answer is for a type that is not known yet, such as that
// of a call which never returns. Without it, rustc would take that for a `bool`.

pub trait DropUnit {
    fn dropped(&self) {}
}

impl DropUnit for &&Probe<()> {}

pub trait DropBool<T> {
    fn dropped(&self)
    where
        T: MayBeDropped,
    {
    }
}

impl DropBool<bool> for &Probe<bool> {}

answer!(DropOther for Probe<T> where [T: Sized];
    fn dropped(&self) -> () {});

/// Nothing implements it.
#[diagnostic::on_unimplemented(
    message = "this `then` drops a `bool`, and would pass whatever it is",
    label = "nothing checks this",
    note = "wrap it in `assert!(..)`, or write `let _ = ..` if it is no check"
)]
pub trait MayBeDropped {}

// Is this step in a story that runs its steps top to bottom, and that could not see it? Such a story
// imports `Unseen`, whose method is found before the inherent one.

pub struct Placement;

impl Placement {
    pub fn __check_placement(&self) {}
}

pub trait Unseen: Sized {
    fn __check_placement(self)
    where
        Self: Seen,
    {
    }
}

impl Unseen for Placement {}

/// Nothing implements it.
#[diagnostic::on_unimplemented(
    message = "this step would never run: its story runs only the steps that `#[story]` can see",
    label = "made by a macro, `cfg_attr` or a renamed attribute, or in an inner module",
    note = "write it in the story itself with a plain `#[given]`, `#[when]` or `#[then]`, or call the steps from a `#[scenario]`"
)]
pub trait Seen {}

// Is a constructor async?

answer!(AwaitFuture for &Probe<T> where [T: Future];
    fn awaited(&self, future: T) -> T::Output { wait(future) });
answer!(AwaitNothing for Probe<T> where [T: Sized];
    fn awaited(&self, value: T) -> T { value });
