//! What the command steps need of a run, at its start and at its end.

use bdd_commands::{Settings, folder, update};
use bdd_documents::runner::flags::{Arguments, Group};
use bdd_documents::runner::{Screen, plain};
use bdd_runtime::Session;
use bdd_runtime::console::counted;

use crate::launch::Package;

pub(crate) fn flags() -> Group {
    Settings::FLAGS.group()
}

/// The settings before any `#[configure]` function.
pub(crate) fn defaults(package: &Package<'_>) -> Settings {
    let mut settings = Settings::default();
    settings.start.extend(package.folder);
    settings.documents = settings.start.clone();
    settings.add_built(package.binaries);
    settings
}

pub(crate) fn install(mut settings: Settings, arguments: &Arguments) -> Result<(), String> {
    Settings::FLAGS
        .apply(arguments, &mut settings)
        .map_err(|misuse| misuse.to_string())?;
    bdd_commands::install(settings);
    Ok(())
}

/// Rewrites documents for `--update`, and removes files for `--cleanup`.
pub(crate) fn finish(session: &Session) {
    for result in update::apply() {
        match result {
            Ok(update::Updated { file, blocks }) => {
                let line = format!("updated {} in {}", counted(blocks, "block"), file.display());
                Screen::new(true).print(&plain(&line));
            }
            Err(error) => session.fail(&error.to_string()),
        }
    }
    if bdd_commands::settings().cleanup {
        folder::clean_up()
            .iter()
            .for_each(|error| session.fail(&error.to_string()));
    }
}
