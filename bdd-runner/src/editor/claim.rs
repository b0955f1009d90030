//! A test binary's note of the documents that it runs. Only a run can know what `bdd::documents(..)` is given.
//!
//! Each path has a file beside the binary, so that processes need no lock, and `cargo clean` removes it.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::json;

use crate::Environment;
use crate::environment::is_test_binary;
use crate::suite::Roots;

/// A claim's file is named `BINARY.HASH.bdd-documents`, and was modified when its documents last ran.
pub const EXTENSION: &str = "bdd-documents";

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub package: PathBuf,
    /// A file or folder, from the package.
    pub path: String,
}

impl Claim {
    pub fn read(file: &Path) -> Option<Self> {
        let (package, path) = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
        Some(Self { package, path })
    }
}

/// Notes that this binary runs the documents in `roots`. Only an editor would miss that, so it fails no run.
pub(crate) fn leave(environment: &Environment, roots: &Roots) {
    let name = environment.binary.file_stem().unwrap_or_default();
    let name = name.to_string_lossy();
    let target = environment.scratch.as_deref().and_then(Path::parent);
    let Some(target) = target.filter(|_| is_test_binary(&name)) else {
        return;
    };
    for path in &roots.paths {
        // Documents that a test has made are elsewhere, and may have a new path each time.
        let place = roots.base.join(path);
        if !place.starts_with(&environment.root) || place.starts_with(target.join("tmp")) {
            continue;
        }
        let mut hasher = DefaultHasher::new();
        place.hash(&mut hasher);
        let file = format!("{name}.{:x}.{EXTENSION}", hasher.finish());
        let file = environment.binary.with_file_name(file);
        // Writing it again would leave it empty for a moment.
        let _ = match Claim::read(&file) {
            Some(_) => (File::options().write(true).open(&file))
                .and_then(|file| file.set_modified(SystemTime::now())),
            None => fs::write(&file, json!([roots.base.to_str(), path]).to_string()),
        };
    }
}
