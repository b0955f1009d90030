//! Turns panics into problems.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use crate::stray::{self, IsDetached};
use crate::{Outcome, Place, Problem};

thread_local! {
    /// Whether `catch` is on this thread's stack.
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_PLACE: Cell<Option<Place>> = const { Cell::new(None) };
    static LAST_BACKTRACE: Cell<Option<String>> = const { Cell::new(None) };
    static HELD_BACK: Cell<String> = const { Cell::new(String::new()) };
}

/// A payload has no place, so a hook notes it. The hook that was there before still runs.
pub(crate) fn note_places(is_detached: Option<IsDetached>) {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if CATCHING.get() {
            LAST_PLACE.set(info.location().map(|at| Place {
                file: at.file().to_owned().into(),
                line: at.line(),
                column: at.column(),
            }));
        } else {
            stray::note(info, is_detached);
        }
        earlier(info);
    }));
}

/// Keeps caught panics off standard error, where nothing would capture them.
pub(crate) fn hold_back_messages() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if CATCHING.get() {
            let held = format!("{}{info}\n", HELD_BACK.take());
            // The process is about to abort, so no record will tell of these.
            if held.ends_with("panic in a destructor during cleanup\n") {
                eprint!("{held}");
            }
            HELD_BACK.set(held);
            let backtrace = Backtrace::capture();
            LAST_BACKTRACE
                .set((backtrace.status() == BacktraceStatus::Captured).then(|| shown(&backtrace)));
        } else {
            earlier(info);
        }
    }));
}

/// The frames from the panic down to the user's step, or with `RUST_BACKTRACE=full` all of them.
fn shown(backtrace: &Backtrace) -> String {
    let whole = backtrace.to_string();
    let (mut frames, mut below_panic, mut kept) = (String::new(), false, false);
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

/// Ends the running step with `problem`. No panic hook runs.
pub fn raise(problem: Problem) -> ! {
    panic::resume_unwind(Box::new(problem))
}

pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Problem> {
    let nested = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(nested);
    // Taken either way: `work` may have caught a panic of its own.
    HELD_BACK.take();
    let (place, backtrace) = (LAST_PLACE.take(), LAST_BACKTRACE.take());
    match result {
        Ok(value) => Ok(value),
        Err(payload) => Err(match payload.downcast::<Problem>() {
            Ok(problem) => *problem,
            Err(payload) => {
                let problem = read(payload);
                // What is pending needs no tracking down.
                let backtrace = if problem.outcome == Outcome::Failed {
                    backtrace
                } else {
                    None
                };
                Problem {
                    place,
                    backtrace,
                    ..problem
                }
            }
        }),
    }
}

fn read(payload: Box<dyn Any + Send>) -> Problem {
    let Some(message) = payload
        .downcast_ref::<&str>()
        .copied()
        .or(payload.downcast_ref::<String>().map(String::as_str))
    else {
        // Its `Drop` could panic in turn.
        std::mem::forget(payload);
        return Problem::failed("panicked with a value that is not text");
    };
    let from_macro = |words| {
        message
            .strip_prefix(words)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(": "))
    };
    let pending = from_macro("not yet implemented") || from_macro("not implemented");
    Problem {
        outcome: if pending {
            Outcome::Pending
        } else {
            Outcome::Failed
        },
        ..Problem::failed(message)
    }
}
