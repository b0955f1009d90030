//! File operations that do not follow links by accident.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Read, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Component, Path, PathBuf};

use super::error::{Error, IoContext};
use crate::replace::replace;

/// What to do when a path's last part is a link.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Last {
    Follow,
    Keep,
}

/// The canonical form of a path that exists. On Windows it lacks the `\\?\` that many programs cannot run in.
pub(super) fn real(path: &Path) -> io::Result<PathBuf> {
    let real = fs::canonicalize(path)?;
    let plain = real
        .to_str()
        .and_then(|path| path.strip_prefix(r"\\?\"))
        .filter(|path| path.get(1..2) == Some(":"));
    Ok(plain.map(PathBuf::from).unwrap_or(real))
}

/// Where an absolute path leads, without links or `..`. Its end need not exist.
pub(super) fn resolve(path: &Path, last: Last) -> Result<PathBuf, Error> {
    let mut resolved = PathBuf::new();
    let mut parts = path.components().peekable();
    while let Some(part) = parts.next() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(resolved.pop()),
            Component::Prefix(_) | Component::RootDir => resolved.push(part),
            Component::Normal(name) => {
                resolved.push(name);
                let follow = last == Last::Follow || parts.peek().is_some();
                match entry(&resolved)? {
                    Some(entry) if entry.is_symlink() && !follow => {}
                    // What is not a link is resolved too, since its name may differ in letter case.
                    Some(_) => {
                        resolved = real(&resolved).map_err(|_| Error::BrokenLink(resolved))?
                    }
                    None => {}
                }
            }
        }
    }
    Ok(resolved)
}

/// The metadata of what is at `path`, if anything is. A link is not followed.
pub(super) fn entry(path: &Path) -> Result<Option<Metadata>, Error> {
    match fs::symlink_metadata(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        found => found.map(Some).context("look at", path),
    }
}

pub(super) fn temporary_folder() -> io::Result<PathBuf> {
    let parent = real(&std::env::temp_dir())?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(Permissions::from_mode(0o700));
    Ok(builder.prefix("bdd-").tempdir_in(parent)?.keep())
}

/// Never writes into the `old` file, which may be a hard link to one elsewhere.
pub(super) fn write(
    path: &Path,
    contents: &[u8],
    old: Option<&Metadata>,
    executable: bool,
) -> io::Result<()> {
    let adjusted = |permissions| {
        if executable {
            with_execute(permissions)
        } else {
            permissions
        }
    };
    if let Some(old) = old {
        return replace(path, contents, adjusted(old.permissions()), false);
    }
    let mut file = File::create_new(path)?;
    if executable {
        file.set_permissions(with_execute(file.metadata()?.permissions()))?;
    }
    file.write_all(contents)
}

/// Writes into the file itself, so that a program that has it open sees the addition. One that may have another hard
/// link is replaced instead.
pub(super) fn append(path: &Path, contents: &[u8], old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    if old.nlink() == 1 {
        return File::options().append(true).open(path)?.write_all(contents);
    }
    let mut whole = fs::read(path)?;
    whole.extend(contents);
    write(path, &whole, Some(old), false)
}

/// Fails if anything is at `target`, even a link. Copies no more than `entry` promised.
pub(super) fn copy(source: &Path, entry: &Metadata, target: &Path) -> io::Result<()> {
    let mut contents = File::open(source)?.take(entry.len());
    let mut file = File::create_new(target)?;
    file.set_permissions(for_copy(entry.permissions()))?;
    io::copy(&mut contents, &mut file).map(drop)
}

/// Removes a file, a link or a whole directory.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    // Most scenarios leave their folder empty.
    match fs::remove_dir(path)
        .or_else(|_| fs::remove_file(path))
        .or_else(|_| fs::remove_dir_all(path))
    {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// Also removes what a program has made read-only.
pub(super) fn remove_own(path: &Path) -> io::Result<()> {
    remove(path).or_else(|_| {
        // Only directories are opened up: a file may be a hard link, and its mode is no obstacle.
        let _ = walk(path, |path, entry| {
            if entry.is_dir() {
                let _ = fs::set_permissions(path, with_owner_access(entry.permissions()));
            }
            true
        });
        remove(path)
    })
}

/// Whether `visit` says yes to `root` and to all below it. Links are not followed.
pub(super) fn walk(
    root: &Path,
    mut visit: impl FnMut(&Path, &Metadata) -> bool,
) -> io::Result<bool> {
    let mut paths = vec![root.to_owned()];
    while let Some(path) = paths.pop() {
        let entry = fs::symlink_metadata(&path)?;
        if !visit(&path, &entry) {
            return Ok(false);
        }
        if entry.is_dir() {
            for child in fs::read_dir(&path)? {
                paths.push(child?.path());
            }
        }
    }
    Ok(true)
}

/// Whoever may read it may run it.
#[cfg(unix)]
fn with_execute(permissions: Permissions) -> Permissions {
    Permissions::from_mode(permissions.mode() | (permissions.mode() & 0o444) >> 2)
}

/// A fixture may lie in a read-only checkout, and its copy is there to be changed.
#[cfg(unix)]
fn for_copy(permissions: Permissions) -> Permissions {
    Permissions::from_mode(permissions.mode() & 0o777 | 0o200)
}

#[cfg(windows)]
fn for_copy(permissions: Permissions) -> Permissions {
    with_owner_access(permissions)
}

#[cfg(unix)]
fn with_owner_access(permissions: Permissions) -> Permissions {
    Permissions::from_mode(permissions.mode() | 0o700)
}

#[cfg(windows)]
fn with_execute(permissions: Permissions) -> Permissions {
    permissions
}

#[cfg(windows)]
#[allow(
    clippy::permissions_set_readonly_false,
    reason = "the lint is about Unix"
)]
fn with_owner_access(mut permissions: Permissions) -> Permissions {
    permissions.set_readonly(false);
    permissions
}
