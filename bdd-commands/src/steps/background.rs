//! The sentences about a started program. Of several, they mean the last that has not been stopped.

use super::{Commands, Error};
use crate::compare::{Lines, Watch, decode, excerpt};
use crate::grammar::{Expected, Stream, Subject};
use crate::process::{Output, Started, Streams, Waited};

pub(super) struct Program {
    pub(super) command: String,
    pub(super) process: Started,
    streams: Streams,
    /// For each [`Stream`], how many of its bytes earlier waits have used up.
    seen: [usize; 3],
}

pub(super) fn start(command: &str, streams: Streams, state: &mut Commands) -> Result<(), Error> {
    let mut words = state.saved.words(command)?;
    let input = state.prepare(&mut words)?;
    let process = state
        .folder
        .start(&words, &input, &state.environment, streams);
    state.started.push(Program {
        command: command.to_owned(),
        process: process.map_err(Error::Process)?,
        streams,
        seen: [0; 3],
    });
    Ok(())
}

pub(super) fn type_in(mut text: Vec<u8>, state: &mut Commands) -> Result<(), Error> {
    let program = state.started.last_mut().ok_or(Error::NothingStarted)?;
    if let Some(status) = program.process.status().map_err(Error::Process)? {
        return Err(program.unmet(&format!("{status} before this could be typed")));
    }
    if !text.ends_with(b"\n") {
        text.push(b'\n');
    }
    program.process.send(text);
    Ok(())
}

pub(super) fn stop(state: &mut Commands) -> Result<(), Error> {
    // It stays in the list if this fails, so that its output is attached.
    let program = state.started.last_mut().ok_or(Error::NothingStarted)?;
    let finished = program.process.stop().map_err(Error::Process)?;
    state.last = state.started.pop().map(|it| (it.command, finished));
    Ok(())
}

pub(super) fn wait(
    stream: Stream,
    wanted: &Expected,
    text: &[u8],
    state: &mut Commands,
) -> Result<(), Error> {
    let settings = &state.steps.settings;
    let text = decode(text);
    let expected = Lines::new(&text, settings);
    if expected.is_blank() {
        return Err(Error::Blank);
    }
    let program = state.started.last_mut().ok_or(Error::NothingStarted)?;
    if stream == Stream::Both && program.streams == Streams::Apart && expected.count() > 1 {
        return Err(Error::Unmet(
            "the order of these lines cannot be known: the streams are kept apart, since a step may ask for one\n\
             help: wait for `stdout` or `stderr`".to_owned(),
        ));
    }
    let seen = &mut program.seen[stream as usize];
    let mut watch = Watch::new(&expected, settings);
    let waited = program.process.wait(|output| {
        let end = watch.end_of_match(&bytes(output, stream)[*seen..]);
        end.inspect(|end| *seen += end).is_some()
    });
    let event = match waited.map_err(Error::Process)? {
        Waited::Met => return Ok(()),
        Waited::Ended(status) => status.to_string(),
        Waited::TimedOut(after) => format!("reached the timeout of {after:?}"),
    };
    let since = if *seen > 0 {
        ", after what the last wait found"
    } else {
        ""
    };
    let subject = Subject::Stream(stream);
    Err(program.unmet(&format!(
        "{event}, and {subject} does not contain {wanted}{since}"
    )))
}

fn bytes(output: &Output, stream: Stream) -> &[u8] {
    match stream {
        Stream::Both => output.merged(),
        Stream::Stdout => output.pipe(0),
        Stream::Stderr => output.pipe(1),
    }
}

impl Program {
    fn unmet(&self, event: &str) -> Error {
        let printed = self
            .process
            .output(|output| excerpt(&decode(output.merged())));
        Error::Unmet(format!("`{}` {event}\nit printed:{printed}", self.command))
    }
}
