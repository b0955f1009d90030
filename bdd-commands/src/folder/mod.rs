//! The folder that a scenario runs in, and the guard on everything outside it.

mod consent;
mod copy;
mod created;
mod disk;
mod error;
#[cfg(all(test, unix))]
mod tests;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, mem};

use consent::Action;
use consent::Consent;
pub(crate) use created::Created;
use disk::Last;
pub(crate) use error::Error;
use error::IoContext;

use crate::Settings;
use crate::process::{self, Finished, Invocation, Processes, Started, Streams, Supervisor};

/// A scenario's folder and the programs that run in it. Names are absolute, or start from its working directory.
pub(crate) struct Folder {
    /// Absolute, and free of links.
    root: PathBuf,
    /// The working directory. It moves where names start, and never what steps may touch.
    current: PathBuf,
    /// Whether it is a temporary folder that has yet to be removed.
    temporary: bool,
    start: PathBuf,
    timeout: Duration,
    cleanup: bool,
    consent: Consent,
    processes: Processes,
    created: Arc<Created>,
}

impl Folder {
    /// A fresh temporary folder, or the one that `--exec-dir` names.
    pub(crate) fn new(
        settings: &Settings,
        supervisor: Arc<Supervisor>,
        created: Arc<Created>,
    ) -> Result<Self, Error> {
        let path = match &settings.exec_dir {
            Some(folder) => {
                let folder = settings.start.join(folder);
                disk::real(&folder.join(".")).context("run in", &folder)?
            }
            None => disk::temporary_folder().context("make a folder in", &env::temp_dir())?,
        };
        Ok(Self {
            current: path.clone(),
            root: path,
            temporary: settings.exec_dir.is_none(),
            start: settings.start.clone(),
            timeout: settings.timeout,
            cleanup: settings.cleanup,
            consent: Consent::new(settings.yes),
            processes: Processes::new(supervisor),
            created,
        })
    }

    /// Where commands and names start. Steps may read any file without asking.
    pub(crate) fn path(&self) -> &Path {
        &self.current
    }

    /// Makes a directory the working one. It must be there, so that a mistyped name does not give an empty one.
    pub(crate) fn enter(&mut self, name: &str) -> Result<(), Error> {
        let path = self.resolve(name, Last::Follow)?;
        match disk::entry(&path)? {
            Some(entry) if entry.is_dir() => self.current = path,
            Some(_) => return Err(Error::NotADirectory(path)),
            None => return Err(Error::NoDirectory(path)),
        }
        Ok(())
    }

    /// Where an expected file is: in the working directory, or else where the run started.
    pub(crate) fn expected(&self, name: &str) -> Result<PathBuf, Error> {
        let found = [&self.current, &self.start]
            .into_iter()
            .map(|folder| folder.join(name))
            .find(|file| file.is_file());
        found.ok_or_else(|| Error::NoExpectedFile {
            name: name.to_owned(),
            start: self.start.clone(),
        })
    }

    /// Runs a program here. What it leaves in the background lives as long as this folder does.
    pub(crate) fn run(
        &mut self,
        words: &[String],
        input: &[u8],
        environment: &[(OsString, OsString)],
        streams: Streams,
    ) -> Result<Finished, process::Error> {
        self.processes
            .run(self.invocation(words, input, environment, streams))
    }

    /// Looks for a program as [`Self::run`] does.
    pub(crate) fn find(
        &self,
        program: &str,
        environment: &[(OsString, OsString)],
    ) -> Result<(), process::Error> {
        let words = [program.to_owned()];
        process::can_start(&self.invocation(&words, &[], environment, Streams::Together))
    }

    /// Starts a program here. Drop it before this folder.
    pub(crate) fn start(
        &self,
        words: &[String],
        input: &[u8],
        environment: &[(OsString, OsString)],
        streams: Streams,
    ) -> Result<Started, process::Error> {
        self.processes
            .start(self.invocation(words, input, environment, streams))
    }

    fn invocation<'a>(
        &'a self,
        words: &'a [String],
        input: &'a [u8],
        environment: &'a [(OsString, OsString)],
        streams: Streams,
    ) -> Invocation<'a> {
        Invocation {
            words,
            folder: &self.current,
            start: &self.start,
            input,
            environment,
            streams,
            timeout: self.timeout,
        }
    }

    /// Writes a file, and makes the folders above it.
    pub(crate) fn write(&self, name: &str, contents: &[u8], executable: bool) -> Result<(), Error> {
        let path = self.resolve(name, Last::Follow)?;
        let old = disk::entry(&path)?;
        match &old {
            Some(old) if old.is_file() => self.check_allowed(Action::Overwrite, &path)?,
            Some(_) => return Err(Error::NotAFile(path)),
            None => self.make_dirs(path.parent().unwrap_or(&path))?,
        }
        let write = || disk::write(&path, contents, old.as_ref(), executable);
        let written = if executable {
            self.processes.supervisor().while_none_starts(write)
        } else {
            write()
        };
        written.context("write", &path)?;
        if old.is_none() {
            self.note_created(&path);
        }
        Ok(())
    }

    /// Adds to the end of a file, or writes one that is not there.
    pub(crate) fn append(&self, name: &str, contents: &[u8]) -> Result<(), Error> {
        let path = self.resolve(name, Last::Follow)?;
        let Some(old) = disk::entry(&path)?.filter(|old| old.is_file()) else {
            return self.write(name, contents, false);
        };
        self.check_allowed(Action::Append, &path)?;
        let append = || disk::append(&path, contents, &old);
        let supervisor = self.processes.supervisor();
        supervisor
            .while_none_starts(append)
            .context("append to", &path)
    }

    /// Makes a directory and those above it. One that is there keeps its contents.
    pub(crate) fn make_dir(&self, name: &str) -> Result<(), Error> {
        self.make_dirs(&self.resolve(name, Last::Follow)?)
    }

    /// Removes a file, if it is there. Of a link, only the link goes.
    pub(crate) fn remove_file(&self, name: &str) -> Result<(), Error> {
        let path = self.resolve(name, Last::Keep)?;
        match disk::entry(&path)? {
            Some(entry) if !entry.is_file() && !entry.is_symlink() => Err(Error::NotAFile(path)),
            Some(_) => self.remove(&path),
            None => Ok(()),
        }
    }

    /// Removes a directory and all in it, if it is there. Of a link, only the link goes.
    pub(crate) fn remove_dir(&self, name: &str) -> Result<(), Error> {
        let path = self.resolve(name, Last::Keep)?;
        match disk::entry(&path)? {
            Some(entry) if !entry.is_dir() && !entry.is_symlink() => {
                Err(Error::NotADirectory(path))
            }
            Some(_) if self.root.starts_with(&path) || self.current.starts_with(&path) => {
                Err(Error::InUse(path))
            }
            Some(_) if disk::real(&self.start).is_ok_and(|start| start.starts_with(&path)) => {
                Err(Error::InUse(path))
            }
            Some(_) => self.remove(&path),
            None => Ok(()),
        }
    }

    /// Ends what still runs, and removes a temporary folder. After a failure it is kept and its path returned, unless
    /// `--cleanup` was given. Dropping does as after a pass.
    pub(crate) fn finish(&mut self, passed: bool) -> Result<Option<PathBuf>, Error> {
        self.close(!passed && !self.cleanup)
    }

    fn close(&mut self, keep: bool) -> Result<Option<PathBuf>, Error> {
        self.processes.end();
        if !mem::take(&mut self.temporary) {
            return Ok(None);
        }
        if keep {
            return Ok(Some(self.root.clone()));
        }
        disk::remove_own(&self.root).context("remove", &self.root)?;
        Ok(None)
    }

    fn resolve(&self, name: &str, last: Last) -> Result<PathBuf, Error> {
        if name.is_empty() {
            Err(Error::NoName)
        } else {
            disk::resolve(&self.current.join(name), last)
        }
    }

    fn is_in_temporary(&self, path: &Path) -> bool {
        self.temporary && path.starts_with(&self.root)
    }

    fn check_allowed(&self, action: Action, path: &Path) -> Result<(), Error> {
        if self.is_in_temporary(path) || self.created.is_all_ours(path) {
            Ok(())
        } else {
            self.consent.ask(action, path)
        }
    }

    fn note_created(&self, path: &Path) {
        if !self.is_in_temporary(path) {
            self.created.add(path);
        }
    }

    fn remove(&self, path: &Path) -> Result<(), Error> {
        self.check_allowed(Action::Remove, path)?;
        let removed = if self.is_in_temporary(path) {
            disk::remove_own(path)
        } else {
            disk::remove(path)
        };
        removed.context("remove", path)
    }

    fn make_dirs(&self, path: &Path) -> Result<(), Error> {
        let missing: Vec<_> = path
            .ancestors()
            .take_while(|folder| !folder.is_dir())
            .collect();
        for folder in missing.into_iter().rev() {
            match fs::create_dir(folder) {
                Ok(()) => self.note_created(folder),
                // Another scenario was quicker.
                Err(_) if folder.is_dir() => {}
                Err(_) if folder.exists() => return Err(Error::NotADirectory(folder.to_owned())),
                failure => failure.context("make", folder)?,
            }
        }
        Ok(())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = self.close(false);
    }
}
