//! The steps, hooks, stories and scenarios of this binary, as constant data that the linker gathers.

#![allow(unsafe_code, reason = "linkme places statics in link sections")]

use std::any::Any;
use std::sync::{Arc, OnceLock};

use linkme::distributed_slice;

pub use crate::private::Plan;
use crate::protocol::{Context, Signature};
use crate::state::Need;
use crate::{ExtensionError, Place, Role, StepKind, Story};

// The names are global to the linker, so each has a prefix. Each list holds a `None`, because an
// empty one breaks some linkers.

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
pub type Plans = [&'static Plan];

#[distributed_slice]
pub static BDD_PLANS: [Option<&'static Plans>];
#[distributed_slice(BDD_PLANS)]
static NO_PLANS: Option<&'static Plans> = None;

/// Every step definition, in no particular order.
pub fn definitions() -> impl Iterator<Item = &'static Definition> {
    BDD_STEPS.iter().flatten().copied()
}

/// Every hook, in no particular order.
pub fn hooks() -> impl Iterator<Item = &'static Hook> {
    BDD_HOOKS.iter().flatten().copied()
}

/// Every scenario in the code of this binary's own crate, in no particular order.
///
/// Only a test build has any, or a program with the `documents` feature.
pub fn plans() -> impl Iterator<Item = &'static Plan> {
    BDD_PLANS
        .iter()
        .flatten()
        .flat_map(|plans| plans.iter().copied())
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

impl Definition {
    /// Its text when it is used in `role`.
    pub(crate) fn text(&self, role: Role) -> &'static [Piece] {
        let index = self
            .signature
            .roles
            .iter()
            .position(|&declared| declared == role);
        index
            .and_then(|index| self.texts.get(index))
            .unwrap_or(&self.texts[0])
    }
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
    /// Letters that agree with the last number among the values before them.
    Counted {
        one: &'static str,
        many: &'static str,
        /// For when there is no such number.
        uncounted: &'static str,
    },
}

/// A function with `#[before]`, `#[after]`, `#[before_all]` or `#[after_all]`.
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

/// An item with `#[story]`.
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
    /// For the scenarios that a macro makes inside it, which `#[story]` cannot hand it to.
    pub context: Option<&'static Context>,
    /// The story that all of its scenarios share, once one has asked for it.
    pub lowered: OnceLock<Result<Arc<Story>, ExtensionError>>,
}

impl StoryPlan {
    /// The nearest registered story around a module.
    pub(crate) fn around(module: &str) -> Option<&'static Self> {
        let stories = BDD_STORIES.iter().flatten().copied();
        stories
            .filter(|story| story.item.is_empty() && is_within(module, story.module))
            .max_by_key(|story| story.module.len())
    }
}

/// The context of the nearest registered story around a module that has one.
pub(crate) fn context_around(module: &str) -> Option<&'static Context> {
    let stories = BDD_STORIES.iter().flatten();
    let around = stories.filter(|story| story.context.is_some() && is_within(module, story.module));
    around.max_by_key(|story| story.module.len())?.context
}

/// Whether `module` is `outer` or lies inside it.
pub(crate) fn is_within(module: &str, outer: &str) -> bool {
    module
        .strip_prefix(outer)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}
