//! What the steps of this run have made outside their temporary folders.

use std::cmp;
use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use bdd_runtime::lock;

use super::disk::{self, Last};
use super::error::{Error, IoContext};

/// Each path with its creation time, where the file system keeps one.
#[derive(Default)]
pub(crate) struct Created(Mutex<HashMap<PathBuf, Option<SystemTime>>>);

impl Created {
    pub(super) fn add(&self, path: &Path) {
        let born = fs::symlink_metadata(path)
            .and_then(|entry| entry.created())
            .ok();
        lock(&self.0).insert(path.to_owned(), born);
    }

    /// Whether steps made this and all that is in it.
    pub(super) fn is_all_ours(&self, path: &Path) -> bool {
        let created = lock(&self.0);
        disk::walk(path, |path, entry| {
            created.get(path).is_some_and(|&born| is_ours(born, entry))
        })
        .unwrap_or(false)
    }

    /// Removes what steps made, but no directory that holds anything else.
    pub(crate) fn remove_all(&self) -> Vec<Error> {
        let mut paths: Vec<_> = lock(&self.0).drain().collect();
        // The longest go first, so that a directory is emptied before its own turn.
        paths.sort_by_key(|(path, _)| cmp::Reverse(path.as_os_str().len()));
        paths
            .iter()
            .filter_map(|(path, born)| remove(path, *born).err())
            .collect()
    }
}

/// A program may have moved something older into the place of what a step made.
fn is_ours(born: Option<SystemTime>, entry: &Metadata) -> bool {
    !entry.is_symlink() && entry.created().ok() >= born
}

fn remove(path: &Path, born: Option<SystemTime>) -> Result<(), Error> {
    // A directory above it may have become a link.
    let in_place = disk::resolve(path, Last::Keep).is_ok_and(|now| now == path);
    let Some(entry) = disk::entry(path)?.filter(|entry| in_place && is_ours(born, entry)) else {
        return Ok(());
    };
    let removed = if entry.is_dir() {
        fs::remove_dir(path)
    } else {
        fs::remove_file(path)
    };
    match removed {
        Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => Ok(()),
        result => result.context("remove", path),
    }
}
