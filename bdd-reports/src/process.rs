//! What the reports need to know of the process that they are in.

use std::path::PathBuf;

/// Which run a process belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunId {
    /// Given by the user, by nextest or by `bdd cargo`, and shared by every process that has it.
    Given(String),
    /// Names the `cargo` that started the process, in text that can be part of a file name.
    Cargo(String),
    /// The process is a run of its own.
    Alone,
}

/// One process of a run, as its caller describes it.
#[derive(Clone, Debug)]
pub struct Process {
    pub run: RunId,
    /// Tells this process from every other, past or present.
    pub id: String,
    /// Its command line, which names it in reports.
    pub command: String,
    /// The path of its executable. Only the first process of each lists its steps and scenarios.
    pub binary: PathBuf,
    /// Under nextest, which attempt at its test this is, from 1. Such a process writes no report.
    pub nextest_attempt: Option<u64>,
    /// The id of the `bdd cargo` process above this one, which writes the usual page and reads the journal.
    pub owner: Option<String>,
    /// The folder for the journal and the usual HTML page. Without it there is neither.
    pub scratch: Option<PathBuf>,
    /// Whether the Cargo of a [`RunId::Cargo`] is still running, so that its journal must stay.
    pub cargo_is_alive: fn(&str) -> bool,
}
