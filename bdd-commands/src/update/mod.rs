//! `--update`: collects what expected blocks should hold, and rewrites their documents when the run ends.

mod draft;
mod error;
mod layout;
#[cfg(test)]
mod tests;

use std::mem;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bdd_runtime::lock;

use draft::Draft;
pub use error::{Cause, Error};

static DRAFTS: Mutex<Vec<Draft>> = Mutex::new(Vec::new());

/// An expected block.
#[derive(Clone, Debug)]
pub struct Block<'a> {
    /// Where its document is.
    pub file: &'a Path,
    /// The document as it was read: `Document::text`.
    pub text: &'a Arc<str>,
    /// `DocString::span`.
    pub span: Range<usize>,
}

/// A document that was rewritten.
#[derive(Debug, PartialEq, Eq)]
pub struct Updated {
    pub file: PathBuf,
    pub blocks: usize,
}

/// Says that `block` should hold `actual`. On an error the step should fail.
pub fn rewrite(block: &Block<'_>, actual: &[u8]) -> Result<(), Error> {
    vote(block, Some(actual))
}

/// Says that `block` is right as it stands, so that no other scenario that shares it has it rewritten.
pub fn keep(block: &Block<'_>) -> Result<(), Error> {
    vote(block, None)
}

/// Rewrites the documents. Call it once, when the run ends; any error should fail the run.
pub fn apply() -> Vec<Result<Updated, Error>> {
    let drafts = mem::take(&mut *lock(&DRAFTS));
    drafts.into_iter().flat_map(Draft::apply).collect()
}

fn vote(block: &Block<'_>, actual: Option<&[u8]>) -> Result<(), Error> {
    let mut drafts = lock(&DRAFTS);
    if let Some(draft) = drafts
        .iter_mut()
        .rfind(|draft| draft.is_of(block.file, block.text))
    {
        return draft.vote(block.span.start, actual);
    }
    let mut draft = Draft::new(block.file, block.text)?;
    let result = draft.vote(block.span.start, actual);
    drafts.push(draft);
    result
}
