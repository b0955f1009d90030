//! Output that keeps a progress bar below it on a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;

use bdd_runtime::lock;

use crate::{Environment, print_error};

const CELLS: usize = 30;
const ERASE_LINE: &str = "\r\x1b[K";

/// Where a front end prints. A closed stream does not change the verdict.
#[derive(Default)]
pub struct Screen(Mutex<State>);

#[derive(Default)]
struct State {
    to_stderr: bool,
    bar: Option<Bar>,
    /// Why standard output did not take something.
    lost: Option<io::Error>,
}

struct Bar {
    total: usize,
    done: usize,
    failed: usize,
}

impl Screen {
    /// Leaves standard output to a report from now on.
    pub fn move_to_stderr(&self) {
        lock(&self.0).to_stderr = true;
    }

    /// Shows a bar for this many tests from now on, if this is a terminal.
    pub fn show_bar(&self, total: usize, environment: &Environment) {
        let mut state = lock(&self.0);
        let is_terminal = if state.to_stderr {
            io::stderr().is_terminal()
        } else {
            io::stdout().is_terminal()
        };
        if is_terminal && total > 1 && !environment.is_dumb_terminal() {
            state.bar = Some(Bar {
                total,
                done: 0,
                failed: 0,
            });
            state.print("");
        }
    }

    pub fn hide_bar(&self) {
        let mut state = lock(&self.0);
        if state.bar.take().is_some() {
            state.write(ERASE_LINE);
        }
    }

    pub(crate) fn has_bar(&self) -> bool {
        lock(&self.0).bar.is_some()
    }

    /// Counts a test that has ended. The bar moves at the next [`print`](Self::print).
    pub fn advance(&self, failed: bool) {
        if let Some(bar) = &mut lock(&self.0).bar {
            bar.done += 1;
            bar.failed += usize::from(failed);
        }
    }

    /// Prints in one write. With a bar, `text` must be whole lines.
    pub fn print(&self, text: &str) {
        lock(&self.0).print(text);
    }

    /// Whether standard output took all that its reader wanted. If not, as on a full disk, this says so.
    pub fn close(self) -> bool {
        let lost = lock(&self.0).lost.take();
        if let Some(error) = &lost {
            print_error(format!("could not print: {error}"));
        }
        lost.is_none()
    }
}

impl State {
    fn print(&mut self, text: &str) {
        let Some(Bar {
            total,
            done,
            failed,
        }) = self.bar
        else {
            return self.write(text);
        };
        let filled = "=".repeat(CELLS * done / total);
        let failed = if failed == 0 {
            String::new()
        } else {
            format!(", {failed} failed")
        };
        // The cursor goes back, so that what a step prints starts at the margin.
        self.write(&format!(
            "{ERASE_LINE}{text}[{filled:CELLS$}] {done}/{total}{failed}\r"
        ));
    }

    fn write(&mut self, text: &str) {
        let write = |stream: &mut dyn Write| {
            stream
                .write_all(text.as_bytes())
                .and_then(|()| stream.flush())
        };
        if self.to_stderr {
            let _ = write(&mut io::stderr().lock());
        } else if let Err(error) = write(&mut io::stdout().lock())
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            self.lost = Some(error);
        }
    }
}
