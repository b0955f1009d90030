//! What a step was understood to say.

use std::fmt;

use super::Platform;

use super::Source;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sentence {
    Write {
        file: String,
        content: Expected,
        executable: bool,
    },
    MakeDir {
        path: String,
        anew: bool,
    },
    /// The path starts from the document's folder.
    Copy {
        path: String,
        is_dir: bool,
    },
    Append {
        file: String,
        content: Expected,
    },
    Executable {
        file: String,
        negated: bool,
    },
    Installed(String),
    Platform(Platform),
    Enter(String),
    Remove {
        path: String,
        is_dir: bool,
    },
    Exists {
        path: String,
        is_dir: bool,
        negated: bool,
    },
    Input(Expected),
    Variable {
        name: String,
        value: Expected,
    },
    Save {
        source: Source,
        name: String,
    },
    /// The block is the script. It must end with this status, if there is one.
    Script(Option<Status>),
    Start(String),
    Type(Expected),
    Wait(Stream, Expected),
    Stop,
    /// With several commands, each is for a copy of the scenario.
    Run {
        commands: Vec<String>,
        status: Option<Status>,
    },
    /// The block has commands, and what each should print.
    Transcript,
    Status(Status),
    Compare {
        subject: Subject,
        relation: Relation,
        expected: Expected,
        negated: bool,
        unordered: bool,
    },
}

/// An exit code that a command must have, or must not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    pub code: i64,
    pub negated: bool,
}

impl Status {
    pub const SUCCESS: Self = Self {
        code: 0,
        negated: false,
    };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Stream(Stream),
    File(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Both,
    Stdout,
    Stderr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    /// Unless it is exact, an object may have more members.
    Json {
        exact: bool,
    },
    Contain,
    Match,
    /// Equal, but for wildcards.
    LookLike,
}

/// Where a step's text comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    Nothing,
    Value(String),
    File(String),
    Block,
}

impl Sentence {
    /// The names of the files and directories that it is about.
    pub(crate) fn paths_mut(&mut self) -> Vec<&mut String> {
        let (path, text) = match self {
            Self::Write { file, content, .. } | Self::Append { file, content } => {
                (Some(file), Some(content))
            }
            Self::Enter(path)
            | Self::Copy { path, .. }
            | Self::Executable { file: path, .. }
            | Self::MakeDir { path, .. }
            | Self::Remove { path, .. }
            | Self::Exists { path, .. } => (Some(path), None),
            Self::Input(text)
            | Self::Type(text)
            | Self::Wait(_, text)
            | Self::Variable { value: text, .. } => (None, Some(text)),
            Self::Compare {
                subject, expected, ..
            } => match subject {
                Subject::File(path) => (Some(path), Some(expected)),
                Subject::Stream(_) => (None, Some(expected)),
            },
            Self::Installed(_) | Self::Platform(_) | Self::Transcript => (None, None),
            Self::Save { .. }
            | Self::Script(_)
            | Self::Start(_)
            | Self::Stop
            | Self::Run { .. }
            | Self::Status(_) => (None, None),
        };
        match text {
            Some(Expected::File(other)) => path.into_iter().chain([other]).collect(),
            _ => path.into_iter().collect(),
        }
    }

    pub fn takes_block(&self) -> bool {
        use Expected::Block;
        matches!(
            self,
            Self::Write { content: Block, .. }
                | Self::Append { content: Block, .. }
                | Self::Transcript
                | Self::Input(Block)
                | Self::Script(_)
                | Self::Type(Block)
                | Self::Wait(_, Block)
                | Self::Variable { value: Block, .. }
                | Self::Compare {
                    expected: Block,
                    ..
                }
        )
    }
}

pub(crate) fn noun(is_dir: bool) -> &'static str {
    if is_dir { "directory" } else { "file" }
}

fn when(condition: bool, words: &str) -> &str {
    if condition { words } else { "" }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Write {
                file,
                content,
                executable,
            } => {
                write!(
                    f,
                    "write {content} to the {}file `{file}`",
                    when(*executable, "executable ")
                )
            }
            Self::MakeDir { path, anew } => {
                write!(f, "make the directory `{path}`{}", when(*anew, " anew"))
            }
            Self::Copy { path, is_dir } => write!(
                f,
                "copy the {} `{path}` from beside the document",
                noun(*is_dir)
            ),
            Self::Append { file, content } => write!(f, "append {content} to the file `{file}`"),
            Self::Executable { file, negated } => write!(
                f,
                "check that the file `{file}` is {}executable",
                when(*negated, "not ")
            ),
            Self::Installed(program) => {
                write!(f, "skip the scenario unless `{program}` is installed")
            }
            Self::Platform(platform) => write!(
                f,
                "skip the scenario unless the platform is `{}`",
                platform.name
            ),
            Self::Enter(path) => write!(f, "go into the directory `{path}`"),
            Self::Remove { path, is_dir } => write!(f, "remove the {} `{path}`", noun(*is_dir)),
            Self::Exists {
                path,
                is_dir,
                negated,
            } => {
                write!(
                    f,
                    "check that there is {} {} `{path}`",
                    if *negated { "no" } else { "a" },
                    noun(*is_dir)
                )
            }
            Self::Input(input) => write!(f, "give the next command {input} as its input"),
            Self::Variable { name, value } => {
                write!(f, "set the environment variable `{name}` to {value}")
            }
            Self::Save { source, name } => write!(f, "save {source} as `<{name}>`"),
            Self::Script(None) => f.write_str("run the block with `sh -e`"),
            Self::Script(Some(status)) => write!(
                f,
                "run the block with `sh -e`, and check that its exit code is {status}"
            ),
            Self::Start(command) => write!(f, "start `{command}` in the background"),
            Self::Type(text) => write!(f, "type {text} to the started program"),
            Self::Wait(stream, text) => write!(
                f,
                "wait until {} of the started program contains {text}",
                Subject::Stream(*stream)
            ),
            Self::Stop => f.write_str("stop the started program"),
            Self::Run { commands, status } => {
                write!(f, "run `{}`", commands.join("` or `"))?;
                f.write_str(when(commands.len() > 1, ", each in a copy of the scenario"))?;
                status
                    .iter()
                    .try_for_each(|status| write!(f, ", and check that its exit code is {status}"))
            }
            Self::Transcript => f.write_str("run each `$` line of the block, and check its exit code and what its output looks like"),
            Self::Status(status) => write!(f, "check that the last exit code is {status}"),
            Self::Compare {
                subject,
                expected: Expected::Nothing,
                negated,
                ..
            } => {
                write!(f, "check that {subject} is {}empty", when(*negated, "not "))
            }
            Self::Compare {
                subject,
                relation,
                expected,
                negated,
                unordered,
            } => {
                let verbs = match relation {
                    Relation::Equal => ["equals", "does not equal"],
                    Relation::Json { exact: true } => ["is the JSON of", "is not the JSON of"],
                    Relation::Json { exact: false } => {
                        ["contains the JSON of", "does not contain the JSON of"]
                    }
                    Relation::Contain => ["contains", "does not contain"],
                    Relation::LookLike => ["looks like", "does not look like"],
                    Relation::Match => [
                        "has a line that matches",
                        "has no line that holds a match of",
                    ],
                };
                let order = when(*unordered, ", in any order");
                write!(
                    f,
                    "check that {subject} {} {expected}{order}",
                    verbs[usize::from(*negated)]
                )
            }
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", when(self.negated, "not "), self.code)
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stream(Stream::Both) => f.write_str("the output"),
            Self::Stream(Stream::Stdout) => f.write_str("stdout"),
            Self::Stream(Stream::Stderr) => f.write_str("stderr"),
            Self::File(name) => write!(f, "the file `{name}`"),
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("nothing"),
            Self::Value(value) => write!(f, "`{value}`"),
            Self::File(name) => write!(f, "what the file `{name}` holds"),
            Self::Block => f.write_str("the block"),
        }
    }
}
