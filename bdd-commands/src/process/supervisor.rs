//! Starts the programs of a run, and can end them all at once.

use std::io::{self, ErrorKind};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, PoisonError, RwLock, Weak};
use std::thread;
use std::time::Duration;

use bdd_runtime::lock;

use super::Group;

/// How often a program is tried again while its file is open for writing.
const RETRIES: usize = 50;

#[derive(Default)]
pub(crate) struct Supervisor {
    /// Whether [`Self::end_all`] was called. It is locked for reading while a program starts.
    ended: RwLock<bool>,
    groups: Mutex<Vec<Weak<Group>>>,
    on_first_start: Mutex<Option<Box<dyn FnOnce() + Send>>>,
}

impl Supervisor {
    pub(crate) fn on_first_start(&self, callback: Box<dyn FnOnce() + Send>) {
        *lock(&self.on_first_start) = Some(callback);
    }

    /// Ends every program and its children, and lets no other start.
    pub(crate) fn end_all(&self) {
        *self.ended.write().unwrap_or_else(PoisonError::into_inner) = true;
        for group in lock(&self.groups).iter().filter_map(Weak::upgrade) {
            group.end();
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        *self.ended.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does `work` while no program starts. A starting program holds this process's open files for a moment, and a
    /// file that anyone holds open for writing cannot be run: "text file busy".
    pub(crate) fn while_none_starts<T>(&self, work: impl FnOnce() -> T) -> T {
        let _alone = self.ended.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    /// Returns `None` after [`Self::end_all`]. The command is consumed because it holds the pipes open.
    pub(super) fn start(&self, mut command: Command) -> io::Result<Option<(Child, Arc<Group>)>> {
        // The lock is held during the call, so that another thread's program cannot overtake it.
        let mut on_first_start = lock(&self.on_first_start);
        if let Some(callback) = on_first_start.take() {
            callback();
        }
        drop(on_first_start);

        // Users' own steps write and start programs too, and do not take the lock.
        for _ in 0..RETRIES {
            match self.start_once(&mut command) {
                Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => {
                    thread::sleep(Duration::from_millis(10))
                }
                result => return result,
            }
        }
        self.start_once(&mut command)
    }

    fn start_once(&self, command: &mut Command) -> io::Result<Option<(Child, Arc<Group>)>> {
        // The lock is held until the group is listed, so that `end_all` cannot miss it.
        let ended = self.ended.read().unwrap_or_else(PoisonError::into_inner);
        if *ended {
            return Ok(None);
        }
        let (child, group) = Group::start(command)?;
        let group = Arc::new(group);
        let mut groups = lock(&self.groups);
        groups.retain(|group| group.strong_count() > 0);
        groups.push(Arc::downgrade(&group));
        Ok(Some((child, group)))
    }
}
