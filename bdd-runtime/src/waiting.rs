//! How many scenarios are waiting on a future, and so use no core.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::{self, Thread};

use crate::lock;

#[derive(Default)]
pub struct Waiting {
    count: AtomicUsize,
    watcher: Mutex<Option<Thread>>,
}

/// One scenario's wait, which ends when this is dropped.
pub(crate) struct Wait<'a>(&'a Waiting);

impl Waiting {
    pub fn count(&self) -> usize {
        self.count.load(SeqCst)
    }

    /// From now on, each scenario that begins to wait unparks the calling thread. Only the last caller is heard.
    pub fn watch(&self) {
        *lock(&self.watcher) = Some(thread::current());
    }

    pub(crate) fn begin(&self) -> Wait<'_> {
        self.count.fetch_add(1, SeqCst);
        if let Some(watcher) = &*lock(&self.watcher) {
            watcher.unpark();
        }
        Wait(self)
    }
}

impl Drop for Wait<'_> {
    fn drop(&mut self) {
        self.0.count.fetch_sub(1, SeqCst);
    }
}
