//! What the forms about saved values, scripts and started programs make of a step.

use std::fmt;

use super::wording::Said;
use super::{ErrorKind, Sentence, Status, Stream, Subject};
use crate::words;

/// What a step saves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Output(Stream),
    Folder,
    Port,
    Variable(String),
}

pub(super) fn save(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    let (source, name) = match said.values[..] {
        [variable, name] => (Source::Variable(variable.to_owned()), name),
        _ if said.has("directory") => (Source::Folder, said.values[0]),
        _ if said.has("port") => (Source::Port, said.values[0]),
        _ => (Source::Output(said.stream()), said.values[0]),
    };
    let name = name.to_owned();
    if !words::is_name(&name) {
        return Err(ErrorKind::BadName(name));
    }
    Ok(Sentence::Save { source, name })
}

pub(super) fn script(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Script(
        said.has("successfully").then_some(Status::SUCCESS),
    ))
}

pub(super) fn start(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    let command = said.values[0];
    words::refuse_shell_syntax(command, said.bbt).map_err(ErrorKind::Command)?;
    Ok(Sentence::Start(command.to_owned()))
}

pub(super) fn type_in(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Type(said.expected))
}

pub(super) fn wait(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Wait(said.stream(), said.expected))
}

pub(super) fn stop(_: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Stop)
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Output(stream) => Subject::Stream(*stream).fmt(f),
            Self::Folder => f.write_str("the folder"),
            Self::Port => f.write_str("a free port"),
            Self::Variable(name) => write!(f, "the environment variable `{name}`"),
        }
    }
}
