//! Panics on the threads and tasks that steps spawn.
//!
//! Nothing says whether such a panic is handled, so by default it is only shown. A task's shows at the step that is
//! running. Nothing says who spawned a thread, so its panic belongs to the run.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::thread;

use bdd_runtime::lock;

/// What a panic on a spawned thread or task does to the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThreadPanics {
    /// As in any Rust test, it fails nothing by itself. The run ends with a warning.
    #[default]
    Warn,
    /// It fails the run, even if a step joined the thread and expected it.
    FailAll,
    /// It fails nothing, and there is no warning.
    Allow,
}

/// The panics outside steps on threads of one name.
struct Seen {
    thread: Option<String>,
    count: usize,
    first: String,
}

/// The panics that no step caught, in the order that their threads first panicked.
#[derive(Clone, Default)]
pub(crate) struct PanicLog(Arc<Mutex<Vec<Seen>>>);

impl PanicLog {
    /// Starts to watch the panics of this process.
    pub(crate) fn start() -> Self {
        let log = Self::default();
        let panics = log.0.clone();
        bdd_runtime::watch_panics(move |info, is_in_step| {
            // With a paused clock, tasks run on their scenario's thread.
            if is_in_step && !is_in_task() {
                return;
            }
            bdd_runtime::log_about_task(format!("a task {info}"));
            let thread = thread::current().name().map(str::to_owned);
            let mut panics = lock(&panics);
            match panics.iter_mut().rfind(|seen| seen.thread == thread) {
                Some(seen) => seen.count += 1,
                None => panics.push(Seen {
                    thread,
                    count: 1,
                    first: info.to_string(),
                }),
            }
        });
        log
    }

    /// Describes the panics, if there were any. Those of plain tests are libtest's to judge.
    ///
    /// libtest gives a test's thread the name of the test. `tests` lists those names, and is called only if a
    /// thread with a name has panicked.
    pub(crate) fn summary(&self, tests: impl FnOnce() -> HashSet<String>) -> Option<String> {
        let mut panics = std::mem::take(&mut *lock(&self.0));
        if panics.iter().any(|seen| seen.thread.is_some()) {
            let tests = tests();
            panics.retain(|seen| {
                !seen
                    .thread
                    .as_ref()
                    .is_some_and(|name| tests.contains(name))
            });
        }
        let first = &panics.first()?.first;
        let what = match panics.iter().map(|seen| seen.count).sum::<usize>() {
            1 => format!("a spawned thread or task {first}"),
            count => {
                format!("spawned threads or tasks panicked {count} times, and the first {first}")
            }
        };
        Some(format!(
            "{what}\nhelp: if that is expected, set `config.thread_panics` to `ThreadPanics::Allow`"
        ))
    }
}

#[cfg(feature = "tokio")]
fn is_in_task() -> bool {
    tokio::task::try_id().is_some()
}

#[cfg(not(feature = "tokio"))]
fn is_in_task() -> bool {
    false
}
