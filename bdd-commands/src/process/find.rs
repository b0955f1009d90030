//! Finds the program that a command names.

use std::env;
use std::path::Path;
use std::process::Command;

use super::{Error, Launch, system};

/// The first executable file of this name in the scenario's folder, where the run started, or on `PATH`.
pub(super) fn command(name: &str, launch: &Launch<'_>) -> Result<Command, Error> {
    let on_path = !name.contains(std::path::is_separator);
    let given = launch
        .environment
        .iter()
        .rfind(|(variable, _)| system::is_path_variable(variable));
    let path = given
        .map(|(_, value)| value.clone())
        .or_else(|| env::var_os("PATH"))
        .filter(|_| on_path);
    let near = [launch.folder, launch.start].map(Path::to_owned);

    let mut unfit = None;
    for (place, folder) in near
        .into_iter()
        .chain(path.iter().flat_map(env::split_paths))
        .enumerate()
    {
        let file = system::program_file(launch.folder.join(folder).join(name));
        match file.metadata() {
            Ok(metadata) if metadata.is_file() && system::is_executable(&metadata) => {
                if system::needs_shell(&file) {
                    return Err(Error::NeedsShell(file));
                }
                // Programs print their own name, so they get it as typed wherever that still leads to them.
                return Ok(match place {
                    0 if cfg!(unix) && on_path => Command::new(Path::new(".").join(name)),
                    0 if cfg!(unix) => Command::new(name),
                    0 | 1 => Command::new(file),
                    _ => system::command_named(&file, name),
                });
            }
            Ok(metadata) if metadata.is_file() => unfit = unfit.or(Some(file)),
            _ => {}
        }
    }
    let not_found = || Error::NotFound {
        program: name.to_owned(),
        start: launch.start.to_owned(),
        on_path,
    };
    Err(unfit.map_or_else(not_found, Error::NotExecutable))
}
