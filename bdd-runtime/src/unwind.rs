//! Turns panics into problems.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};

use crate::{Outcome, Place, Problem};

thread_local! {
    /// Whether a step's panic is to be kept from every hook that prints it.
    static IS_QUIET: Cell<bool> = const { Cell::new(false) };
    /// `Some` while [`catch`] is on this thread's stack.
    static CATCHING: RefCell<Option<LastPanic>> = const { RefCell::new(None) };
}

/// What only a panic hook can learn of a panic, since its payload does not say.
#[derive(Default)]
struct LastPanic {
    place: Option<Place>,
    backtrace: Option<String>,
    /// Its message, if that has not been printed.
    held_back: Option<String>,
    /// Whether an earlier panic came in the same call of [`catch`].
    is_repeated: bool,
}

/// Lets `change` see the last panic, and returns whether this thread is catching panics.
fn if_catching(change: impl FnOnce(&mut LastPanic)) -> bool {
    // A thread that is ending may have lost its thread-locals.
    let caught = CATCHING.try_with(|last| last.borrow_mut().as_mut().map(change));
    matches!(caught, Ok(Some(())))
}

/// Notes where steps panic, and shows `see` each panic, with whether a step is running on its thread. The hook that
/// was there before still runs.
pub fn watch_panics(see: impl Fn(&PanicHookInfo<'_>, bool) + Send + Sync + 'static) {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let mut is_first = false;
        let is_caught = if_catching(|last| {
            is_first = last.place.is_none();
            last.place = info.location().map(|at| Place {
                file: at.file().to_owned().into(),
                line: at.line(),
                column: at.column(),
            });
        });
        see(info, is_caught);
        // A second panic may abort the process, and must then be seen.
        if !(is_first && IS_QUIET.get()) {
            earlier(info);
        }
    }));
}

/// Puts the messages and backtraces of steps' panics in their records, and keeps them off standard error.
///
/// A harness that cannot capture output calls this before any user code, so that a user's hook still runs.
pub fn hold_back_panics() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let is_caught = if_catching(|last| {
            // A second panic may abort the process, and then no record would tell of either.
            if let Some(first) = last.held_back.take() {
                eprintln!("{first}");
                last.is_repeated = true;
            }
            if last.is_repeated {
                eprintln!("{info}");
            } else {
                last.held_back = Some(info.to_string());
            }
            let backtrace = Backtrace::capture();
            last.backtrace =
                (backtrace.status() == BacktraceStatus::Captured).then(|| shorten(&backtrace));
        });
        if !is_caught {
            earlier(info);
        }
    }));
}

/// The frames from the panic down to the user's step, or with `RUST_BACKTRACE=full` all of them.
fn shorten(backtrace: &Backtrace) -> String {
    let whole = backtrace.to_string();
    let mut frames = String::new();
    let mut below_panic = false;
    let mut kept = false;
    for line in whole.lines() {
        // A frame is `12: symbol`, and then perhaps a line with its place.
        if let Some((_, symbol)) = line.split_once(": ") {
            let symbol = symbol.strip_prefix('<').unwrap_or(symbol);
            if below_panic
                && (symbol.contains("::__call") || symbol.starts_with("bdd_runtime::unwind::"))
            {
                break;
            }
            kept = below_panic
                && !symbol.starts_with("core::panicking::")
                && !symbol.contains("rust_begin_unwind");
            below_panic |= symbol.contains("__rust_end_short_backtrace");
        }
        if kept {
            frames.push_str(line);
            frames.push('\n');
        }
    }
    let full = std::env::var_os("RUST_BACKTRACE").is_some_and(|style| style == "full");
    if full || frames.is_empty() {
        whole
    } else {
        frames
    }
}

/// Whether this thread still has the thread-locals that steps need. One that is exiting has lost those that it used.
pub fn can_run_steps() -> bool {
    CATCHING.try_with(|_| ()).is_ok()
}

/// Ends the running step with `problem`. No panic hook runs.
pub fn raise(problem: Problem) -> ! {
    panic::resume_unwind(Box::new(problem))
}

/// Does `work`, which does not unwind, without printing the panics of its steps.
pub(crate) fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let was_quiet = IS_QUIET.replace(true);
    let result = work();
    IS_QUIET.set(was_quiet);
    result
}

/// Does `work`, and turns its panic or what it [`raise`]s into a problem.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Problem> {
    let outer = CATCHING.replace(Some(LastPanic::default()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let last = CATCHING.replace(outer).unwrap_or_default();
    result.map_err(|payload| match payload.downcast::<Problem>() {
        Ok(problem) => *problem,
        Err(payload) => {
            let mut problem = problem_of(payload);
            problem.place = last.place;
            // What is pending needs no tracking down.
            if problem.outcome == Outcome::Failed {
                problem.backtrace = last.backtrace;
            }
            problem
        }
    })
}

fn problem_of(payload: Box<dyn Any + Send>) -> Problem {
    let literal = payload.downcast_ref::<&str>().copied();
    let Some(message) = literal.or(payload.downcast_ref::<String>().map(String::as_str)) else {
        // Its `Drop` could panic in turn.
        std::mem::forget(payload);
        return Problem::failed("panicked with a value that is not text");
    };
    // These are the documented messages of `todo!` and `unimplemented!`. Either outcome fails the test.
    let opening = message
        .split_once(": ")
        .map_or(message, |(opening, _)| opening);
    let outcome = match opening {
        "not yet implemented" | "not implemented" => Outcome::Pending,
        _ => Outcome::Failed,
    };
    Problem {
        outcome,
        ..Problem::failed(message)
    }
}
