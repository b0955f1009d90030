//! The binaries that the project builds, by name.

use std::env;
use std::path::{Path, PathBuf};

use super::Error;
use crate::Settings;

/// Where the program of this name is, if it is one of the project's.
pub(super) fn find(name: &str, settings: &Settings) -> Result<Option<PathBuf>, Error> {
    if let Some((_, path)) = settings.programs.iter().rfind(|(known, _)| known == name) {
        return Ok(Some(settings.start.join(path)));
    }
    let Some(built) = env::current_exe().ok().as_deref().and_then(profile_folder) else {
        return Ok(None);
    };
    let found = built.join(name.to_owned() + env::consts::EXE_SUFFIX);
    if name.contains(std::path::is_separator) || !found.is_file() {
        return Ok(None);
    }
    // Under the standard harness there is no list, but nextest and recent versions of Cargo say what they built.
    let variables =
        ["NEXTEST_BIN_EXE_", "CARGO_BIN_EXE_"].map(|prefix| env::var_os(format!("{prefix}{name}")));
    let is_it = |path| Path::new(path).canonicalize().ok() == found.canonicalize().ok();
    if !settings.lists_built && variables.iter().flatten().any(is_it) {
        return Ok(Some(found));
    }
    // `PATH` could lead to an installed copy, and this one is as old as its last build.
    Err(Error::NotBuilt {
        name: name.to_owned(),
        found,
    })
}

/// A test binary is in `deps`, and its package's binaries are beside that.
fn profile_folder(test: &Path) -> Option<PathBuf> {
    test.parent()
        .filter(|folder| folder.ends_with("deps"))?
        .parent()
        .map(Path::to_owned)
}

impl Settings {
    /// Adds what Cargo built for this test, given where each was at compile time.
    #[doc(hidden)]
    pub fn add_built(&mut self, binaries: &[(&str, &str)]) {
        self.lists_built = true;
        for &(name, path) in binaries {
            // An archive of nextest's moves them.
            let moved = env::var_os(format!("NEXTEST_BIN_EXE_{name}"))
                .or_else(|| env::var_os(format!("NEXTEST_BIN_EXE_{}", name.replace('-', "_"))));
            self.programs.insert(
                0,
                (
                    name.to_owned(),
                    moved.map_or_else(|| path.into(), PathBuf::from),
                ),
            );
        }
    }
}
