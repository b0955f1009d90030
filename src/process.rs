//! What a process knows of how it was started.

use std::env;
use std::io::{self, IsTerminal};

/// Whether this process runs one test for nextest.
pub(crate) fn under_nextest() -> bool {
    env::var_os("NEXTEST_RUN_ID").is_some()
}

/// Whether standard output should have colour, unless the command line says.
pub(crate) fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
}
