//! Steps, hooks and stories as constant data, and the lists that the linker gathers them in.

#![allow(unsafe_code, reason = "linkme places statics in link sections")]

use std::any::Any;
use std::sync::{Arc, OnceLock};

use linkme::distributed_slice;

use super::{Kind, Need};
use crate::{Place, Role, StepKind, Story};

// The names are global to the linker, so each has a prefix. Each list holds a `None`, because an
// empty one breaks some linkers.
pub use {BDD_HOOKS as HOOKS, BDD_PLANS as PLANS, BDD_STEPS as STEPS, BDD_STORIES as STORIES};

#[distributed_slice]
pub static BDD_STEPS: [Option<&'static Definition>];
#[distributed_slice(BDD_STEPS)]
static NO_STEP: Option<&'static Definition> = None;

#[distributed_slice]
pub static BDD_HOOKS: [Option<&'static Hook>];
#[distributed_slice(BDD_HOOKS)]
static NO_HOOK: Option<&'static Hook> = None;

/// Only the stories that have something inside which `#[story]` could not expand itself.
#[distributed_slice]
pub static BDD_STORIES: [Option<&'static StoryPlan>];
#[distributed_slice(BDD_STORIES)]
static NO_STORY: Option<&'static StoryPlan> = None;

/// The scenarios of one static.
pub type Plans = [&'static super::Plan];

/// Filled only under the `documents` feature: without libtest, nothing else finds a scenario.
#[distributed_slice]
pub static BDD_PLANS: [Option<&'static Plans>];
#[distributed_slice(BDD_PLANS)]
static NO_PLANS: Option<&'static Plans> = None;

/// Implemented by the struct that has a step's name. `Call` is a function of the step's arguments.
///
/// Inherent items would be simpler. But looking one up depends on where its macro was called, so
/// an edit that moves a step by a line would make rustc type-check every scenario again.
pub trait Step<Call> {
    const STEP: Signature;
    const CALL: Call;
}

/// What the order rules need to know of a step.
///
/// Every scenario that calls the step depends on this value. It holds no line number, so editing a
/// step's file does not make rustc compile those scenarios again.
#[derive(Clone, Copy)]
pub struct Signature {
    pub name: &'static str,
    pub roles: &'static [Role],
    pub needs: &'static [Need],
    pub makes: Option<Kind>,
    pub fallible: bool,
    pub expects_error: bool,
    pub definition: fn() -> &'static Definition,
}

/// What a step's return type says of it.
#[derive(Clone, Copy)]
pub struct Returns {
    pub makes: Option<Kind>,
    pub fallible: bool,
}

impl Returns {
    pub const NOTHING: Self = Self {
        makes: None,
        fallible: false,
    };
}

/// A function with `#[given]`, `#[when]` or `#[then]`.
pub struct Definition {
    pub signature: Signature,
    /// One for each of the signature's roles.
    pub texts: &'static [&'static [Piece]],
    /// Its first text as written, or what stands in for one.
    pub pattern: &'static str,
    /// How a document's text reaches it, in terms that only the `documents` feature knows.
    pub binding: &'static (dyn Any + Sync),
    pub place: Place,
}

/// A part of a step's text.
#[derive(Clone, Copy)]
pub enum Piece {
    Text(&'static str),
    /// A name to humanize.
    Name(&'static str),
    /// The argument, or in a title the example's column, with this index.
    Value(usize),
    /// The same after a space, unless it is a table.
    Trailing(usize),
}

pub struct Hook {
    pub kind: StepKind,
    pub name: &'static str,
    pub title: Option<&'static str>,
    pub tags: &'static str,
    pub needs: &'static [Need],
    pub module: &'static str,
    pub place: Place,
    pub run: fn(),
}

pub struct StoryPlan {
    /// The story's own module, or the one around its function or type.
    pub module: &'static str,
    /// The function or type, if the story is no module.
    pub item: &'static str,
    pub title: Piece,
    pub title_prefix: &'static str,
    pub narrative: &'static [&'static str],
    pub description: &'static str,
    pub url: Option<&'static str>,
    pub image: Option<&'static str>,
    pub tags: &'static [&'static str],
    pub place: Place,
    pub lowered: OnceLock<Result<Arc<Story>, String>>,
}
