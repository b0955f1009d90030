//! Copies a fixture into the scenario's folder.

use std::fs::Metadata;
use std::path::{Path, PathBuf};

use super::error::IoContext;
use super::{Error, Folder, disk};

pub(super) const MAX_BYTES: u64 = 256 << 20;
pub(super) const MAX_ENTRIES: usize = 10_000;

impl Folder {
    /// Copies a file or a directory into the working directory, in place of what has its last name there.
    /// Whatever refuses the copy does so before anything is removed or written.
    pub(crate) fn copy(&self, named: &Path, is_dir: bool) -> Result<(), Error> {
        let name = named.file_name().ok_or(Error::NoName)?;
        let source = disk::real(named).context("copy", named)?;
        match (is_dir, source.is_dir()) {
            (true, false) => return Err(Error::NotADirectory(source)),
            (false, true) => return Err(Error::NotAFile(source)),
            _ => {}
        }
        // A program may have put a link in the place of the working directory.
        let parent = self.resolve(".", disk::Last::Follow)?;
        if !parent.starts_with(&self.root) {
            return Err(Error::CopyOutside(parent));
        }
        let target = disk::resolve(&parent.join(name), disk::Last::Keep)?;
        if target.starts_with(&source) || source.starts_with(&target) {
            return Err(Error::CopyOntoItself(source));
        }
        let entries = list(&source)?;
        let name = name.to_string_lossy();
        if is_dir {
            self.remove_dir(&name)?;
        } else {
            self.remove_file(&name)?;
        }
        for (path, entry) in entries {
            let mut copy = target.clone();
            copy.extend(path.strip_prefix(&source).expect("it was found there"));
            self.copy_one(&path, &entry, &copy)?;
        }
        Ok(())
    }

    fn copy_one(&self, source: &Path, entry: &Metadata, target: &Path) -> Result<(), Error> {
        let copied = if entry.is_dir() {
            std::fs::create_dir(target)
        } else {
            // It may be a program, which cannot run while a child that is starting holds it open.
            let supervisor = self.processes.supervisor();
            supervisor.while_none_starts(|| disk::copy(source, entry, target))
        };
        copied.context("copy", source)?;
        self.note_created(target);
        Ok(())
    }
}

/// All that is to be copied, each directory before what it holds.
fn list(source: &Path) -> Result<Vec<(PathBuf, Metadata)>, Error> {
    let (mut entries, mut bytes, mut refusal) = (Vec::new(), 0_u64, None);
    disk::walk(source, |path, entry| {
        entries.push((path.to_owned(), entry.clone()));
        if entry.is_file() {
            bytes = bytes.saturating_add(entry.len());
        } else if !entry.is_dir() {
            refusal = Some(Error::NotCopyable(path.to_owned()));
        }
        if bytes > MAX_BYTES || entries.len() > MAX_ENTRIES {
            refusal = Some(Error::CopyTooLarge(source.to_owned()));
        }
        refusal.is_none()
    })
    .context("copy", source)?;
    refusal.map_or(Ok(entries), Err)
}
