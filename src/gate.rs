//! `serial` under nextest, where each test is a process: a file lock in place of the one in memory.

use std::any::Any;
use std::fs::{self, File};
use std::io;

use bdd_runtime::Error;

use crate::process;

/// Waits for this scenario's turn. The system releases the lock when the process ends, however it does.
pub(crate) fn enter(serial: bool) -> Result<Box<dyn Any>, Error> {
    let folder = process::scratch_folder().unwrap_or_else(|| std::env::temp_dir().join("bdd"));
    let path = folder.join("serial.lock");
    let lock = || -> io::Result<File> {
        fs::create_dir_all(&folder)?;
        let file = File::options()
            .create(true)
            .read(true)
            .append(true)
            .open(&path)?;
        if serial {
            file.lock()
        } else {
            file.lock_shared()
        }
        .map(|()| file)
    };
    match lock() {
        Ok(file) => Ok(Box::new(file)),
        // Where there can be no lock, no `serial` scenario runs, so the others have none to wait for.
        Err(_) if !serial => Ok(Box::new(())),
        Err(error) => Err(format!("`serial` needs a lock on {}: {error}", path.display()).into()),
    }
}
