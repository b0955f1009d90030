//! The journal of a run: one line of JSON for each thing that happened, appended by every process.
//!
//! It is scratch, read only by the version that wrote it, and by the HTML report, which embeds it.
//! For that reason `<` is always escaped. A line is an object with one key:
//!
//! | Key | Value |
//! |---|---|
//! | `process` | `{id, command, started}` |
//! | `glossary` | `{steps: [[place, pattern, is regex]], hooks: [[place, kind, title or null, tags]]}` |
//! | `story` | `{key, name, prefix, title, narrative, description, url?, image?, tags, place}`, before its scenarios |
//! | `scenario` | `{name, title, description?, story?, tags?, place, example?, outcome, overruled?, faults?, try?, attempts}` |
//! | `end` | `{id, finished, left_out, faults, hooks: [step]}`; a process without one is unfinished; a second one adds faults |
//!
//! - A place is `"file:line:column"`. A step's file is left empty if it is the scenario's.
//! - Moments are microseconds since 1970, and durations are nanoseconds.
//! - `story` is a story's `key`, `example` is `[outline, number, [[column, value]]]`, and `overruled` is
//!   `[outcome, reason]`.
//! - `try` counts nextest's attempts at the test, from 1.
//! - An attempt is `[started, duration, [step]]`.
//! - A step is `[kind, keyword, text, place, definition or null, outcome, started, duration, more?]`, where `kind`
//!   is one of [`KINDS`], and `more` is
//!   `{problem?: {message, place?, backtrace?}, table?, doc_string?, attachments?: [[name, media type, base64]]}`.
//!
//! The text of documents is kept in a file beside it, so that the HTML report does not carry it.

mod folder;
mod read;
#[cfg(test)]
mod round_trip;
pub(crate) mod sources;
pub(crate) mod write;

use bdd_runtime::{Role, StepKind};

pub(crate) use self::folder::Journal;
pub use self::folder::latest;
pub use self::read::read;

/// The name of each kind of step.
pub const KINDS: [(&str, StepKind); 9] = [
    ("given", StepKind::Step(Role::Given)),
    ("when", StepKind::Step(Role::When)),
    ("then", StepKind::Step(Role::Then)),
    ("before", StepKind::Before),
    ("after", StepKind::After),
    ("before_all", StepKind::BeforeAll),
    ("after_all", StepKind::AfterAll),
    ("set_up", StepKind::SetUp),
    ("clean_up", StepKind::CleanUp),
];
