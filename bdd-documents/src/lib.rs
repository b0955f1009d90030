//! Scenarios as documents for `bdd`. Depend on `bdd-story` with its `documents` feature.
//!
//! A file is [`read`] into a [`Document`], whose [`Pickle`]s are matched to steps by a [`Binder`].

mod bind;
mod describe;
mod document;
mod ending;
mod envelopes;
pub mod matching;
mod pickle;
pub mod read;
mod stories;

pub use bind::{Binder, Trial};
pub use describe::Describe;
pub use document::{
    Argument, At, Cell, DocString, Document, Format, Kind, Meaning, Row, Section, Step, Tag,
};
use document::{Content, Surroundings};
pub use ending::{BadLimit, Ending};
pub use pickle::{Pickle, PickleStep, Variant};
pub use stories::Stories;
