//! What the command steps of one scenario share.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::{env, mem};

use bdd_runtime::State;
use bdd_runtime::private::{self, Constructor, Kind, Lease, Origin, Return};
use tempfile::TempDir;

use super::background::Program;
use super::saved::Saved;
use super::{CommandSteps, Error, Port};
use crate::folder::Folder;
use crate::grammar::Stream;
use crate::process::{Finished, Status, Streams};
use crate::words;

/// A scenario's folder and its last command. Any step may take it, and shares it with the command steps.
///
/// Asking about the last command fails the step if none has run. Bytes that are not UTF-8 are replaced.
pub struct Commands {
    pub(super) steps: Arc<CommandSteps>,
    pub(super) folder: Folder,
    pub(super) input: Vec<u8>,
    pub(super) environment: Vec<(OsString, OsString)>,
    pub(super) saved: Saved,
    pub(super) ports: Vec<Port>,
    /// The folders that scripts have on their `PATH`.
    pub(super) links: Vec<TempDir>,
    pub(super) started: Vec<Program>,
    pub(super) last: Option<(String, Finished)>,
}

impl State for Commands {
    const KIND: Kind = Kind::derived::<Self>(
        "Commands",
        "bdd::Commands",
        Origin::New(Constructor {
            needs: Vec::new,
            run: construct,
        }),
    );
}

fn construct() {
    let steps = Lease::of::<Arc<CommandSteps>>()
        .get::<Arc<CommandSteps>>()
        .clone();
    let commands = Commands {
        folder: or_fail(steps.new_folder()),
        steps,
        input: Vec::new(),
        environment: Vec::new(),
        saved: Saved::default(),
        ports: Vec::new(),
        links: Vec::new(),
        started: Vec::new(),
        last: None,
    };
    let Ok(made) = commands.split();
    private::finish(Ok(made));
}

/// Fails the current step on an error.
pub(super) fn or_fail<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|error| private::raise(error.into_problem()))
}

impl Commands {
    /// Where the scenario's commands run: its folder, or the directory that `I am in the directory` named.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The value that a step has saved under this name.
    pub fn saved(&self, name: &str) -> Option<&str> {
        self.saved.get(name)
    }

    /// Runs a command as `I run` does, so any exit status will do. It is split into words, and no shell sees it:
    /// an unquoted `|`, `>` or `*` is an error.
    pub fn run(&mut self, command: &str) -> Result<(), Error> {
        words::refuse_shell_syntax(command, self.steps.settings.bbt).map_err(Error::Words)?;
        self.start(command, self.saved.words(command)?, Streams::Apart)
    }

    /// The same for a program and its arguments, which need no quoting.
    pub fn run_program(&mut self, program: &str, arguments: &[&str]) -> Result<(), Error> {
        let words: Vec<_> = [program]
            .iter()
            .chain(arguments)
            .map(|&word| word.to_owned())
            .collect();
        self.start(&words.join(" "), words, Streams::Apart)
    }

    /// What the last command wrote to both streams, in the order of arrival. Writes to the two that were close in time
    /// may have changed places.
    pub fn output(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(or_fail(self.bytes(Stream::Both)))
    }

    /// What the last command wrote to standard output.
    pub fn stdout(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(or_fail(self.bytes(Stream::Stdout)))
    }

    /// What the last command wrote to standard error.
    pub fn stderr(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(or_fail(self.bytes(Stream::Stderr)))
    }

    /// The exit code of the last command, unless a signal ended it.
    pub fn exit_code(&self) -> Option<i32> {
        if let Status::Code(code) = or_fail(self.last()).1.status {
            Some(code)
        } else {
            None
        }
    }

    pub(super) fn last(&self) -> Result<&(String, Finished), Error> {
        self.last.as_ref().ok_or_else(|| match self.started.last() {
            Some(program) => Error::NotStopped(program.command.clone()),
            None => Error::NothingRan,
        })
    }

    /// An environment variable, as the next command would have it.
    pub(super) fn variable(&self, name: &str) -> Option<OsString> {
        let own = self.environment.iter().rfind(|(it, _)| it == name);
        own.map(|(_, value)| value.clone())
            .or_else(|| env::var_os(name))
    }

    /// Forgets the last command, puts in the path of a program of the project, and hands over the input.
    pub(super) fn prepare(&mut self, words: &mut [String]) -> Result<Vec<u8>, Error> {
        let input = mem::take(&mut self.input);
        self.last = None;
        if let Some(path) = self.steps.find_program(&words[0])? {
            words[0] = path.to_string_lossy().into_owned();
        }
        Ok(input)
    }

    pub(super) fn bytes(&self, stream: Stream) -> Result<&[u8], Error> {
        let (_, finished) = self.last()?;
        let bytes = match stream {
            Stream::Both => Some(&finished.merged),
            Stream::Stdout => finished.stdout.as_ref(),
            Stream::Stderr => finished.stderr.as_ref(),
        };
        let together = "the streams of this command were not kept apart\nhelp: run it with `I run`, and check one in a step after that";
        bytes
            .map(Vec::as_slice)
            .ok_or_else(|| Error::Unmet(together.to_owned()))
    }

    pub(super) fn start(
        &mut self,
        command: &str,
        mut words: Vec<String>,
        streams: Streams,
    ) -> Result<(), Error> {
        let input = self.prepare(&mut words)?;
        let finished = self
            .folder
            .run(&words, &input, &self.environment, streams)
            .map_err(Error::Process)?;
        self.last = Some((command.to_owned(), finished));
        Ok(())
    }
}

/// The most of a command's output that goes into a report.
const MAX_ATTACHED: usize = 256 << 10;

impl Drop for Commands {
    fn drop(&mut self) {
        let failed = private::has_failed();
        if failed && let Some((command, finished)) = &self.last {
            attach_output(command, &finished.merged);
        }
        // They end here, before their folder goes.
        for program in self.started.drain(..) {
            if failed {
                program
                    .process
                    .output(|output| attach_output(&program.command, output.merged()));
            }
        }
        if let Some(kept) = or_fail(self.folder.finish(!failed).map_err(Error::Folder)) {
            bdd_runtime::log(format!("the scenario's folder is kept: {}", kept.display()));
        }
    }
}

fn attach_output(command: &str, output: &[u8]) {
    if output.is_empty() {
        return;
    }
    let cut = output.len().saturating_sub(MAX_ATTACHED);
    let (media_type, cut) = match str::from_utf8(output) {
        Ok(text) => {
            let boundary = (cut..text.len()).find(|&at| text.is_char_boundary(at));
            ("text/plain", boundary.unwrap_or(cut))
        }
        Err(_) => ("application/octet-stream", cut),
    };
    let part = if cut > 0 {
        "end of the output"
    } else {
        "output"
    };
    bdd_runtime::attach(
        format!("the {part} of `{command}`"),
        media_type,
        &output[cut..],
    );
}
