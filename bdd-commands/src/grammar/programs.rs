//! What the forms about saved values, scripts and started programs make of a step.

use std::fmt;

use super::wording::Said;
use super::{ErrorKind, Sentence, Stream, Subject};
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
