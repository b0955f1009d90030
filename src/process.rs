//! What a process knows of how it was started.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

/// Whether this process runs one test for nextest.
pub(crate) fn under_nextest() -> bool {
    env::var_os("NEXTEST_RUN_ID").is_some()
}

/// Whether standard output should have colour, unless the command line says.
pub fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// `bdd` in the target directory that this test binary was built into, if it is in one.
pub(crate) fn scratch_folder() -> Option<PathBuf> {
    let binary = env::current_exe().ok()?;
    // It is `target/[triple/]profile/deps/binary`. An archive of nextest's lacks Cargo's own file.
    let marked = binary
        .ancestors()
        .skip(2)
        .take(5)
        .find(|folder| folder.join(".rustc_info.json").exists());
    let usual = binary.ancestors().nth(3).filter(|_| {
        binary
            .parent()
            .is_some_and(|parent| parent.ends_with("deps"))
    });
    Some(marked.or(usual)?.join("bdd"))
}

/// Whether rustdoc built this binary, which it does in a temporary folder with a known prefix.
pub(crate) fn is_doctest() -> bool {
    let in_rustdoc = |folder: &std::ffi::OsStr| folder.to_string_lossy().starts_with("rustdoctest");
    env::current_exe().is_ok_and(|binary| binary.iter().any(in_rustdoc))
}
