//! Folders and files that tests make.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

/// The `tmp` folder of the target directory. Cargo names it only to test binaries, and not to a library like this one.
pub fn scratch_folder() -> PathBuf {
    let binary = env::current_exe().expect("the test binary has a path");
    let target = binary
        .ancestors()
        .nth(3)
        .expect("the test binary is in `PROFILE/deps`");
    let folder = target.join("tmp");
    fs::create_dir_all(&folder).expect("the folder can be made");
    folder
}

/// An empty folder in the target directory. It stays until the next run, so each test needs a `name` of its own.
pub fn folder(name: &str) -> PathBuf {
    let folder = scratch_folder().join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).expect("the last run's folder can be removed");
    }
    fs::create_dir_all(&folder).expect("the folder can be made");
    folder
}

/// An empty folder that no other test has. The caller removes it.
pub fn unique_folder() -> PathBuf {
    folder(&unique_name())
}

pub(crate) fn unique_name() -> String {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    format!(
        "test-{}-{}",
        process::id(),
        COUNT.fetch_add(1, Ordering::Relaxed)
    )
}

/// Writes a file, and makes the folders above it.
pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().expect("the file is in a folder"))
        .expect("the folder can be made");
    fs::write(path, text).expect("the file can be written");
}
