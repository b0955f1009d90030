//! Where journals are kept, and which processes share one.

use bdd_runtime::lean::Listed;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;
use std::{env, process};

const FILE: &str = "journal.ndjson";
const PRESENCE: &str = "running.lock";

/// How many journals outlive their runs. More than one, since runs side by side are idle between binaries.
const KEPT: usize = 3;

/// Which run a process belongs to.
pub(crate) enum RunId {
    /// Given by the user or by nextest, and shared by whoever has it.
    Given(String),
    /// That of the `cargo` that started the process. Cargo runs no binary twice.
    Cargo(String),
    /// The process is a run of its own.
    Alone,
}

/// Cargo gives no run id, so its process stands in for one.
pub(crate) fn run_id() -> RunId {
    let given = ["BDD_RUN_ID", "NEXTEST_RUN_ID"].into_iter().filter_map(env::var_os).find(|id| !id.is_empty());
    match given {
        Some(id) => RunId::Given(id.to_string_lossy().into_owned()),
        None => env::var_os("CARGO").and_then(|_| parent()).map_or(RunId::Alone, RunId::Cargo),
    }
}

#[cfg(target_os = "linux")]
fn parent() -> Option<String> {
    cargo(&std::os::unix::process::parent_id().to_string())
}

/// `PROCESS-START`, if the process with this id is a living Cargo. Only Linux can tell.
fn cargo(id: &str) -> Option<String> {
    // proc_pid_stat(5): the name is in parentheses, and the start time is the 22nd field.
    let status = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    let (name, fields) = status.split_once('(')?.1.rsplit_once(") ")?;
    name.starts_with("cargo").then(|| Some(format!("{id}-{}", fields.split(' ').nth(19)?)))?
}

#[cfg(all(unix, not(target_os = "linux")))]
fn parent() -> Option<String> {
    Some(std::os::unix::process::parent_id().to_string())
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "the standard library cannot name a Windows process's parent")]
fn parent() -> Option<String> {
    #[link(name = "ntdll")]
    unsafe extern "system" {
        fn NtQueryInformationProcess(
            process: isize,
            class: u32,
            into: *mut [usize; 6],
            size: u32,
            used: *mut u32,
        ) -> i32;
    }
    const THIS_PROCESS: isize = -1;
    const BASIC_INFORMATION: u32 = 0;
    let mut fields = [0; 6];
    let size = size_of_val(&fields) as u32;
    // SAFETY: PROCESS_BASIC_INFORMATION is six pointer-sized fields, the last of them the parent's id.
    let status =
        unsafe { NtQueryInformationProcess(THIS_PROCESS, BASIC_INFORMATION, &mut fields, size, std::ptr::null_mut()) };
    (status >= 0).then(|| fields[5].to_string())
}

#[cfg(not(any(unix, windows)))]
fn parent() -> Option<String> {
    None
}

/// Tells this process from every other.
pub(crate) fn process_id() -> String {
    format!("{}-{}", process::id(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos())
}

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
    pub(crate) fn open(scratch: &Path, run: &RunId) -> io::Result<Self> {
        let journals = scratch.join("journals");
        let folder = journals.join(match run {
            RunId::Given(id) => digest(id),
            RunId::Cargo(id) => format!("{id}.cargo"),
            RunId::Alone => digest(process_id()),
        });
        let binary = folder.join(digest(env::current_exe()?));
        if matches!(run, RunId::Cargo(_)) && binary.exists() {
            // An earlier parent had the same id.
            fs::remove_dir_all(&folder)?;
        }
        crate::output::make_folder(&journals)?;
        let made = |result: io::Result<()>| match result {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            result => result.map(|()| true),
        };
        let first = made(fs::create_dir(&folder))?;
        let presence = File::options().create(true).read(true).append(true).open(folder.join(PRESENCE))?;
        // Without it the journal could only be pruned early, and reading it then fails aloud.
        let _ = presence.lock_shared();
        let path = folder.join(FILE);
        let file = File::options().create(true).append(true).open(&path)?;
        let first_of_binary = made(File::create_new(binary).map(drop))?;
        if first {
            prune(&journals, folder.extension());
        }
        Ok(Self { file, _presence: presence, appended: AtomicU64::new(0), path, first, first_of_binary })
    }

    /// Whole lines in one write, which the system keeps apart from other processes' appends.
    pub(crate) fn append(&self, lines: &str) -> io::Result<()> {
        self.appended.fetch_add(lines.len() as u64, Ordering::Relaxed);
        (&self.file).write_all(lines.as_bytes())
    }

    /// Whether this is the run's first process to ask for `key`. In doubt it is.
    pub(crate) fn claim(&self, key: &str) -> bool {
        let marker = File::create_new(self.path.with_file_name(digest(key)));
        !marker.is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
    }

    /// If not, the process has all of the run in memory.
    pub(crate) fn has_other_writers(&self) -> bool {
        !self.file.metadata().is_ok_and(|file| file.len() == self.appended.load(Ordering::Relaxed))
    }
}

/// Each run's journal with the time of its last line, the newest first.
fn by_age(journals: &Path) -> Vec<(SystemTime, PathBuf)> {
    let paths = fs::read_dir(journals).into_iter().flatten().flatten().map(|folder| folder.path().join(FILE));
    let mut dated = paths.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).listed();
    bdd_runtime::lean::sort(&mut dated, &|a, b| b.0.cmp(&a.0));
    dated
}

fn in_use(folder: &Path) -> bool {
    // Between two of Cargo's binaries nobody holds the lock.
    let run = folder.file_stem().and_then(OsStr::to_str).unwrap_or_default();
    run.split_once('-').and_then(|(id, _)| cargo(id)).is_some_and(|living| living == run)
        || File::open(folder.join(PRESENCE))
            .is_ok_and(|file| matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)))
}

/// Tidying is no part of the run, so it may fail.
///
/// Cargo's runs are counted apart, or the runs that its tests start would push out its own journal.
fn prune(journals: &Path, kind: Option<&OsStr>) {
    let dated = by_age(journals);
    let folders = dated.iter().filter_map(|(_, path)| path.parent()).filter(|folder| folder.extension() == kind);
    for folder in folders.skip(KEPT).filter(|folder| !in_use(folder)) {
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
