//! What a program wrote, and how it ended.

use std::fmt;

use super::Stop;

/// The most bytes that one command may write to both streams together.
pub(crate) const MAX_OUTPUT: usize = 16 << 20;

/// Only one pipe keeps the order of writes, and only two tell the streams apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Streams {
    /// One pipe: `merged` is in exactly the order written, and `stdout` and `stderr` are `None`.
    /// Choose it unless a later step of the scenario asks for one stream.
    #[default]
    Together,
    /// Two pipes: `merged` is in the order of arrival, which may differ for writes that are close in time.
    Apart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Code(i32),
    /// Ended by this signal, so without an exit code.
    #[cfg_attr(windows, allow(dead_code, reason = "Windows has no signals"))]
    Signal(i32),
}

impl Status {
    /// Windows has no signals. A crash there ends with a code such as `0xC0000005`.
    pub(crate) fn is_crash(self) -> bool {
        match self {
            Self::Code(code) => cfg!(windows) && code as u32 >> 28 == 0xC,
            Self::Signal(_) => true,
        }
    }
}

/// A program that has ended.
#[derive(Debug)]
pub(crate) struct Finished {
    pub status: Status,
    pub stdout: Option<Vec<u8>>,
    pub stderr: Option<Vec<u8>>,
    pub merged: Vec<u8>,
}

/// What a program has written so far.
#[derive(Clone)]
pub(crate) struct Output {
    merged: Vec<u8>,
    apart: [Option<Vec<u8>>; 2],
}

impl Output {
    pub(super) fn new(streams: Streams) -> Self {
        Self {
            merged: Vec::new(),
            apart: [(); 2].map(|()| (streams == Streams::Apart).then(Vec::new)),
        }
    }

    pub(super) fn add(&mut self, pipe: usize, bytes: &[u8]) -> Result<(), Stop> {
        if self.merged.len() + bytes.len() > MAX_OUTPUT {
            return Err(Stop::Flood);
        }
        self.merged.extend_from_slice(bytes);
        if let Some(stream) = &mut self.apart[pipe] {
            stream.extend_from_slice(bytes);
        }
        Ok(())
    }

    pub(crate) fn merged(&self) -> &[u8] {
        &self.merged
    }

    /// Standard output is pipe 0, and standard error pipe 1. Both are empty unless they were kept apart.
    pub(crate) fn pipe(&self, pipe: usize) -> &[u8] {
        self.apart[pipe].as_deref().unwrap_or_default()
    }

    /// Enough of its end to show where a program got stuck.
    pub(super) fn tail(&self) -> String {
        String::from_utf8_lossy(&self.merged[self.merged.len().saturating_sub(500)..]).into_owned()
    }

    pub(super) fn finish(self, status: Status) -> Finished {
        let [stdout, stderr] = self.apart;
        Finished {
            status,
            stdout,
            stderr,
            merged: self.merged,
        }
    }
}

/// Follows a program's name: "exited with code 2".
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Code(code) => write!(f, "exited with code {code}"),
            Self::Signal(number) => {
                // The numbers that every Unix agrees on.
                let name = match number {
                    1 => " (SIGHUP)",
                    2 => " (SIGINT)",
                    4 => " (SIGILL)",
                    6 => " (SIGABRT)",
                    8 => " (SIGFPE)",
                    9 => " (SIGKILL)",
                    11 => " (SIGSEGV)",
                    13 => " (SIGPIPE)",
                    15 => " (SIGTERM)",
                    _ => "",
                };
                write!(f, "was ended by signal {number}{name}")
            }
        }
    }
}
