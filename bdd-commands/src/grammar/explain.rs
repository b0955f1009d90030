//! A sentence in plain words, which tell the user how a step was understood.

use std::fmt;

use super::{Expected, Relation, Sentence, Source, Status, Stream, Subject};

pub(crate) fn noun(is_dir: bool) -> &'static str {
    if is_dir { "directory" } else { "file" }
}

fn only_if(condition: bool, words: &str) -> &str {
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
                    only_if(*executable, "executable ")
                )
            }
            Self::MakeDir { path, anew } => {
                write!(f, "make the directory `{path}`{}", only_if(*anew, " anew"))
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
                only_if(*negated, "not ")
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
                f.write_str(only_if(commands.len() > 1, ", each in a copy of the scenario"))?;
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
                write!(f, "check that {subject} is {}empty", only_if(*negated, "not "))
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
                let order = only_if(*unordered, ", in any order");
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
        write!(f, "{}{}", only_if(self.negated, "not "), self.code)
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

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Output(stream) => Subject::Stream(*stream).fmt(f),
            Self::Folder => f.write_str("the folder"),
            Self::Port => f.write_str("a free port"),
            Self::Variable(name) => write!(f, "the environment variable `{name}`"),
        }
    }
}
