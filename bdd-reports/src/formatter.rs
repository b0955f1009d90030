//! Reports of the user's own, on Cucumber Messages.

use std::io::{self, Write};

use bdd_runtime::Error;
use bdd_runtime::console::plain;
use serde_json::Value;

/// A report that is written from Cucumber Messages.
///
/// A function `fn(&Value, &mut Output) -> Result<(), Error>` is one.
pub trait Formatter {
    /// Called with each envelope of the run, in order.
    fn message(&mut self, envelope: &Value, output: &mut Output<'_>) -> Result<(), Error>;

    /// Called last, even if [`message`](Self::message) failed. The output is closed only when it returns.
    fn finish(&mut self, _output: &mut Output<'_>) -> Result<(), Error> {
        Ok(())
    }
}

impl<F: FnMut(&Value, &mut Output<'_>) -> Result<(), Error>> Formatter for F {
    fn message(&mut self, envelope: &Value, output: &mut Output<'_>) -> Result<(), Error> {
        self(envelope, output)
    }
}

/// Where a [`Formatter`] writes: standard output, or a file that takes its place once it is complete.
pub struct Output<'a> {
    pub(crate) name: &'a str,
    pub(crate) writer: &'a mut dyn Write,
}

impl Output<'_> {
    /// Writes a line to standard error, under the formatter's name.
    pub fn log(&self, text: &str) {
        let _ = io::stderr().write_all(plain(&format!("{}: {text}", self.name)).as_bytes());
    }

    /// Lets `write!` and `writeln!` work without importing [`Write`].
    pub fn write_fmt(&mut self, text: std::fmt::Arguments<'_>) -> io::Result<()> {
        self.writer.write_fmt(text)
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
