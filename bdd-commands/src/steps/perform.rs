//! Does what a sentence says.

use std::borrow::Cow;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use bdd_documents::{Argument, DocString, Document, PickleStep};
use bdd_runtime::Place;

use super::check::{Check, pattern};
use super::error::MAX_FILE;
use super::{Commands, Error, background, conditions, saved, script, terminal};
use crate::compare::{decode, excerpt};
use crate::grammar::{Expected, Relation, Sentence, Status, noun};
use crate::process::{self, Streams};
use crate::update::Location;
use crate::{Project, Settings, words};

/// A sentence, and all that it needs of its document.
pub(super) struct Task {
    pub(super) sentence: Sentence,
    pub(super) block: Option<Block>,
    streams: Streams,
    document: PathBuf,
}

pub(super) struct Block {
    /// Each line ends in a newline.
    pub(super) text: String,
    pub(super) fence: Place,
    /// `None` if an example's values were filled in, so that the document holds another text,
    /// or if its step is repeated.
    pub(super) location: Option<Location>,
}

impl Block {
    pub(super) fn new(
        block: &DocString,
        step: &PickleStep<'_>,
        document: &Document,
        project: &Project,
    ) -> Self {
        let is_as_written = |written: &Argument| matches!(written, Argument::DocString(it) if it.content == block.content);
        let location = || Location {
            file: project.documents.join(&document.path),
            text: document.text.clone(),
            start: block.span.start,
        };
        Self {
            text: if block.span.is_empty() {
                String::new()
            } else {
                format!("{}\n", block.content)
            },
            fence: Place {
                file: document.path.clone().into(),
                line: block.at.line,
                column: block.at.column,
            },
            location: step
                .source
                .arguments
                .iter()
                .any(is_as_written)
                .then(location),
        }
    }
}

impl Task {
    /// Refuses what could never pass, so that a dry run finds it.
    pub(super) fn new(
        sentence: Sentence,
        block: Option<Block>,
        streams: Streams,
        document: PathBuf,
        settings: &Settings,
    ) -> Result<Self, Error> {
        match &sentence {
            Sentence::Run { commands, .. } => {
                for command in commands {
                    words::split(command).map_err(Error::Words)?;
                }
            }
            Sentence::Start(command) => drop(words::split(command).map_err(Error::Words)?),
            Sentence::Compare {
                relation: Relation::Match,
                expected: Expected::Value(source),
                negated,
                ..
            } => {
                pattern(source, *negated, settings)?;
            }
            Sentence::Transcript => {
                terminal::read(block.as_ref().expect("the grammar asks for it"), settings)?;
            }
            _ => {}
        }
        Ok(Self {
            sentence,
            block,
            streams,
            document,
        })
    }

    pub(super) fn perform(&self, state: &mut Commands) -> Result<(), Error> {
        let sentence = state.saved.fill_paths(&self.sentence);
        self.perform_sentence(&sentence, state)
            .map_err(|error| state.saved.explain(error, &sentence))
    }

    fn perform_sentence(&self, sentence: &Sentence, state: &mut Commands) -> Result<(), Error> {
        let folder = &state.folder;
        match sentence {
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
            Sentence::Copy { path, is_dir } => {
                folder.copy(&self.document.with_file_name(path), *is_dir)?
            }
            Sentence::Append { file, content } => {
                folder.append(file, &self.text(content, state)?)?
            }
            Sentence::Executable { file, negated } => {
                check_executable(folder.path(), file, *negated)?
            }
            Sentence::Installed(program) => conditions::require_program(program, state)?,
            Sentence::Platform(platform) => conditions::require_platform(*platform),
            Sentence::Enter(path) => state.folder.enter(path)?,
            Sentence::Remove { path, is_dir: true } => folder.remove_dir(path)?,
            Sentence::Remove {
                path,
                is_dir: false,
            } => folder.remove_file(path)?,
            Sentence::Exists {
                path,
                is_dir,
                negated,
            } => check_exists(folder.path(), path, *is_dir, *negated)?,
            Sentence::Input(input) => state.input = self.text(input, state)?.into_owned(),
            Sentence::Variable { name, value } => {
                let text = String::from_utf8(self.text(value, state)?.into_owned());
                let text =
                    text.map_err(|_| Error::Unmet(format!("the value of `{name}` is not UTF-8")))?;
                state
                    .environment
                    .push((name.into(), text.strip_suffix('\n').unwrap_or(&text).into()));
            }
            Sentence::Save { source, name } => saved::save(source, name, state)?,
            Sentence::Script(status) => {
                let block = self.block.as_ref().expect("the grammar asks for it");
                script::run(&block.text, self.streams, state)?;
                status.map_or(Ok(()), |status| check_status(state, status))?;
            }
            Sentence::Start(command) => background::start(command, self.streams, state)?,
            Sentence::Type(text) => background::type_in(self.text(text, state)?.into(), state)?,
            Sentence::Wait(stream, text) => {
                background::wait(*stream, text, &self.text(text, state)?, state)?
            }
            Sentence::Stop => background::stop(state)?,
            Sentence::Run { commands, status } => {
                for command in commands {
                    state.start(command, state.saved.words(command)?, self.streams)?;
                    if let Some(status) = status {
                        check_status(state, *status)?;
                    }
                }
            }
            Sentence::Transcript => terminal::replay(self, state)?,
            Sentence::Status(status) => check_status(state, *status)?,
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
            Expected::Value(value) => (state.saved.fill(value) + "\n").into_bytes().into(),
            Expected::File(name) => read(&state.folder.expected(name)?)?.into(),
            Expected::Block => {
                let block = self.block.as_ref().expect("the grammar asks for it");
                state.saved.fill(&block.text).into_bytes().into()
            }
        })
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::Unreadable(path.to_owned(), error))?;
    if bytes.len() as u64 > MAX_FILE {
        return Err(Error::TooLarge(path.to_owned()));
    }
    Ok(bytes)
}

fn check_executable(folder: &Path, name: &str, negated: bool) -> Result<(), Error> {
    check_exists(folder, name, false, false)?;
    match (process::is_executable(&folder.join(name)), negated) {
        (true, true) => Err(Error::Unmet(format!("`{name}` is executable"))),
        (false, false) => Err(Error::Unmet(format!("`{name}` is not executable"))),
        _ => Ok(()),
    }
}

fn check_exists(folder: &Path, name: &str, is_dir: bool, negated: bool) -> Result<(), Error> {
    let path = folder.join(name);
    let found = match path.metadata() {
        Ok(entry) => Some(noun(entry.is_dir())),
        Err(_) if path.is_symlink() => Some("broken link"),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            None
        }
        Err(error) => return Err(Error::Unreadable(path, error)),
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

fn check_status(state: &Commands, wanted: Status) -> Result<(), Error> {
    let (command, finished) = state.last()?;
    // Windows has codes of 32 bits without a sign.
    let has_code = matches!(finished.status, process::Status::Code(code) if i64::from(code as u32) == wanted.code);
    // A crash is not the orderly error that a step asks for, unless the step names its code.
    let is_other = !has_code && !finished.status.is_crash();
    let is_met = if wanted.negated { is_other } else { has_code };
    if is_met {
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
    let status = finished.status;
    let note = if wanted.negated && status.is_crash() {
        ", and a crash does not count"
    } else {
        ""
    };
    let printed = excerpt(&decode(&finished.merged));
    Err(Error::Unmet(format!(
        "`{command}` {status}, but {expected} was expected{note}\nit printed:{printed}"
    )))
}
