//! What the scenarios of one document want of its blocks.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::Layout;
use super::{Error, ErrorKind, Updated, Wish};
use crate::replace::replace;

pub(super) struct Draft {
    file: PathBuf,
    /// The runner's copy of the text. Comparing its address identifies the document quickly.
    source: Arc<str>,
    layout: Layout,
    /// One for each slot.
    votes: Vec<Votes>,
}

#[derive(Clone, Default)]
struct Votes {
    count: usize,
    /// `None` is a vote for the block as it stands.
    content: Option<String>,
    refused: bool,
}

impl Draft {
    pub(super) fn new(file: &Path, text: &Arc<str>) -> Result<Self, Error> {
        let unknown = || Error {
            file: file.to_owned(),
            line: None,
            kind: ErrorKind::NoSuchBlock,
        };
        let layout = Layout::read(file, text.to_string()).ok_or_else(unknown)?;
        let votes = vec![Votes::default(); layout.slots.len()];
        Ok(Self {
            file: file.to_owned(),
            source: text.clone(),
            layout,
            votes,
        })
    }

    pub(super) fn is_of(&self, file: &Path, text: &Arc<str>) -> bool {
        self.file == file && (Arc::ptr_eq(&self.source, text) || self.source == *text)
    }

    /// Records what one scenario wants in the block that begins at `start`.
    pub(super) fn vote(&mut self, start: usize, wish: Wish<'_>) -> Result<(), Error> {
        let found = self
            .layout
            .slots
            .binary_search_by_key(&start, |slot| slot.block.span.start);
        let index = found.map_err(|_| self.error(None, ErrorKind::NoSuchBlock))?;
        let votes = &mut self.votes[index];
        let content = match wish {
            Wish::Keep => Ok(None),
            Wish::Hold(text) => self.layout.content(index, text).map(Some),
            Wish::Refuse(kind) => Err(kind),
        };
        let kind = match content {
            Ok(content) if votes.count == 0 || votes.content == content => {
                votes.count += 1;
                votes.content = content;
                return Ok(());
            }
            Ok(_) => ErrorKind::Disagreement,
            Err(kind) => kind,
        };
        votes.refused = true;
        Err(self.error(Some(index), kind))
    }

    /// A block that cannot be rewritten does not hold up the others.
    pub(super) fn apply(self) -> Vec<Result<Updated, Error>> {
        let mut results = Vec::new();
        let mut contents = Vec::new();
        for (index, (votes, slot)) in self.votes.iter().zip(&self.layout.slots).enumerate() {
            let mut content = votes.content.as_deref().filter(|_| !votes.refused);
            if content.take_if(|_| votes.count < slot.users).is_some() {
                results.push(Err(self.error(
                    Some(index),
                    ErrorKind::NotAllCompared {
                        compared: votes.count,
                        users: slot.users,
                    },
                )));
            }
            contents.push(content);
        }
        let blocks = contents.iter().flatten().count();
        if blocks > 0 {
            let written = self.write(&contents).map_err(|kind| self.error(None, kind));
            results.push(written.map(|()| Updated {
                file: self.file,
                blocks,
            }));
        }
        results
    }

    fn write(&self, contents: &[Option<&str>]) -> Result<(), ErrorKind> {
        let file = fs::canonicalize(&self.file)?;
        let _lock = lock_for_update(&file)?;
        let permissions = fs::metadata(&file)?.permissions();
        if permissions.readonly() {
            return Err(ErrorKind::ReadOnly);
        }

        // Under nextest other processes rewrite other blocks meanwhile, so those may differ. Nothing else may.
        let text = String::from_utf8(fs::read(&file)?).ok();
        let now = text
            .and_then(|text| Layout::read(&self.file, text))
            .ok_or(ErrorKind::Edited)?;
        let mut blocks = now.slots.iter().zip(&self.layout.slots).zip(contents);
        let ours_changed = blocks.any(|((now, then), content)| {
            content.is_some_and(|content| {
                now.block.content != then.block.content && now.block.content != content
            })
        });
        if ours_changed || !now.frame().eq(self.layout.frame()) {
            return Err(ErrorKind::Edited);
        }

        let new =
            Layout::read(&self.file, now.with(contents)).ok_or(ErrorKind::ReadsDifferently)?;
        let misread = new.slots.iter().zip(contents).any(|(slot, content)| {
            content.is_some_and(|content| slot.has_placeholders || slot.block.content != content)
        });
        if misread || !new.frame().eq(now.frame()) {
            return Err(ErrorKind::ReadsDifferently);
        }
        Ok(replace(&file, new.text.as_bytes(), permissions, true)?)
    }

    fn error(&self, index: Option<usize>, kind: ErrorKind) -> Error {
        Error {
            file: self.file.clone(),
            line: index.map(|index| self.layout.slots[index].block.at.line),
            kind,
        }
    }
}

/// Keeps other processes from updating `file`. A lock on the file itself would not outlast its replacement.
fn lock_for_update(file: &Path) -> io::Result<File> {
    let lock = match file.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?,
        _ => File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(std::env::temp_dir().join("bdd.lock"))?,
    };
    lock.lock()?;
    Ok(lock)
}
