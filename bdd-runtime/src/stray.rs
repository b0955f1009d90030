//! Panics on the threads and tasks that steps spawn.
//!
//! Nothing says who spawned a thread, or whether anyone will join it, so these belong to the run.

use std::panic::PanicHookInfo;
use std::sync::Mutex;
use std::thread;

use crate::console::Page;
use crate::{Run, lock};

/// What a panic on a spawned thread or task does to the run.
#[derive(Clone, Copy, Debug, Default)]
pub enum ThreadPanics {
    /// The run ends with a warning.
    #[default]
    Warn,
    /// The run fails, even if a step joined the thread and expected the panic.
    Fail,
    /// Nothing, unless a step joins the thread and fails.
    Allow,
}

/// How many there were, and the first.
static SEEN: Mutex<(usize, String)> = Mutex::new((0, String::new()));

/// Notes a panic that no step will catch, unless it may be that of a plain test: libtest names its thread after it.
pub(crate) fn note(info: &PanicHookInfo<'_>) {
    let could_be_a_test = |name: &str| name.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | ':' | '#'));
    if !thread::current().name().is_some_and(could_be_a_test) {
        let (told, mut seen) = (info.to_string(), lock(&SEEN));
        seen.0 += 1;
        if seen.0 == 1 {
            seen.1 = told;
        }
    }
}

impl ThreadPanics {
    /// Returns the warning, if there is to be one.
    pub(crate) fn judge(self, run: &mut Run) -> String {
        let mut page = Page::new(false);
        let told = match std::mem::take(&mut *lock(&SEEN)) {
            (0, _) => return page.text,
            (1, first) => format!("a spawned thread {first}"),
            (count, first) => format!("spawned threads panicked {count} times, and the first {first}"),
        };
        match self {
            Self::Warn => {
                let help = "help: set `config.thread_panics` to `ThreadPanics::Fail` or `ThreadPanics::Allow`";
                page.paragraph(&format!("warning: {told}\n{help}"), None);
            }
            Self::Fail => run.faults.push(told),
            Self::Allow => {}
        }
        page.text
    }
}
