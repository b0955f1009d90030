//! Job objects, and a thread for each pipe, since Windows cannot poll those.

#![allow(unsafe_code, reason = "the standard library has no job objects")]

use std::ffi::OsStr;
use std::fs::Metadata;
use std::io::{self, PipeReader, Read, Write};
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{ptr, thread};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};

use super::{GRACE, Output, Status, Stop};

/// A program and its descendants.
pub(super) struct Group(OwnedHandle);

impl Group {
    pub(super) fn start(command: &mut Command) -> io::Result<(Child, Self)> {
        // SAFETY: both arguments may be null, and the result is null or a handle that nothing else owns.
        let job =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        end_with_this_process(&job)?;
        let mut child = command.spawn()?;
        // SAFETY: both handles are open.
        if unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) } == 0 {
            let error = io::Error::last_os_error();
            // A program that has already ended cannot join, and need not.
            if child.try_wait()?.is_none() {
                child.kill()?;
                return Err(error);
            }
        }
        Ok((child, Self(job)))
    }

    /// Windows has no signal that asks any program to end.
    pub(super) fn ask_to_end(&self) {
        self.end();
    }

    pub(super) fn end(&self) -> bool {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) != 0 }
    }
}

/// Windows closes the handle however this process ends, so not even Ctrl-C or a crash leaves programs running.
fn end_with_this_process(job: &OwnedHandle) -> io::Result<()> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    // SAFETY: the handle is open, and the buffer has the type and size that this class of information has.
    let result = unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        )
    };
    if result == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
}

/// Feeds the program and reads from it until it has ended.
pub(super) fn watch(
    child: &mut Child,
    pipes: [Option<PipeReader>; 2],
    input: &[u8],
    deadline: Option<Instant>,
    output: &mut Output,
) -> Result<Status, Stop> {
    const TICK: Duration = Duration::from_millis(1);
    if let Some(mut stdin) = child.stdin.take() {
        let input = input.to_vec();
        thread::Builder::new().spawn(move || stdin.write_all(&input))?;
    }
    let (sender, chunks) = mpsc::sync_channel(16);
    for (index, mut pipe) in pipes.into_iter().flatten().enumerate() {
        let sender = sender.clone();
        let mut buffer = vec![0; 1 << 16];
        thread::Builder::new().spawn(move || {
            // It reads on when nobody listens, so that a child in the background does not stall.
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let _ = sender.send((index, buffer[..length].to_vec()));
            }
        })?;
    }
    drop(sender);

    let mut ended: Option<(Status, Instant)> = None;
    loop {
        match (chunks.recv_timeout(TICK), ended) {
            (Ok((index, bytes)), _) => output.add(index, &bytes)?,
            (Err(RecvTimeoutError::Disconnected), Some((status, _))) => return Ok(status),
            (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(TICK),
            (Err(RecvTimeoutError::Timeout), Some((status, at))) if at.elapsed() > GRACE => {
                return Ok(status);
            }
            (Err(RecvTimeoutError::Timeout), _) => {}
        }
        if ended.is_none() {
            ended = status(child)?.map(|status| (status, Instant::now()));
        }
        if ended.is_none() && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::Timeout);
        }
    }
}

/// How the program ended, if it has.
pub(super) fn status(child: &mut Child) -> io::Result<Option<Status>> {
    Ok(child
        .try_wait()?
        .and_then(|status| status.code())
        .map(Status::Code))
}

pub(super) fn is_path_variable(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case("PATH")
}

/// `.exe` may be left out.
pub(super) fn program_file(path: PathBuf) -> PathBuf {
    let mut longer = path.clone();
    longer.as_mut_os_string().push(".exe");
    if path.extension().is_none() || longer.is_file() {
        longer
    } else {
        path
    }
}

pub(super) fn is_executable(_: &Metadata) -> bool {
    true
}

/// Batch files go through `cmd.exe`, under many spellings, so only what is known to be a program is let through.
pub(super) fn needs_shell(file: &Path) -> bool {
    !file.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("exe") || ending.eq_ignore_ascii_case("com")
    })
}

pub(super) fn command_named(file: &Path, _: &str) -> Command {
    Command::new(file)
}
