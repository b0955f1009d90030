//! Notices that the latest run is an earlier one, since the tests of the present code never started.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A source file or a manifest below `folder` that was changed after `moment`.
pub fn changed_after(folder: &Path, moment: SystemTime) -> Option<PathBuf> {
    let mut folders = vec![folder.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (path, name) = (entry.path(), entry.file_name());
            if name.as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                // Cargo marks what it built.
                folders.extend(Some(path).filter(|path| !path.join("CACHEDIR.TAG").exists()));
            } else if name == "Cargo.toml"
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
