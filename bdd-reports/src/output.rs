//! Puts a report in its place, whole or not at all.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use bdd_runtime::Error;

pub(crate) type Writing<'a> = &'a mut dyn FnMut(&mut dyn Write) -> Result<(), Error>;

const BUFFER: usize = 1 << 16;

fn buffered(to: &mut dyn Write, write: Writing<'_>) -> Result<(), Error> {
    let mut writer = BufWriter::with_capacity(BUFFER, to);
    write(&mut writer)?;
    Ok(writer.flush()?)
}

pub(crate) fn to_stdout(write: Writing<'_>) -> Result<(), Error> {
    buffered(&mut io::stdout(), write)
}

/// Removes an earlier run's report, but no link, device or pipe.
pub(crate) fn withdraw(path: &Path) {
    if path
        .symlink_metadata()
        .is_ok_and(|existing| existing.is_file())
    {
        let _ = fs::remove_file(path);
    }
}

/// The system's error for a file in the way names neither the file nor the trouble.
pub(crate) fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder).map_err(|error| {
        match folder.ancestors().find(|path| path.is_file()) {
            Some(file) => io::Error::other(format!(
                "{} is a file, where a folder is needed",
                file.display()
            )),
            None => error,
        }
    })
}

/// Writes beside `path`, and renames. If that fails, the earlier report is removed: it would pass for this run's.
pub(crate) fn to_file(path: &Path, write: Writing<'_>) -> Result<(), Error> {
    // A link is followed, and a device or a pipe is written to: renaming would replace it.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return buffered(&mut File::options().write(true).open(path)?, write);
    }
    if let Some(folder) = path.parent() {
        make_folder(folder)?;
    }
    let mut partial = path.clone().into_os_string();
    // Other processes may be writing the same report.
    let random = RandomState::new().hash_one(path);
    partial.push(format!(".{random:x}.partial"));
    let result = File::create(&partial)
        .map_err(Error::from)
        .and_then(|mut file| buffered(&mut file, write));
    result
        .and_then(|()| Ok(fs::rename(&partial, path)?))
        .inspect_err(|_| {
            let _ = (fs::remove_file(&partial), fs::remove_file(path));
        })
}
