//! The journal of a run: one line of JSON for each thing that happened, appended by every process.
//!
//! `line.rs` defines the lines. A journal is scratch, so only the version that wrote it reads it.
//! The HTML report embeds it as it is, and `formats/html/journal.js` reads it there. The text of
//! documents is in a second file, so that the page does not carry it.

mod convert;
mod folder;
pub(crate) mod line;
pub(crate) mod place_text;
mod plain_text;
mod read;
#[cfg(test)]
mod round_trip;
mod running;
mod structure;

pub use self::folder::latest;
pub(crate) use self::folder::{Journal, all};
pub use self::read::read;
pub(crate) use self::read::{
    commands, read_as_member, read_beside, read_file, read_without_scenarios,
};
