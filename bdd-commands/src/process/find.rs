//! Finds the program that a command names.

use std::env;
use std::path::Path;
use std::process::Command;

use super::{Error, Invocation, system};

/// The first executable file of this name in the scenario's folder, where the run started, or on `PATH`.
pub(super) fn command(name: &str, invocation: &Invocation<'_>) -> Result<Command, Error> {
    let on_path = !name.contains(std::path::is_separator);
    let given = invocation
        .environment
        .iter()
        .rfind(|(variable, _)| system::is_path_variable(variable));
    let path = given
        .map(|(_, value)| value.clone())
        .or_else(|| env::var_os("PATH"))
        .filter(|_| on_path);
    let near = [invocation.folder, invocation.start].map(Path::to_owned);

    let mut not_executable = None;
    for (place, folder) in near
        .into_iter()
        .chain(path.iter().flat_map(env::split_paths))
        .enumerate()
    {
        let file = system::program_file(invocation.folder.join(folder).join(name));
        match file.metadata() {
            Ok(metadata) if metadata.is_file() && system::is_executable(&metadata) => {
                if system::needs_shell(&file) {
                    return Err(Error::NeedsShell(file));
                }
                // Programs print their own name, so they get it as typed wherever that still leads to them.
                // Place 0 is the scenario's folder, 1 is where the run started, and the rest are on `PATH`.
                return Ok(match place {
                    0 if cfg!(unix) && on_path => Command::new(Path::new(".").join(name)),
                    0 if cfg!(unix) => Command::new(name),
                    0 | 1 => Command::new(file),
                    _ => system::command_named(&file, name),
                });
            }
            Ok(metadata) if metadata.is_file() => not_executable = not_executable.or(Some(file)),
            _ => {}
        }
    }
    let not_found = || Error::NotFound {
        program: name.to_owned(),
        start: invocation.start.to_owned(),
        on_path,
    };
    Err(not_executable.map_or_else(not_found, Error::NotExecutable))
}

/// Looks for the invocation's program, and does not start it.
pub(crate) fn can_start(invocation: &Invocation<'_>) -> Result<(), Error> {
    command(&invocation.words[0], invocation).map(drop)
}

/// Windows has no mode, so there the name decides.
pub(crate) fn is_executable(file: &Path) -> bool {
    file.metadata()
        .is_ok_and(|entry| system::is_executable(&entry))
        && (cfg!(unix) || !system::needs_shell(file))
}
