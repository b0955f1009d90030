//! The one sentence that uses a shell.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
#[cfg(windows)]
use std::fs::copy as link;
#[cfg(unix)]
use std::os::unix::fs::symlink as link;
use std::{env, io};

use tempfile::TempDir;

use super::{Commands, Error};
use crate::process::Streams;

pub(super) fn run(script: &str, streams: Streams, state: &mut Commands) -> Result<(), Error> {
    // What a value would mean in a script depends on the quotes around it, and only the shell knows those.
    if let Some(name) = state.saved.first_used_in(script) {
        return Err(Error::SavedInScript(name.to_owned()));
    }
    let path = path_with_programs(state).map_err(|error| {
        Error::Unmet(format!(
            "cannot put the project's programs on the script's PATH: {error}"
        ))
    })?;
    let lasting = state.environment.len();
    state.environment.extend(state.saved.variables());
    state
        .environment
        .extend(path.map(|path| ("PATH".into(), path)));
    let words = ["sh", "-e", "-c", "--", script].map(str::to_owned);
    let result = state.start("sh -e", words.into(), streams);
    state.environment.truncate(lasting);
    result
}

/// A script must find the project's programs as a command does, or it would test an installed copy. They get a folder
/// of their own, since stale binaries may lie beside them.
fn path_with_programs(state: &mut Commands) -> io::Result<Option<OsString>> {
    let settings = &state.steps.settings;
    if settings.programs.is_empty() {
        return Ok(None);
    }
    let links = TempDir::with_prefix("bdd-")?;
    // Of two with one name the later counts.
    for (name, program) in settings.programs.iter().rev() {
        let file = links.path().join(format!("{name}{EXE_SUFFIX}"));
        let program = settings.start.join(program);
        if !name.contains(std::path::is_separator) && !file.exists() && program.exists() {
            link(program, file)?;
        }
    }
    let rest = state.variable("PATH");
    let folders = [links.path().to_owned()]
        .into_iter()
        .chain(rest.iter().flat_map(env::split_paths));
    let path = env::join_paths(folders).map_err(io::Error::other)?;
    state.links.push(links);
    Ok(Some(path))
}
