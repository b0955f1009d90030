//! Runs programs, without a shell, and ends whatever they leave running.

mod error;
mod find;
mod output;
mod started;
mod supervisor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
#[cfg(all(test, unix))]
mod tests;

use std::ffi::OsString;
use std::io::{self, PipeReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bdd_runtime::lock;

pub(crate) use error::Error;
pub(crate) use find::{can_start, is_executable};
use output::MAX_OUTPUT;
pub(crate) use output::{Finished, Output, Status, Streams};
pub(crate) use started::{Started, Waited};
pub(crate) use supervisor::Supervisor;
use system::Group;

/// How long a program's children may go on writing after it has ended, as the last of a pipeline does.
const GRACE: Duration = Duration::from_millis(100);

/// What to run, and how.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Invocation<'a> {
    /// The program, then its arguments.
    pub words: &'a [String],
    /// Where it runs, and is looked for first. An absolute path.
    pub folder: &'a Path,
    /// Where it is looked for next, before `PATH`. An absolute path.
    pub start: &'a Path,
    pub input: &'a [u8],
    /// Added to this process's own. Of two with one name the later counts. `PATH` here also guides the search.
    pub environment: &'a [(OsString, OsString)],
    pub streams: Streams,
    pub timeout: Duration,
}

/// The programs of one scenario. Dropping it ends all that they left running, so drop it before their folder.
pub(crate) struct Processes {
    supervisor: Arc<Supervisor>,
    groups: Mutex<Vec<Arc<Group>>>,
}

/// Why watching a program ended before the program did.
enum Stop {
    Timeout,
    Flood,
    Io(io::Error),
}

impl Processes {
    pub(crate) fn new(supervisor: Arc<Supervisor>) -> Self {
        Self {
            supervisor,
            groups: Mutex::default(),
        }
    }

    pub(crate) fn supervisor(&self) -> &Supervisor {
        &self.supervisor
    }

    /// Ends all that the programs left running.
    pub(crate) fn end(&mut self) {
        lock(&self.groups).clear();
    }

    /// Starts a program, and leaves it running.
    pub(crate) fn start(&self, invocation: Invocation<'_>) -> Result<Started, Error> {
        Started::new(&invocation, &self.supervisor)
    }

    /// Runs a program to its end.
    pub(crate) fn run(&self, invocation: Invocation<'_>) -> Result<Finished, Error> {
        let name = invocation.program();
        let (mut child, group, pipes) =
            invocation.spawn(!invocation.input.is_empty(), &self.supervisor)?;
        let deadline = Instant::now().checked_add(invocation.timeout);
        let mut output = Output::new(invocation.streams);
        let watched = system::watch(&mut child, pipes, invocation.input, deadline, &mut output);
        // Otherwise the group is dropped, which ends it.
        if watched.is_ok() {
            lock(&self.groups).push(group);
        }
        if self.supervisor.has_ended() {
            return Err(Error::Interrupted);
        }
        match watched {
            Ok(status) => Ok(output.finish(status)),
            Err(Stop::Timeout) => Err(Error::Timeout {
                program: name.to_owned(),
                after: invocation.timeout,
                last_output: output.tail(),
            }),
            Err(Stop::Flood) => Err(Error::Flood {
                program: name.to_owned(),
            }),
            Err(Stop::Io(error)) => Err(invocation.failed(error)),
        }
    }
}

impl Invocation<'_> {
    fn program(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }

    fn failed(&self, error: io::Error) -> Error {
        Error::Io {
            program: self.program().to_owned(),
            error,
        }
    }

    fn spawn(
        &self,
        has_input: bool,
        supervisor: &Supervisor,
    ) -> Result<(Child, Arc<Group>, Pipes), Error> {
        let mut command = find::command(self.program(), self)?;
        // Some programs trust `PWD` over the system, and would work where `bdd` was started.
        command
            .args(&self.words[1..])
            .current_dir(self.folder)
            .env("PWD", self.folder);
        command.envs(self.environment.iter().map(|(name, value)| (name, value)));
        command.stdin(if has_input {
            Stdio::piped()
        } else {
            Stdio::null()
        });
        let failed = |error| self.failed(error);
        let pipes = connect(&mut command, self.streams).map_err(failed)?;
        let (child, group) = supervisor
            .start(command)
            .map_err(failed)?
            .ok_or(Error::Interrupted)?;
        let weak = Arc::downgrade(&group);
        bdd_runtime::private::on_timeout(move || {
            if let Some(group) = weak.upgrade() {
                group.end();
            }
        });
        Ok((child, group, pipes))
    }
}

/// The pipe of standard output, then that of standard error if it has its own.
type Pipes = [Option<PipeReader>; 2];

fn connect(command: &mut Command, streams: Streams) -> io::Result<Pipes> {
    let (first, stdout) = io::pipe()?;
    let (second, stderr) = match streams {
        Streams::Together => (None, stdout.try_clone()?),
        Streams::Apart => io::pipe().map(|(reader, writer)| (Some(reader), writer))?,
    };
    command.stdout(stdout).stderr(stderr);
    Ok([Some(first), second])
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
