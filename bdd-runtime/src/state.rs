//! Kinds of state, and where a value of each comes from.

use std::any::{Any, TypeId, type_name};
use std::sync::Arc;

use crate::{Failure, Outcome, Scenario};

/// A value that a step returns, or that a constructor makes. Derive it.
#[diagnostic::on_unimplemented(
    message = "a step cannot return `{Self}`",
    label = "not a state",
    note = "add `#[derive(State)]` to the type, or wrap a foreign type in a struct that has it"
)]
pub trait State: Sized + 'static {
    #[doc(hidden)]
    const KIND: Kind;
}

impl State for Failure {
    const KIND: Kind = Kind::derived::<Self>("Failure", "bdd::Failure", Origin::Step);
}

impl State for Outcome {
    const KIND: Kind = Kind::derived::<Self>("Outcome", "bdd::Outcome", Origin::Step);
}

pub(crate) type SharedValue = Arc<dyn Any + Send + Sync>;

/// A type of state.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// Stands in for the `TypeId`, which a constant cannot compare. Zero for a `Default` type.
    pub(crate) identity: u64,
    /// Empty for a `Default` type, which no compile error has to name.
    pub(crate) constant_name: &'static str,
    pub type_id: fn() -> TypeId,
    type_name: fn() -> &'static str,
    pub origin: Origin,
    /// A second `given` may return it again.
    pub(crate) is_replaceable: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Origin {
    Default(fn() -> Box<dyn Any>),
    Step,
    New(Constructor),
    Shared(Constructor, fn(Box<dyn Any>) -> SharedValue),
}

#[derive(Clone, Copy, Debug)]
pub struct Constructor {
    pub needs: fn() -> Vec<Need>,
    /// Ends as a step's shim does.
    pub run: fn(),
}

impl Origin {
    pub const fn shared<T: Any + Send + Sync>(constructor: Constructor) -> Self {
        Self::Shared(constructor, |value| {
            Arc::<T>::from(
                value
                    .downcast::<T>()
                    .expect("the derive checks the constructor's type"),
            )
        })
    }
}

impl Kind {
    /// `unique` is text that no other type has, such as its module, name and line.
    pub const fn derived<T: 'static>(name: &'static str, unique: &str, origin: Origin) -> Self {
        Self {
            identity: fingerprint(0xcbf2_9ce4_8422_2325, unique),
            constant_name: name,
            type_id: TypeId::of::<T>,
            type_name: type_name::<T>,
            origin,
            is_replaceable: false,
        }
    }

    /// The kind of a type with `#[state(replace)]`.
    pub const fn replaceable(self) -> Self {
        Self {
            is_replaceable: true,
            ..self
        }
    }

    pub const fn defaulted<T: Default + 'static>() -> Self {
        let origin = Origin::Default(|| Box::<T>::default());
        Self {
            identity: 0,
            constant_name: "",
            type_id: TypeId::of::<T>,
            type_name: type_name::<T>,
            origin,
            is_replaceable: false,
        }
    }

    pub const fn is_shared(&self) -> bool {
        matches!(self.origin, Origin::Shared(..))
    }

    /// Whether it is the running scenario, which is lent and never made.
    pub(crate) fn is_scenario(&self) -> bool {
        (self.type_id)() == TypeId::of::<Scenario>()
    }

    /// The type's name without paths, as its user would write it.
    pub fn name(&self) -> String {
        short_name((self.type_name)())
    }
}

/// The FNV-1a hash of `text`, going on from `hash`. It is never zero.
pub(crate) const fn fingerprint(mut hash: u64, text: &str) -> u64 {
    let mut bytes = text.as_bytes();
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
        bytes = rest;
    }
    hash | 1
}

pub fn short_name(full: &str) -> String {
    let mut short = String::new();
    for (index, part) in full.split("::").enumerate() {
        if index > 0 {
            short.truncate(
                short
                    .trim_end_matches(|c: char| c.is_alphanumeric() || c == '_')
                    .len(),
            );
        }
        short.push_str(part);
    }
    short
}

/// A parameter that is state.
#[derive(Clone, Copy, Debug)]
pub struct Need {
    pub kind: Kind,
    pub mutable: bool,
}
