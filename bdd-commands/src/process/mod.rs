//! Runs programs, without a shell, and ends whatever they leave running.

mod error;
mod find;
mod output;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::ffi::OsString;
use std::io::{self, ErrorKind, PipeReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, PoisonError, RwLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use bdd_runtime::lock;

pub use error::Error;
use output::Output;
pub use output::{Finished, MAX_OUTPUT, Status, Streams};
use system::Group;

/// How long a program's children may go on writing after it has ended, as the last of a pipeline does.
const GRACE: Duration = Duration::from_millis(100);

/// Whether [`end_all`] was called. It is held for reading while a program starts.
static ENDED: RwLock<bool> = RwLock::new(false);
static GROUPS: Mutex<Vec<Weak<Group>>> = Mutex::new(Vec::new());

/// What to run, and how.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Launch<'a> {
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
#[derive(Default)]
pub(crate) struct Processes(Vec<Arc<Group>>);

/// Why watching a program ended before the program did.
enum Stop {
    Timeout,
    Flood,
    Io(io::Error),
}

impl Processes {
    /// Runs a program to its end.
    pub(crate) fn run(&mut self, launch: Launch<'_>) -> Result<Finished, Error> {
        let name = launch.words.first().map_or("", String::as_str);
        let failed = |cause| Error::Io {
            program: name.to_owned(),
            cause,
        };
        let mut command = find::command(name, &launch)?;
        // Some programs trust `PWD` over the system, and would work where `bdd` was started.
        command
            .args(&launch.words[1..])
            .current_dir(launch.folder)
            .env("PWD", launch.folder);
        command.envs(launch.environment.iter().map(|(name, value)| (name, value)));
        command.stdin(if launch.input.is_empty() {
            Stdio::null()
        } else {
            Stdio::piped()
        });
        let pipes = connect(&mut command, launch.streams).map_err(failed)?;
        let (mut child, group) = start(command).map_err(failed)?.ok_or(Error::Interrupted)?;

        let deadline = Instant::now().checked_add(launch.timeout);
        let mut output = Output::new(launch.streams);
        let watched = system::watch(&mut child, pipes, launch.input, deadline, &mut output);
        // After a stop the group is dropped, which ends it.
        self.0.extend(watched.is_ok().then_some(group));
        match watched {
            _ if *ENDED.read().unwrap_or_else(PoisonError::into_inner) => Err(Error::Interrupted),
            Ok(status) => Ok(output.finish(status)),
            Err(Stop::Timeout) => Err(Error::Timeout {
                program: name.to_owned(),
                after: launch.timeout,
                last_output: output.tail(),
            }),
            Err(Stop::Flood) => Err(Error::Flood {
                program: name.to_owned(),
            }),
            Err(Stop::Io(cause)) => Err(failed(cause)),
        }
    }
}

/// Ends every program and its children, and lets no other start. It takes locks: call it from a thread, never from
/// a signal handler.
pub fn end_all() {
    *ENDED.write().unwrap_or_else(PoisonError::into_inner) = true;
    for group in lock(&GROUPS).iter().filter_map(Weak::upgrade) {
        group.end();
    }
}

/// Does `work` while no program starts. One that started meanwhile would hold this process's open files for a moment,
/// and a file that anyone holds open for writing cannot be run: "text file busy".
pub(crate) fn while_none_starts<T>(work: impl FnOnce() -> T) -> T {
    let _alone = ENDED.write().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// The pipe of standard output, then that of standard error if it has its own.
fn connect(command: &mut Command, streams: Streams) -> io::Result<[Option<PipeReader>; 2]> {
    let (first, stdout) = io::pipe()?;
    let (second, stderr) = match streams {
        Streams::Together => (None, stdout.try_clone()?),
        Streams::Apart => io::pipe().map(|(reader, writer)| (Some(reader), writer))?,
    };
    command.stdout(stdout).stderr(stderr);
    Ok([Some(first), second])
}

/// `None` after [`end_all`]. The command is consumed because it holds the pipes open.
fn start(mut command: Command) -> io::Result<Option<(Child, Arc<Group>)>> {
    let mut retries = 0..50;
    loop {
        let ended = ENDED.read().unwrap_or_else(PoisonError::into_inner);
        if *ended {
            return Ok(None);
        }
        match Group::start(&mut command) {
            // Users' own steps write and start programs too, and do not take the lock.
            Err(error)
                if error.kind() == ErrorKind::ExecutableFileBusy && retries.next().is_some() =>
            {
                drop(ended)
            }
            Err(error) => return Err(error),
            Ok((child, group)) => {
                let (group, mut groups) = (Arc::new(group), lock(&GROUPS));
                groups.retain(|group| group.strong_count() > 0);
                groups.push(Arc::downgrade(&group));
                return Ok(Some((child, group)));
            }
        }
        thread::sleep(Duration::from_millis(10));
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
