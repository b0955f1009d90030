//! Panics on the threads and tasks that steps spawn.
//!
//! Nothing says who spawned a thread, so these belong to the run.

use std::panic::PanicHookInfo;
use std::sync::Mutex;
use std::thread;

use crate::console::plain;
use crate::{Run, lock};

/// What a panic on a spawned thread or task does to the run.
#[derive(Clone, Copy, Debug, Default)]
pub enum ThreadPanics {
    /// It fails the run if it is on a Tokio task, or on Linux, on a thread whose `JoinHandle` has been dropped.
    /// Any other may be joined and expected, and gives a warning.
    #[default]
    FailDetached,
    /// It fails the run, even if a step joined the thread and expected it.
    FailAll,
    /// Nothing, unless a step joins the thread and fails.
    Allow,
}

/// Says whether it is likely that nobody will join the calling thread or task.
pub type IsDetached = fn() -> bool;

/// How many there were, and the first.
struct Seen(usize, String);

static JOINABLE: Mutex<Seen> = Mutex::new(Seen(0, String::new()));
static DETACHED: Mutex<Seen> = Mutex::new(Seen(0, String::new()));

/// Notes a panic that no step will catch, unless it may be that of a plain test: libtest names its thread after it.
pub(crate) fn note(info: &PanicHookInfo<'_>, is_detached: Option<IsDetached>) {
    let could_be_a_test = |name: &str| {
        name.chars()
            .all(|it| it.is_alphanumeric() || matches!(it, '_' | ':' | '#'))
    };
    // The end of the run waits for this lock, and so for the answer.
    let mut seen = lock(&DETACHED);
    if !is_detached.is_some_and(|is_detached| is_detached()) {
        if thread::current().name().is_some_and(could_be_a_test) {
            return;
        }
        seen = lock(&JOINABLE);
    }
    seen.0 += 1;
    if seen.0 == 1 {
        seen.1 = info.to_string();
    }
}

fn told(seen: &Mutex<Seen>, kind: &str) -> Option<String> {
    match &*lock(seen) {
        Seen(0, _) => None,
        Seen(1, first) => Some(format!("a {kind} thread or task {first}")),
        Seen(count, first) => Some(format!(
            "{kind} threads or tasks panicked {count} times, and the first {first}"
        )),
    }
}

impl ThreadPanics {
    /// Returns the warning, which may be empty.
    pub(crate) fn judge(self, run: &mut Run) -> String {
        const HELP: &str =
            "help: if that is expected, set `config.thread_panics` to `ThreadPanics::Allow`";
        let (detached, joinable) = (told(&DETACHED, "detached"), told(&JOINABLE, "spawned"));
        let (faults, warning) = match self {
            Self::FailDetached => ([detached, None], joinable),
            Self::FailAll => ([detached, joinable], None),
            Self::Allow => return String::new(),
        };
        for fault in faults.iter().filter_map(Option::as_ref) {
            run.faults.push(format!("{fault}\n{HELP}"));
        }
        warning.map_or(String::new(), |warning| {
            plain(&format!("warning: {warning}\n{HELP}"))
        })
    }
}
