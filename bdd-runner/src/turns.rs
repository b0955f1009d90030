//! Keeps a `serial` scenario from running beside any other.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use bdd_runtime::Problem;

use crate::Environment;

/// Every scenario holds this lock while it runs, and a `serial` one holds it alone.
pub(crate) enum Turns {
    Threads(RwLock<()>),
    /// Under nextest each test is a process, so the lock is on the file at this path.
    Processes(PathBuf),
}

/// A scenario's turn, which ends when this is dropped.
#[expect(dead_code, reason = "the guards are only held")]
pub(crate) enum Turn<'a> {
    Beside(RwLockReadGuard<'a, ()>),
    Alone(RwLockWriteGuard<'a, ()>),
    File(File),
    Unguarded,
}

impl Turns {
    pub(crate) fn new(environment: &Environment) -> Self {
        if !environment.is_under_nextest() {
            return Self::Threads(RwLock::default());
        }
        let folder = environment
            .scratch
            .clone()
            .unwrap_or_else(|| std::env::temp_dir().join("bdd"));
        Self::Processes(folder.join("serial.lock"))
    }

    pub(crate) fn wait(&self, serial: bool) -> Result<Turn<'_>, Problem> {
        // A scenario that a step runs shares that step's turn.
        if bdd_runtime::is_in_step() {
            return Ok(Turn::Unguarded);
        }
        match self {
            Self::Threads(lock) if serial => Ok(Turn::Alone(
                lock.write().unwrap_or_else(PoisonError::into_inner),
            )),
            Self::Threads(lock) => Ok(Turn::Beside(
                lock.read().unwrap_or_else(PoisonError::into_inner),
            )),
            Self::Processes(path) => match lock_file(path, serial) {
                Ok(file) => Ok(Turn::File(file)),
                // Where there can be no lock, no `serial` scenario runs, so the others have none to wait for.
                Err(_) if !serial => Ok(Turn::Unguarded),
                Err(error) => Err(Problem::failed(format!(
                    "`serial` needs a lock on {}: {error}",
                    path.display()
                ))),
            },
        }
    }
}

/// The system releases the lock when the process ends, however it does.
fn lock_file(path: &Path, alone: bool) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let file = File::options()
        .create(true)
        .read(true)
        .append(true)
        .open(path)?;
    if alone {
        file.lock()?;
    } else {
        file.lock_shared()?;
    }
    Ok(file)
}
