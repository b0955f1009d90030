//! A test binary that has been started to answer questions.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{env, fmt, fs, thread};

use bdd_runner::LIBRARY_PATH;
use bdd_runner::editor::wire::{Greeting, MARK, Message, VARIABLE};
use bdd_runner::editor::{Findings, Question};
use memchr::memmem;
use tempfile::TempDir;

/// The user's code may hang. A binary that is silent for this long is stopped.
const PATIENCE: Duration = Duration::from_secs(10);
/// The user's code may print without end.
const MAX_LINE_BYTES: u64 = 256 << 20;

/// Why a binary gives no answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// It has no part of `bdd` that answers, so it was not started.
    NoEditorSupport,
    OtherVersion(String),
    NotStarted(String),
    /// Its `#[configure]` function has failed, for example.
    CannotRun(String),
    Ended,
    TimedOut,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoEditorSupport => f.write_str("it cannot answer an editor"),
            Self::OtherVersion(theirs) => write!(
                f,
                "it has version {theirs} of bdd-story, and this is {} of bdd-cli. Use the same version of both.",
                split_mark().1
            ),
            Self::NotStarted(error) => write!(f, "it could not be started: {error}"),
            Self::CannotRun(error) => f.write_str(error),
            Self::Ended => f.write_str("it ended without an answer"),
            Self::TimedOut => write!(f, "it gave no answer in {PATIENCE:?}"),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::NotStarted(error.to_string())
    }
}

pub struct Process {
    child: Child,
    questions: Sender<String>,
    answers: Receiver<Vec<u8>>,
    /// Holds the copy that runs, on a system where a running file cannot be replaced.
    _copy: Option<TempDir>,
}

impl Process {
    /// Starts `binary` in the folder of its package, as Cargo would.
    pub fn start(binary: &Path, package: &Path) -> Result<(Self, Greeting), Fault> {
        let name = binary.file_name().unwrap_or_default();
        let copy = cfg!(windows).then(TempDir::new).transpose()?;
        let mut program = binary.to_owned();
        if let Some(folder) = &copy {
            program = folder.path().join(name);
            fs::copy(binary, &program)?;
        }
        check_mark(&fs::read(&program)?)?;

        let inherited = env::var_os(LIBRARY_PATH);
        let built = binary.ancestors().skip(1).take(2).map(Path::to_owned);
        let libraries = built.chain(inherited.iter().flat_map(env::split_paths));
        let mut child = Command::new(program)
            // Should it be replaced just now by one that knows no editor, that would still run no test.
            .arg("--list")
            .current_dir(package)
            .env(VARIABLE, name)
            .env("CARGO_MANIFEST_DIR", package)
            .env(
                LIBRARY_PATH,
                env::join_paths(libraries).map_err(io::Error::other)?,
            )
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let input = child.stdin.take().expect("it is piped");
        let output = child.stdout.take().expect("it is piped");
        let (questions, asked) = mpsc::channel();
        let (answered, answers) = mpsc::channel();
        let process = Self {
            child,
            questions,
            answers,
            _copy: copy,
        };
        // A pipe has no time limit, so it is a thread that waits on them.
        thread::Builder::new().spawn(move || converse(input, output, &asked, &answered))?;
        let mut greeting: Greeting = process.receive()?;
        match greeting.error.take() {
            Some(error) => Err(Fault::CannotRun(error)),
            None => Ok((process, greeting)),
        }
    }

    /// After a fault the process is of no more use.
    pub fn ask(&self, question: &Question) -> Result<Findings, Fault> {
        let line = format!("{}\n", question.to_json());
        self.questions.send(line).map_err(|_| Fault::Ended)?;
        self.receive()
    }

    fn receive<T: Message>(&self) -> Result<T, Fault> {
        let line = (self.answers.recv_timeout(PATIENCE)).map_err(|error| match error {
            RecvTimeoutError::Timeout => Fault::TimedOut,
            RecvTimeoutError::Disconnected => Fault::Ended,
        })?;
        let json = serde_json::from_slice(&line).map_err(|_| Fault::Ended)?;
        T::from_json(&json).ok_or(Fault::Ended)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Passes on the greeting, and then the answer to each question, until either side has gone.
fn converse(
    mut input: ChildStdin,
    output: ChildStdout,
    questions: &Receiver<String>,
    answers: &Sender<Vec<u8>>,
) -> Option<()> {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let mut limited = output.by_ref().take(MAX_LINE_BYTES);
        if limited.read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }
        if let Some(answer) = line.strip_prefix(MARK.as_bytes()) {
            answers.send(answer.to_owned()).ok()?;
            input.write_all(questions.recv().ok()?.as_bytes()).ok()?;
        }
    }
}

/// The part of the mark that all versions share, and this one's version.
fn split_mark() -> (&'static str, &'static str) {
    let (shared, version) = MARK.split_at(MARK.find('/').expect("it has a slash") + 1);
    (shared, version.trim_end())
}

/// Only a file with the mark of this version may be started: any other might run its tests.
fn check_mark(binary: &[u8]) -> Result<(), Fault> {
    if memmem::find(binary, MARK.as_bytes()).is_some() {
        return Ok(());
    }
    let (shared, _) = split_mark();
    let start =
        memmem::find(binary, shared.as_bytes()).ok_or(Fault::NoEditorSupport)? + shared.len();
    let version = binary[start..].iter().take(40);
    let version = version.take_while(|byte| byte.is_ascii_graphic());
    Err(Fault::OtherVersion(
        version.map(|&byte| char::from(byte)).collect(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_with_this_mark_is_started() {
        let start = |content: &str| {
            let folder = TempDir::new().unwrap();
            let file = folder.path().join("test");
            fs::write(&file, content).unwrap();
            Process::start(&file, folder.path()).err().unwrap()
        };
        assert_eq!(start("any other program"), Fault::NoEditorSupport);
        let other = format!("\0{}9.0.0+2 \0", split_mark().0);
        assert_eq!(start(&other), Fault::OtherVersion("9.0.0+2".to_owned()));
        assert!(matches!(start(MARK), Fault::NotStarted(_)));
    }
}
