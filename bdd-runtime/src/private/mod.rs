//! What the macros expand to. None of it is for users, and all of it may change.

mod calls;
mod closure;
mod lower;
mod plan;
mod probe;
mod shim;

pub use bdd_syntax::order::Keyword;
pub use closure::*;
pub use linkme;
pub use plan::*;
pub use probe::*;
pub use shim::*;

pub(crate) use self::calls::Written;
pub use crate::protocol::{
    Background, Call, Context, Each, Protocol, Returns, Sequence, Signature,
};
pub use crate::registry::{
    BDD_HOOKS as HOOKS, BDD_PLANS as PLANS, BDD_STEPS as STEPS, BDD_STORIES as STORIES, Definition,
    Hook, Piece, Plans, StoryPlan,
};
pub use crate::state::{Constructor, Kind, Need, Origin, short_name};
pub use crate::store::{Lease, take};
pub use crate::unwind::raise;
pub use crate::{Outcome, Place, Role, State, StepKind, block_on};
pub use std::time::Duration;
