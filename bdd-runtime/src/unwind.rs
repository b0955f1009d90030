//! Turns panics into problems.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use crate::{Outcome, Place, Problem};

thread_local! {
    /// Whether `catch` is on this thread's stack.
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_PLACE: Cell<Option<Place>> = const { Cell::new(None) };
    static LAST_BACKTRACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// A payload has no place, so a hook notes it. The hook that was there before still runs.
pub(crate) fn note_places() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if CATCHING.get() {
            LAST_PLACE.set(info.location().map(|at| Place {
                file: at.file().to_owned().into(),
                line: at.line(),
                column: at.column(),
            }));
        }
        earlier(info);
    }));
}

/// Keeps caught panics off standard error, where nothing would capture them.
pub(crate) fn hold_back_messages() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if CATCHING.get() {
            let backtrace = Backtrace::capture();
            LAST_BACKTRACE.set((backtrace.status() == BacktraceStatus::Captured).then(|| backtrace.to_string()));
        } else {
            earlier(info);
        }
    }));
}

/// Ends the running step with `problem`. No panic hook runs.
pub fn raise(problem: Problem) -> ! {
    panic::resume_unwind(Box::new(problem))
}

pub(crate) fn catch(work: &mut dyn FnMut()) -> Result<(), Problem> {
    let nested = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(nested);
    // Taken either way: `work` may have caught a panic of its own.
    let (place, backtrace) = (LAST_PLACE.take(), LAST_BACKTRACE.take());
    match result {
        Ok(()) => Ok(()),
        Err(payload) => Err(match payload.downcast::<Problem>() {
            Ok(problem) => *problem,
            Err(payload) => Problem { place, backtrace, ..read(payload) },
        }),
    }
}

fn read(payload: Box<dyn Any + Send>) -> Problem {
    let Some(message) =
        payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str))
    else {
        // Its `Drop` could panic in turn.
        std::mem::forget(payload);
        return Problem::failed("panicked with a value that is not text");
    };
    let from_macro = |words| message.strip_prefix(words).is_some_and(|rest| rest.is_empty() || rest.starts_with(": "));
    let pending = from_macro("not yet implemented") || from_macro("not implemented");
    Problem { outcome: if pending { Outcome::Pending } else { Outcome::Failed }, ..Problem::failed(message) }
}
