//! What a step was understood to say.

use super::Platform;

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

/// What a step saves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Output(Stream),
    Folder,
    Port,
    Variable(String),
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
            Self::Installed(_)
            | Self::Platform(_)
            | Self::Transcript
            | Self::Save { .. }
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
