//! Whose the threads of an async runtime are.

use std::cell::OnceCell;
use std::sync::{Arc, Mutex};

use crate::frame::Frame;
use crate::progress::Progress;
use crate::{Attachment, lock};

thread_local! {
    static OWNER: OnceCell<Owner> = const { OnceCell::new() };
}

/// The attempt that a group of threads works for. While there is none, what they log counts as shared.
#[derive(Clone, Default)]
pub struct Owner(Arc<Mutex<Option<Arc<Mutex<Progress>>>>>);

impl Owner {
    /// Makes the calling thread one of the group, for good.
    pub fn adopt_this_thread(&self) {
        OWNER.with(|owner| {
            owner.get_or_init(|| self.clone());
        });
    }

    /// From now on the group works for the attempt that is running on the calling thread.
    pub fn claim(&self) {
        *lock(&self.0) = Frame::try_current().map(|frame| frame.progress.clone());
    }

    /// From now on it works for none.
    pub fn release(&self) {
        *lock(&self.0) = None;
    }

    pub(super) fn of_this_thread() -> Option<Self> {
        // A thread that is ending may have lost its thread-locals.
        OWNER.try_with(|owner| owner.get().cloned()).ok()?
    }

    pub(super) fn add(&self, attachment: Attachment) {
        match &*lock(&self.0) {
            Some(progress) => lock(progress).log.add(attachment),
            None => super::shared::keep(attachment),
        }
    }
}
