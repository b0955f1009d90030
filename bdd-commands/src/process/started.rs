//! A program that runs while the scenario goes on.
//!
//! Threads read its output and write its input, so that it never stalls between steps, and no step stalls on it.

use std::io::{self, PipeReader, Read, Write};
use std::process::{Child, ChildStdin};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use bdd_runtime::lock;

use super::{Error, Finished, Group, Invocation, Output, Status, Supervisor, system};

/// How long a program has to end when its input does, and its pipes to run dry when it has ended.
const PATIENCE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// Dropping it ends the program and its children.
pub(crate) struct Started {
    program: String,
    child: Child,
    group: Arc<Group>,
    supervisor: Arc<Supervisor>,
    timeout: Duration,
    /// Its input ends when this is dropped.
    input: Option<mpsc::Sender<Vec<u8>>>,
    was_typed_to: bool,
    collected: Arc<Collected>,
    readers: Vec<JoinHandle<()>>,
}

struct Collected {
    output: Mutex<Output>,
    is_flooded: AtomicBool,
}

/// How a wait ended.
pub(crate) enum Waited {
    Met,
    Ended(Status),
    TimedOut(Duration),
}

impl Started {
    pub(super) fn new(
        invocation: &Invocation<'_>,
        supervisor: &Arc<Supervisor>,
    ) -> Result<Self, Error> {
        let (mut child, group, pipes) = invocation.spawn(true, supervisor)?;
        let failed = |error| invocation.failed(error);
        let collected = Arc::new(Collected {
            output: Mutex::new(Output::new(invocation.streams)),
            is_flooded: AtomicBool::new(false),
        });
        let pipes = pipes.into_iter().flatten().enumerate();
        let readers = pipes
            .map(|(index, pipe)| collect(index, pipe, collected.clone(), Arc::downgrade(&group)));
        let readers = readers.collect::<Result<_, _>>().map_err(failed)?;
        let stdin = child.stdin.take().expect("it was asked for");
        let mut started = Self {
            program: invocation.program().to_owned(),
            input: Some(feed(stdin).map_err(failed)?),
            child,
            group,
            supervisor: supervisor.clone(),
            timeout: invocation.timeout,
            was_typed_to: false,
            collected,
            readers,
        };
        if !invocation.input.is_empty() {
            started.send(invocation.input.to_vec());
        }
        Ok(started)
    }

    /// Returns at once, whether or not the program reads.
    pub(crate) fn send(&mut self, bytes: Vec<u8>) {
        self.was_typed_to = true;
        if let Some(input) = &self.input {
            // A program may close its input. What it then fails to do is for a later step to find.
            let _ = input.send(bytes);
        }
    }

    /// Looks at what it has written so far. It can write no more meanwhile.
    pub(crate) fn output<T>(&self, look: impl FnOnce(&Output) -> T) -> T {
        look(&lock(&self.collected.output))
    }

    /// How it ended, if it has. All that it wrote has then been read.
    pub(crate) fn status(&mut self) -> Result<Option<Status>, Error> {
        let status = system::status(&mut self.child).map_err(|error| Error::Io {
            program: self.program.clone(),
            error,
        })?;
        let since = Instant::now();
        // A child in the background may hold the pipes for ever.
        while status.is_some()
            && !self.readers.iter().all(JoinHandle::is_finished)
            && since.elapsed() < PATIENCE
        {
            pause(since);
        }
        if self.supervisor.has_ended() {
            return Err(Error::Interrupted);
        }
        if self.collected.is_flooded.load(Ordering::SeqCst) {
            return Err(Error::Flood {
                program: self.program.clone(),
            });
        }
        Ok(status)
    }

    /// Waits until its output is as wanted, for as long as a command may take.
    pub(crate) fn wait(&mut self, is_met: impl FnMut(&Output) -> bool) -> Result<Waited, Error> {
        self.wait_for(self.timeout, is_met)
    }

    fn wait_for(
        &mut self,
        limit: Duration,
        mut is_met: impl FnMut(&Output) -> bool,
    ) -> Result<Waited, Error> {
        let since = Instant::now();
        loop {
            // Both are known before the look, so that the last look misses nothing.
            let is_late = since.elapsed() >= limit;
            match self.status()? {
                _ if self.output(&mut is_met) => return Ok(Waited::Met),
                Some(status) => return Ok(Waited::Ended(status)),
                None if is_late => return Ok(Waited::TimedOut(limit)),
                None => pause(since),
            }
        }
    }

    /// Asks it to end, waits until it has, and kills its children.
    pub(crate) fn stop(&mut self) -> Result<Finished, Error> {
        // A signal would race with a program that is about to end because its input has.
        if self.was_typed_to {
            self.input = None;
            self.wait_for(PATIENCE, |_| false)?;
        }
        self.group.ask_to_end();
        let waited = self.wait(|_| false)?;
        self.group.end();
        match waited {
            Waited::Ended(status) => Ok(self.output(|output| output.clone().finish(status))),
            _ => Err(Error::Timeout {
                program: self.program.clone(),
                after: self.timeout,
                last_output: self.output(Output::tail),
            }),
        }
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        // Before its input closes, which it might act on.
        self.group.end();
    }
}

/// Short at first, so that a quick answer is seen quickly.
fn pause(since: Instant) {
    thread::sleep((since.elapsed() / 4).min(LONGEST_PAUSE));
}

fn collect(
    index: usize,
    mut pipe: PipeReader,
    collected: Arc<Collected>,
    group: Weak<Group>,
) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let length = match pipe.read(&mut buffer) {
                Ok(length @ 1..) => length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                _ => return,
            };
            if lock(&collected.output)
                .add(index, &buffer[..length])
                .is_err()
            {
                collected.is_flooded.store(true, Ordering::SeqCst);
                if let Some(group) = group.upgrade() {
                    group.end();
                }
                return;
            }
        }
    })
}

fn feed(mut stdin: ChildStdin) -> io::Result<mpsc::Sender<Vec<u8>>> {
    let (sender, texts) = mpsc::channel::<Vec<u8>>();
    thread::Builder::new()
        .spawn(move || texts.iter().try_for_each(|text| stdin.write_all(&text)))?;
    Ok(sender)
}
