//! Output that keeps a progress bar below it on a terminal.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

const CELLS: usize = 30;
const ERASE_LINE: &str = "\r\x1b[K";

static LOST: OnceLock<io::Error> = OnceLock::new();

/// Where a front end prints while tests run. A closed stream does not change the verdict.
pub struct Screen {
    to_stderr: bool,
    /// How many tests there are, while the bar is shown.
    total: Option<usize>,
    done: usize,
    failed: usize,
}

impl Screen {
    /// `to_stderr` leaves standard output to a report.
    pub fn new(to_stderr: bool) -> Self {
        Self {
            to_stderr,
            total: None,
            done: 0,
            failed: 0,
        }
    }

    /// Shows the bar from now on, if this is a terminal.
    pub fn show_bar(&mut self, total: usize) {
        let is_terminal = if self.to_stderr {
            io::stderr().is_terminal()
        } else {
            io::stdout().is_terminal()
        };
        if is_terminal && total > 1 && env::var_os("TERM").is_none_or(|term| term != "dumb") {
            self.total = Some(total);
            self.print("");
        }
    }

    pub fn hide_bar(&mut self) {
        if self.total.take().is_some() {
            self.write(ERASE_LINE);
        }
    }

    pub(super) fn has_bar(&self) -> bool {
        self.total.is_some()
    }

    /// Counts a test that has ended. The bar moves at the next [`print`](Self::print).
    pub fn advance(&mut self, failed: bool) {
        self.done += 1;
        self.failed += usize::from(failed);
    }

    /// Prints in one write. With a bar, `text` must be whole lines.
    pub fn print(&self, text: &str) {
        let Some(total) = self.total else {
            return self.write(text);
        };
        let (done, filled) = (self.done, "=".repeat(CELLS * self.done / total));
        let failed = if self.failed == 0 {
            String::new()
        } else {
            format!(", {} failed", self.failed)
        };
        // The cursor goes back, so that what a step prints starts at the margin.
        self.write(&format!(
            "{ERASE_LINE}{text}[{filled:CELLS$}] {done}/{total}{failed}\r"
        ));
    }

    fn write(&self, text: &str) {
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
            let _ = LOST.set(error);
        }
    }

    /// Whether standard output took all that its reader wanted. If not, as on a full disk, this says so.
    pub fn delivered() -> bool {
        let complain = |error: &&io::Error| {
            Self::new(true).print(&format!("error: could not print: {error}\n"))
        };
        LOST.get().inspect(complain).is_none()
    }
}
