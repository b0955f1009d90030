//! What the forms that prepare, run and talk to programs make of a step.

use super::checks::failure;
use super::wording::Said;
use super::{ErrorKind, Platform, Sentence, Source, Status};
use crate::words;

pub(super) fn installed(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    let command = said.values[0];
    words::refuse_shell_syntax(command, said.bbt).map_err(ErrorKind::Command)?;
    match &*words::split(command).map_err(ErrorKind::Command)? {
        [_] => Ok(Sentence::Installed(command.to_owned())),
        _ => Err(ErrorKind::NotAProgram(command.to_owned())),
    }
}

pub(super) fn platform(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    let name = said.values[0];
    let platform = Platform::named(name).ok_or_else(|| ErrorKind::BadPlatform(name.to_owned()))?;
    Ok(Sentence::Platform(platform))
}

pub(super) fn input(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Input(said.expected))
}

pub(super) fn variable(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    let name = said.values[0].to_owned();
    if name.contains(['=', '\0']) {
        return Err(ErrorKind::BadVariable(name));
    }
    Ok(Sentence::Variable {
        name,
        value: said.expected,
    })
}

pub(super) fn run(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    run_with(&said, said.has("successfully").then_some(Status::SUCCESS))
}

pub(super) fn run_to_succeed(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    run_with(&said, Some(Status::SUCCESS))
}

pub(super) fn run_to_fail(said: Said<'_>) -> Result<Sentence, ErrorKind> {
    run_with(&said, Some(failure(&said)))
}

fn run_with(said: &Said<'_>, status: Option<Status>) -> Result<Sentence, ErrorKind> {
    let mut commands = Vec::new();
    for &command in &said.values {
        words::refuse_shell_syntax(command, said.bbt).map_err(ErrorKind::Command)?;
        commands.push(command.to_owned());
    }
    Ok(Sentence::Run { commands, status })
}

pub(super) fn transcript(_: Said<'_>) -> Result<Sentence, ErrorKind> {
    Ok(Sentence::Transcript)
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
