//! Does what a sentence says.

use std::borrow::Cow;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bdd_documents::{Argument, DocString, Document, PickleStep};

use super::check::{Check, pattern};
use super::error::MAX_FILE;
use super::{Commands, Error, settings};
use crate::compare::{decode, excerpt};
use crate::grammar::{Expected, Relation, Sentence, Status, noun};
use crate::process::{self, Streams};
use crate::words;

/// A sentence, and all that it needs of its document.
pub(super) struct Task {
    pub(super) sentence: Sentence,
    pub(super) block: Option<Block>,
    streams: Streams,
}

pub(super) struct Block {
    /// Each line ends in a newline.
    text: String,
    /// Its document's place and text, and its own span, unless an example's values were filled in.
    pub(super) source: Option<(PathBuf, Arc<str>, Range<usize>)>,
}

impl Block {
    pub(super) fn new(block: &DocString, step: &PickleStep<'_>, document: &Document) -> Self {
        let is_as_written = |written: &Argument| matches!(written, Argument::DocString(it) if it.content == block.content);
        let source = || {
            (
                settings().documents.join(&document.path),
                document.text.clone(),
                block.span.clone(),
            )
        };
        Self {
            text: if block.span.is_empty() {
                String::new()
            } else {
                format!("{}\n", block.content)
            },
            source: step.source.arguments.iter().any(is_as_written).then(source),
        }
    }
}

impl Task {
    /// Refuses what could never pass, so that a dry run finds it.
    pub(super) fn new(
        sentence: Sentence,
        block: Option<Block>,
        streams: Streams,
    ) -> Result<Self, Error> {
        match &sentence {
            Sentence::Run { commands, .. } => {
                commands
                    .iter()
                    .try_for_each(|command| words::split(command).map(drop))
                    .map_err(Error::Words)?;
            }
            Sentence::Compare {
                relation: Relation::Match,
                expected: Expected::Value(source),
                ..
            } => {
                pattern(source)?;
            }
            _ => {}
        }
        Ok(Self {
            sentence,
            block,
            streams,
        })
    }

    pub(super) fn perform(&self, state: &mut Commands) -> Result<(), Error> {
        let folder = state.guarded();
        match &self.sentence {
            Sentence::Write {
                file,
                content,
                executable,
            } => folder.write(file, &self.text(content, state)?, *executable)?,
            Sentence::MakeDir { path, anew } => {
                if *anew {
                    folder.remove_dir(path)?;
                }
                folder.make_dir(path)?;
            }
            Sentence::Remove { path, is_dir: true } => folder.remove_dir(path)?,
            Sentence::Remove {
                path,
                is_dir: false,
            } => folder.remove_file(path)?,
            Sentence::Exists {
                path,
                is_dir,
                negated,
            } => exists(folder.path(), path, *is_dir, *negated)?,
            Sentence::Input(input) => state.input = self.text(input, state)?.into_owned(),
            Sentence::Variable { name, value } => {
                let text = String::from_utf8(self.text(value, state)?.into_owned());
                let text =
                    text.map_err(|_| Error::Unmet(format!("the value of `{name}` is not UTF-8")))?;
                state
                    .environment
                    .push((name.into(), text.strip_suffix('\n').unwrap_or(&text).into()));
            }
            Sentence::Run { commands, status } => {
                for command in commands {
                    state.start(
                        command,
                        words::split(command).map_err(Error::Words)?,
                        self.streams,
                    )?;
                    status
                        .iter()
                        .try_for_each(|status| has_status(state, *status))?;
                }
            }
            Sentence::Status(status) => has_status(state, *status)?,
            Sentence::Compare {
                subject,
                relation,
                expected,
                negated,
                unordered,
            } => {
                let check = Check {
                    task: self,
                    subject,
                    expected,
                    negated: *negated,
                    unordered: *unordered,
                };
                check.perform(*relation, state)?;
            }
        }
        Ok(())
    }

    pub(super) fn text(
        &self,
        expected: &Expected,
        state: &Commands,
    ) -> Result<Cow<'_, [u8]>, Error> {
        Ok(match expected {
            Expected::Nothing => Cow::Borrowed(&[]),
            Expected::Value(value) => format!("{value}\n").into_bytes().into(),
            Expected::File(name) => read(&state.guarded().expected(name)?)?.into(),
            Expected::Block => self
                .block
                .as_ref()
                .expect("the grammar asks for it")
                .text
                .as_bytes()
                .into(),
        })
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_FILE + 1).read_to_end(&mut bytes));
    match read.map_err(|cause| Error::Unreadable(path.to_owned(), cause))? as u64 {
        ..=MAX_FILE => Ok(bytes),
        _ => Err(Error::TooLarge(path.to_owned())),
    }
}

fn exists(folder: &Path, name: &str, is_dir: bool, negated: bool) -> Result<(), Error> {
    let path = folder.join(name);
    let found = match path.metadata() {
        Ok(entry) => Some(noun(entry.is_dir())),
        Err(_) if path.is_symlink() => Some("broken link"),
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            None
        }
        Err(cause) => return Err(Error::Unreadable(path, cause)),
    };
    match (found, negated) {
        (None, true) => Ok(()),
        (Some(kind), false) if kind == noun(is_dir) => Ok(()),
        (Some(kind), _) => Err(Error::Unmet(format!("`{name}` exists, and is a {kind}"))),
        (None, false) => Err(Error::Unmet(format!(
            "there is no {} `{name}` in `{}`",
            noun(is_dir),
            folder.display()
        ))),
    }
}

fn has_status(state: &Commands, wanted: Status) -> Result<(), Error> {
    let (command, finished) = state.last()?;
    // Windows has codes of 32 bits without a sign.
    let is_it = matches!(finished.status, process::Status::Code(code) if i64::from(code as u32) == wanted.code);
    if is_it != wanted.negated {
        return Ok(());
    }
    let expected = match wanted {
        Status {
            code: 0,
            negated: true,
        } => "an error".to_owned(),
        Status {
            code,
            negated: true,
        } => format!("a code other than {code}"),
        Status {
            code,
            negated: false,
        } => format!("code {code}"),
    };
    let (status, printed) = (finished.status, excerpt(&decode(&finished.merged)));
    Err(Error::Unmet(format!(
        "`{command}` {status}, but {expected} was expected\nit printed:{printed}"
    )))
}
