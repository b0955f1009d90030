//! What the steps of this run have made outside their temporary folders.

use std::cmp;
use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::SystemTime;

use bdd_runtime::lock;

use super::disk::{self, Last};
use super::error::{Doing, Error};

/// Each path with the time of its birth, where the file system keeps one.
type Made = HashMap<PathBuf, Option<SystemTime>>;

fn made() -> MutexGuard<'static, Made> {
    static MADE: LazyLock<Mutex<Made>> = LazyLock::new(Mutex::default);
    lock(&MADE)
}

pub(super) fn note(path: &Path) {
    made().insert(
        path.to_owned(),
        fs::symlink_metadata(path)
            .and_then(|entry| entry.created())
            .ok(),
    );
}

/// A program may have moved something older into the place of what a step made.
fn is_ours(born: Option<SystemTime>, entry: &Metadata) -> bool {
    !entry.is_symlink() && entry.created().ok() >= born
}

/// Whether steps made this and all that is in it.
pub(super) fn is_all_ours(path: &Path) -> bool {
    let made = made();
    disk::walk(path, &mut |path, entry| {
        made.get(path).is_some_and(|&born| is_ours(born, entry))
    })
    .unwrap_or(false)
}

/// For `--cleanup`: removes what steps made outside their temporary folders, but no directory that holds anything
/// else. Call it when the run ends, since under `--exec-dir` a scenario may use the files of an earlier one.
pub fn clean_up() -> Vec<Error> {
    clean_up_below(Path::new(""))
}

pub(super) fn clean_up_below(root: &Path) -> Vec<Error> {
    let mut paths: Vec<_> = made()
        .extract_if(|path, _| path.starts_with(root))
        .collect();
    paths.sort_by_key(|(path, _)| cmp::Reverse(path.as_os_str().len()));
    paths
        .iter()
        .filter_map(|(path, born)| remove(path, *born).err())
        .collect()
}

fn remove(path: &Path, born: Option<SystemTime>) -> Result<(), Error> {
    // A directory above it may have become a link.
    let in_place = disk::resolve(path, Last::Keep).is_ok_and(|now| now == path);
    let Some(entry) = disk::entry(path)?.filter(|entry| in_place && is_ours(born, entry)) else {
        return Ok(());
    };
    match if entry.is_dir() {
        fs::remove_dir(path)
    } else {
        fs::remove_file(path)
    } {
        Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => Ok(()),
        result => result.doing("remove", path),
    }
}
