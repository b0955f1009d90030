//! Notices that the latest run is an earlier one, since the tests of the present code never started.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bdd_runner::suite::is_passed_over;

/// A source file or a manifest below `folder` that was changed after `moment`.
pub fn changed_after(folder: &Path, moment: SystemTime) -> Option<PathBuf> {
    let mut folders = vec![folder.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            if is_passed_over(&entry, is_folder) {
                continue;
            }
            if is_folder {
                folders.push(path);
            } else if path.ends_with("Cargo.toml")
                || path.extension().is_some_and(|extension| extension == "rs")
            {
                // A time in the future is a wrong clock's, and no run would ever be later.
                let changed = path.metadata().and_then(|file| file.modified());
                if changed.is_ok_and(|changed| moment < changed && changed <= SystemTime::now()) {
                    return Some(path);
                }
            }
        }
    }
    None
}
