//! `--update`: collects what expected blocks should hold, and rewrites their documents when the run ends.

mod draft;
mod error;
mod layout;
#[cfg(test)]
mod tests;

use std::mem;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use bdd_runtime::lock;

use draft::Draft;
pub(crate) use error::Error;
pub(crate) use error::ErrorKind;

/// Where an expected block is written.
pub(crate) struct Location {
    pub(crate) file: PathBuf,
    /// The document as it was read.
    pub(crate) text: Arc<str>,
    /// The offset of the block's first line in `text`.
    pub(crate) start: usize,
}

/// What a scenario wants of a block.
pub(crate) enum Wish<'a> {
    /// It is right as it stands, so no other scenario that shares it may have it rewritten.
    Keep,
    Hold(&'a [u8]),
    /// It is wrong, and cannot be put right.
    Refuse(ErrorKind),
}

/// A document that was rewritten.
#[derive(Debug, PartialEq, Eq)]
pub struct Updated {
    pub file: PathBuf,
    /// How many of its blocks changed.
    pub blocks: usize,
}

/// The changes that a run wants, with one draft for each document.
#[derive(Default)]
pub(crate) struct Drafts(Mutex<Vec<Draft>>);

impl Drafts {
    /// Rewrites the documents.
    pub(crate) fn apply(&self) -> Vec<Result<Updated, Error>> {
        let drafts = mem::take(&mut *lock(&self.0));
        drafts.into_iter().flat_map(Draft::apply).collect()
    }

    /// Says what one scenario wants of `block`. On an error its step should fail.
    pub(crate) fn vote(&self, block: &Location, wish: Wish<'_>) -> Result<(), Error> {
        let mut drafts = lock(&self.0);
        if let Some(draft) = drafts
            .iter_mut()
            .rfind(|draft| draft.is_of(&block.file, &block.text))
        {
            return draft.vote(block.start, wish);
        }
        let mut draft = Draft::new(&block.file, &block.text)?;
        let result = draft.vote(block.start, wish);
        drafts.push(draft);
        result
    }
}
