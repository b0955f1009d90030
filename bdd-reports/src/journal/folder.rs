//! Where journals are kept, and for how long.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use crate::{Process, RunId, Source};

const FILE: &str = "journal.ndjson";
/// The documents of the run, each a line of JSON.
pub(super) const SOURCES: &str = "sources.ndjson";
const PRESENCE: &str = "running.lock";

/// How many journals outlive their runs. More than one, since runs side by side are idle between binaries.
const KEPT: usize = 3;

/// A file name for any text.
fn digest(text: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// A run's journal, open for appending.
pub(crate) struct Journal {
    file: File,
    /// Locked while the process lives. A file of its own, since a lock on Windows would stop the appends.
    _presence: File,
    appended: AtomicU64,
    pub(crate) path: PathBuf,
    /// No process of this run came before this one.
    pub(crate) first: bool,
    /// No process of this run came from the same binary.
    pub(crate) first_of_binary: bool,
}

impl Journal {
    pub(crate) fn open(scratch: &Path, process: &Process) -> io::Result<Self> {
        let journals = scratch.join("journals");
        let folder = journals.join(match &process.run {
            RunId::Given(id) => digest(id),
            RunId::Cargo(id) => format!("{id}.cargo"),
            RunId::Alone => digest(&process.id),
        });
        let binary = folder.join(digest(&process.binary));
        crate::output::make_folder(&journals)?;
        let made = |result: io::Result<()>| match result {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            result => result.map(|()| true),
        };
        let first = made(fs::create_dir(&folder))?;
        let presence = File::options()
            .create(true)
            .read(true)
            .append(true)
            .open(folder.join(PRESENCE))?;
        // Without it the journal could only be pruned early, and reading it then fails aloud.
        let _ = presence.lock_shared();
        let path = folder.join(FILE);
        let file = File::options().create(true).append(true).open(&path)?;
        let first_of_binary = made(File::create_new(binary).map(drop))?;
        if first {
            prune(&journals, folder.extension(), process.cargo_is_alive);
        }
        Ok(Self {
            file,
            _presence: presence,
            appended: AtomicU64::new(0),
            path,
            first,
            first_of_binary,
        })
    }

    /// Whole lines in one write, which the system keeps apart from other processes' appends.
    pub(crate) fn append(&self, lines: &str) -> io::Result<()> {
        self.appended
            .fetch_add(lines.len() as u64, Ordering::Relaxed);
        (&self.file).write_all(lines.as_bytes())
    }

    /// Adds a document to the file beside the journal, in one write.
    pub(crate) fn append_source(&self, source: &Source) -> io::Result<()> {
        let line = super::line::Source::json_of(source);
        let path = self.path.with_file_name(SOURCES);
        let mut file = File::options().create(true).append(true).open(path)?;
        file.write_all(line.as_bytes())
    }

    /// Whether this is the run's first process to ask for the document. In doubt it is.
    pub(crate) fn claim(&self, source: &Source) -> bool {
        let marker = File::create_new(self.path.with_file_name(digest(source.key)));
        !marker.is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
    }

    /// Whether another process has appended. If none has, this one has the whole run in memory.
    pub(crate) fn has_other_writers(&self) -> bool {
        !self
            .file
            .metadata()
            .is_ok_and(|file| file.len() == self.appended.load(Ordering::Relaxed))
    }
}

/// Each run's journal with the time of its last line, the newest first.
fn by_age(journals: &Path) -> Vec<(SystemTime, PathBuf)> {
    let Ok(folders) = fs::read_dir(journals) else {
        return Vec::new();
    };
    let paths = folders.filter_map(|folder| Some(folder.ok()?.path().join(FILE)));
    let mut dated: Vec<_> = paths
        .filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)))
        .collect();
    dated.sort_by_key(|(modified, _)| Reverse(*modified));
    dated
}

fn in_use(folder: &Path, cargo_is_alive: fn(&str) -> bool) -> bool {
    let is_locked = File::open(folder.join(PRESENCE))
        .is_ok_and(|file| matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)));
    // Between two of Cargo's binaries nobody holds the lock.
    let name = folder.file_name().and_then(OsStr::to_str);
    let cargo = name.and_then(|name| name.strip_suffix(".cargo"));
    is_locked || cargo.is_some_and(cargo_is_alive)
}

/// Tidying is no part of the run, so it may fail.
///
/// Cargo's runs are counted apart, or the runs that its tests start would push out its own journal.
fn prune(journals: &Path, kind: Option<&OsStr>, cargo_is_alive: fn(&str) -> bool) {
    let dated = by_age(journals);
    let folders = dated
        .iter()
        .filter_map(|(_, path)| path.parent())
        .filter(|folder| folder.extension() == kind);
    for folder in folders
        .skip(KEPT)
        .filter(|folder| !in_use(folder, cargo_is_alive))
    {
        let _ = fs::remove_dir_all(folder);
    }
}

/// The journal of the run with this id, or without one, of the run that wrote last.
pub fn latest(scratch: &Path, run_id: Option<&str>) -> Option<PathBuf> {
    let journals = scratch.join("journals");
    match run_id {
        Some(id) => Some(journals.join(digest(id)).join(FILE)).filter(|path| path.exists()),
        None => by_age(&journals).into_iter().next().map(|(_, path)| path),
    }
}

/// The journals of all runs, or of the one with this id. It needs no file's time, which a copy does not keep.
pub(crate) fn all(scratch: &Path, run_id: Option<&str>) -> io::Result<Vec<PathBuf>> {
    if run_id.is_some() {
        return Ok(latest(scratch, run_id).into_iter().collect());
    }
    let folders = match fs::read_dir(scratch.join("journals")) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        folders => folders?,
    };
    let mut journals = Vec::new();
    for folder in folders {
        let folder = folder?.path();
        if folder.is_dir() {
            journals.push(folder.join(FILE));
        }
    }
    Ok(journals)
}
