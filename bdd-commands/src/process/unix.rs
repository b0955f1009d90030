//! Process groups, and one `poll` loop for each program.

use std::ffi::OsStr;
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

use super::{GRACE, Output, Status, Stop};

/// A program and its descendants. The program is reaped only on drop: until then its number cannot pass to another
/// process, so a signal never reaches a stranger.
pub(super) struct Group(Pid);

impl Group {
    pub(super) fn start(command: &mut Command) -> io::Result<(Child, Self)> {
        // Unlike `pre_exec`, this keeps the standard library on `posix_spawn`.
        let child = command.process_group(0).spawn()?;
        let group = Self(Pid::from_child(&child));
        Ok((child, group))
    }

    /// Lets the group end in good order.
    pub(super) fn ask_to_end(&self) {
        let _ = process::kill_process_group(self.0, Signal::TERM);
    }

    /// Kills the group. Returns false if the program could not be signalled, as when it has changed its user.
    pub(super) fn end(&self) -> bool {
        let _ = process::kill_process_group(self.0, Signal::KILL);
        // It may have left its group.
        process::kill_process(self.0, Signal::KILL).is_ok()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let options = if self.end() {
            WaitOptions::empty()
        } else {
            WaitOptions::NOHANG
        };
        let _ = retry_on_intr(|| process::waitpid(Some(self.0), options));
    }
}

/// Feeds the program and reads from it until it has ended.
pub(super) fn watch(
    child: &mut Child,
    mut pipes: [Option<PipeReader>; 2],
    mut input: &[u8],
    deadline: Option<Instant>,
    output: &mut Output,
) -> Result<Status, Stop> {
    let pid = Pid::from_child(child);
    let started = Instant::now();
    let mut stdin = child.stdin.take();
    if let Some(stdin) = &stdin {
        rustix::io::ioctl_fionbio(stdin, true).map_err(io::Error::from)?;
    }
    let notice = exit_notice(pid);
    let mut ended: Option<(Status, Instant)> = None;
    let mut buffer = [MaybeUninit::uninit(); 1 << 16];
    loop {
        let now = Instant::now();
        let timeout = match ended {
            Some((status, _)) if pipes.iter().all(Option::is_none) => return Ok(status),
            Some((_, at)) => (at + GRACE).saturating_duration_since(now),
            None => {
                // Without an exit notice the program is polled, less often as time passes.
                let tick = if notice.is_some() {
                    Duration::from_secs(3600)
                } else {
                    GRACE.min((now - started) / 4)
                };
                deadline.map_or(tick, |deadline| {
                    tick.min(deadline.saturating_duration_since(now))
                })
            }
        };
        let [first, second, writable, exited] = ready(
            [
                (pipes[0].as_ref().map(AsFd::as_fd), PollFlags::IN),
                (pipes[1].as_ref().map(AsFd::as_fd), PollFlags::IN),
                (stdin.as_ref().map(AsFd::as_fd), PollFlags::OUT),
                (
                    notice.as_ref().filter(|_| ended.is_none()).map(AsFd::as_fd),
                    PollFlags::IN,
                ),
            ],
            timeout,
        )?;

        for (index, readable) in [first, second].into_iter().enumerate() {
            let Some(pipe) = pipes[index].as_ref().filter(|_| readable) else {
                continue;
            };
            match rustix::io::read(pipe, &mut buffer) {
                Ok(([], _)) => pipes[index] = None,
                Ok((bytes, _)) => output.add(index, bytes)?,
                Err(Errno::INTR) => {}
                Err(error) => return Err(Stop::Io(error.into())),
            }
        }
        if let Some(pipe) = stdin.as_mut().filter(|_| writable) {
            match pipe.write(input) {
                Ok(written) if written < input.len() => input = &input[written..],
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                // All is written, or the program wants no more.
                _ => stdin = None,
            }
        }

        if let Some((status, _)) = ended {
            if timeout.is_zero() && !first && !second {
                pipes.into_iter().flatten().try_for_each(discard)?;
                return Ok(status);
            }
        } else if (exited || notice.is_none())
            && let Some(status) = status(child)?
        {
            ended = Some((status, Instant::now()));
        } else if deadline.is_some_and(|deadline| now >= deadline) {
            return Err(Stop::Timeout);
        }
    }
}

/// Which of these are ready, once one is or `timeout` has run out.
fn ready(
    wanted: [(Option<BorrowedFd<'_>>, PollFlags); 4],
    timeout: Duration,
) -> io::Result<[bool; 4]> {
    let mut polled: Vec<_> = wanted
        .iter()
        .filter_map(|&(file, flags)| Some(PollFd::from_borrowed_fd(file?, flags)))
        .collect();
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    retry_on_intr(|| poll(&mut polled, Some(&timeout)))?;
    let mut answers = polled.iter().map(|file| !file.revents().is_empty());
    Ok(wanted.map(|(file, _)| file.is_some() && answers.next() == Some(true)))
}

/// A child in the background holds this pipe. It would die if the pipe were closed, and stall if it filled.
fn discard(mut pipe: PipeReader) -> io::Result<()> {
    thread::Builder::new()
        .spawn(move || io::copy(&mut pipe, &mut io::sink()))
        .map(drop)
}

/// A file that becomes readable when the process ends, where the system has such a thing.
#[cfg(target_os = "linux")]
fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    process::pidfd_open(pid, process::PidfdFlags::empty()).ok()
}

#[cfg(not(target_os = "linux"))]
fn exit_notice(_: Pid) -> Option<OwnedFd> {
    None
}

/// How the program ended, if it has.
pub(super) fn status(child: &mut Child) -> io::Result<Option<Status>> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let ended = process::waitid(WaitId::Pid(Pid::from_child(child)), options)?;
    Ok(ended.and_then(|how| {
        how.exit_status()
            .map(Status::Code)
            .or(how.terminating_signal().map(Status::Signal))
    }))
}

pub(super) fn is_path_variable(name: &OsStr) -> bool {
    name == "PATH"
}

pub(super) fn program_file(path: PathBuf) -> PathBuf {
    path
}

pub(super) fn is_executable(metadata: &Metadata) -> bool {
    metadata.permissions().mode() & 0o111 != 0
}

/// Whether it is text without `#!`, which some C libraries would hand to `sh`.
pub(super) fn needs_shell(file: &Path) -> bool {
    let mut head = [0; 64];
    let length = File::open(file).and_then(|mut file| file.read(&mut head));
    length.is_ok_and(|length| !head.starts_with(b"#!") && !head[..length].contains(&0))
}

pub(super) fn command_named(file: &Path, name: &str) -> Command {
    let mut command = Command::new(file);
    command.arg0(name);
    command
}
