//! The table of forms. Each wording is both what `bdd steps` prints and what the parser reads.
//!
//! A new sentence is a row, and a function that makes a [`Sentence`] of what the step said. Under a keyword, the first
//! wording that fits counts.

use bdd_runtime::Role::{self, Given, Then, When};

use super::programs;
use super::wording::Said;
use super::{ErrorKind, Platform, Relation, Sentence, Status, Subject};
use crate::words;

/// One meaning, and the ways to say it.
pub struct Form {
    pub roles: &'static [Role],
    pub meaning: &'static str,
    /// The usual one first. [`LEGEND`] explains their letters.
    pub wordings: &'static [&'static str],
    pub(super) sentence: fn(Said<'_>) -> Made,
}

type Made = Result<Sentence, ErrorKind>;

/// How to read the wordings.
pub const LEGEND: &str = "\
Values stand in backticks. Words in [brackets] may be left out.
F is a file, D a directory, C a command, R a regular expression, V a variable's name and N a number.
P is `unix`, `linux`, `macos` or `windows`.
B is the next block. T is a value or B. X is T, or `file` F. `file` stands before or after its name.
S is a name of your choice: later steps and blocks have the saved value for <S>.
For `the output`, which is both streams, write `stdout` or `stderr` to check one.";

const fn form(
    roles: &'static [Role],
    sentence: fn(Said<'_>) -> Made,
    meaning: &'static str,
    wordings: &'static [&'static str],
) -> Form {
    Form {
        roles,
        meaning,
        wordings,
        sentence,
    }
}

const ABSENT: &[&str] = &[
    "there is no file F",
    "there is no directory D",
    "no file F [exists]",
    "no directory D [exists]",
    "F does not exist",
    "the directory D does not exist",
];

#[rustfmt::skip]
pub const FORMS: &[Form] = &[
    form(&[Given], write, "write the file, each line ending in a newline", &[
        "the [new] [executable] file F [containing] X",
        "the [new] [executable] file F with the content X",
        "the [new] [executable] file F with B",
        "the [new] [executable] F containing X",
        "the [new] [executable] F B",
        "the [new] [executable] F is X",
        "there is a [new] [executable] file F containing X",
        "I have a [new] [executable] file F [containing] X",
        "I create the [new] [executable] file F [containing] X",
        "the [new] [executable] empty file F",
    ]),
    // Under `--bbt`, the next row would take `save the folder as S`.
    form(&[Given, When, Then], programs::save, "later steps have the value for <S>, and scripts for $S", &[
        "I save the output as S", "I save the folder as S", "I save a free port as S", "I save the variable V as S",
    ]),
    form(&[Given], make_dir, "make the directory; a new or empty one replaces what was there", &[
        "the [new] [empty] directory D", "I have a [new] [empty] directory D", "I create the [new] [empty] directory D",
    ]),
    form(&[Given], copy, "copy it from beside the document, under its last name", &[
        "a copy of the directory D", "a copy of the file F",
        "I have a copy of the directory D", "I have a copy of the file F",
    ]),
    form(&[Given, When], append, "add these lines to its end", &["I append X to the file F", "I append X to F"]),
    form(&[Given, When], enter, "later commands and names start there", &["I am in the directory D"]),
    form(&[Given], remove, "remove it", ABSENT),
    form(&[Given, Then], exists, "it exists", &[
        "there is a file F", "there is a directory D", "F exists", "the directory D exists",
    ]),
    form(&[Then], exists, "it does not exist", ABSENT),
    form(&[Then], executable, "the file may be run", &["F is [not] executable"]),
    form(&[Given], installed, "otherwise the scenario is skipped", &["C is installed"]),
    form(&[Given], platform, "otherwise the scenario is skipped", &["the platform is P"]),
    form(&[Then], json, "equal as JSON; with `contains`, an object may have more members", &[
        "the output is the JSON X", "the output contains the JSON X",
        "F is the JSON X", "F contains the JSON X", "I get the JSON X",
    ]),
    form(&[Given, When], input, "the next command reads this", &["the input [is] X", "the input contains X"]),
    form(&[Given, When], variable, "later commands have this variable", &[
        "the environment variable V is X", "the V environment variable is X",
    ]),
    form(&[Given, When], programs::script, "run it with `sh -e`", &["I [successfully] run the script B"]),
    form(&[Given, When], programs::start, "run it until it is stopped or the scenario ends", &["I start C"]),
    form(&[Given, When], programs::type_in, "the started program reads this, and a newline", &["I type X"]),
    form(&[Given, When, Then], programs::wait, "the started program prints this, after what the last wait found", &[
        "I wait until the output contains X",
    ]),
    form(&[Given, When], programs::stop, "end the started program; it is then the last command", &["I stop it"]),
    form(&[Given, When], run, "run it; any exit status will do", &["I run C [again]", "C is run [again]"]),
    form(&[Given, When, Then], run_well, "run it; the status must be 0", &[
        "I successfully run C [again]", "I run C successfully", "I run C without error",
        "C runs successfully", "C runs without error", "C is successfully run", "C is run successfully",
        "[running] C succeeds",
    ]),
    form(&[When], run, "one copy of the scenario for each command", &[
        "I [successfully] run C or C …", "I run C or C … successfully",
    ]),
    form(&[Given, Then], run_badly, "run it; the status must not be 0, or with `not` must be", &[
        "[running] C [does not] fail", "[running] C fails with an error",
    ]),
    form(&[Then], failed, "the last status is not 0, or with `no` is", &[
        "I get [no] error", "I do not get an error", "there is [no] error", "no error", "[no] error occurs",
        "it [does not] fail", "it fails with an error", "it exits with an error",
        "the exit code is non-zero", "I get a non-zero exit code", "it exits with a non-zero exit code",
    ]),
    form(&[Then], succeeded, "the last status is 0", &[
        "it succeeds", "it exits successfully", "it exits without error",
    ]),
    form(&[Then], exit_code, "the last status", &[
        "the exit code is [not] N", "I [do not] get the exit code N", "I [do not] get a N exit code",
        "it [does not] exit with [the exit code] N",
    ]),
    form(&[Then], equals, "the lines are the same", &[
        "I get [the output] X [unordered]",
        "I get X on the output [unordered]",
        "I get on the output X [unordered]",
        "the output is [not] X [unordered]",
        "F is [not] X [unordered]",
        "F has the content X [unordered]",
    ]),
    form(&[Then], looks_like, "the same, where `[..]` is any text in a line and a line of `...` is any lines", &[
        "the output looks like X", "F looks like X",
    ]),
    form(&[Then], |_| Ok(Sentence::Transcript), "run each `$ command`; below it stand `? N` unless its status is 0, and what its output looks like", &[
        "the terminal shows B",
    ]),
    form(&[Then], contains, "consecutive lines each hold the expected line", &[
        "the output [does not] contain X [unordered]",
        "F [does not] contain X [unordered]",
        "the output contains no T",
        "F contains no T",
        "there is a file F containing X [unordered]",
        "I get an output containing X [unordered]",
        "I do not get [the output] T",
        "I do not get T on the output",
    ]),
    form(&[Then], silent, "nothing was printed", &[
        "I get no output", "I do not get any output", "there is no output", "no output",
    ]),
    form(&[Then], equals, "it holds nothing", &["the output is [not] empty", "F is [not] empty"]),
    form(&[Then], matches, "some whole line matches, or with `not` no part of any line", &[
        "the output [does not] match R", "F [does not] match R",
    ]),
];

fn write(said: Said<'_>) -> Made {
    Ok(Sentence::Write {
        file: path(&said)?,
        executable: said.has("executable"),
        content: said.expected,
    })
}

fn make_dir(said: Said<'_>) -> Made {
    Ok(Sentence::MakeDir {
        path: path(&said)?,
        anew: said.has("new") || said.has("empty"),
    })
}

fn copy(said: Said<'_>) -> Made {
    let path = path(&said)?;
    if std::path::Path::new(&path).file_name().is_none() || path.ends_with("/.") {
        return Err(ErrorKind::NoLastName(path));
    }
    Ok(Sentence::Copy {
        path,
        is_dir: said.has("directory"),
    })
}

fn append(said: Said<'_>) -> Made {
    Ok(Sentence::Append {
        file: path(&said)?,
        content: said.expected,
    })
}

fn executable(said: Said<'_>) -> Made {
    Ok(Sentence::Executable {
        file: path(&said)?,
        negated: said.has("not"),
    })
}

fn installed(said: Said<'_>) -> Made {
    let command = said.values[0];
    words::refuse_shell_syntax(command, said.bbt).map_err(ErrorKind::Command)?;
    match &*words::split(command).map_err(ErrorKind::Command)? {
        [_] => Ok(Sentence::Installed(command.to_owned())),
        _ => Err(ErrorKind::NotAProgram(command.to_owned())),
    }
}

fn platform(said: Said<'_>) -> Made {
    let name = said.values[0];
    let platform = Platform::named(name).ok_or_else(|| ErrorKind::BadPlatform(name.to_owned()))?;
    Ok(Sentence::Platform(platform))
}

fn json(said: Said<'_>) -> Made {
    let exact = !said.has("contain");
    compare(Relation::Json { exact }, false, said)
}

fn enter(said: Said<'_>) -> Made {
    Ok(Sentence::Enter(path(&said)?))
}

fn remove(said: Said<'_>) -> Made {
    Ok(Sentence::Remove {
        path: path(&said)?,
        is_dir: said.has("directory"),
    })
}

fn exists(said: Said<'_>) -> Made {
    Ok(Sentence::Exists {
        path: path(&said)?,
        is_dir: said.has("directory"),
        negated: said.has("not"),
    })
}

/// The name of a file to make or to look for. One that only a shell would understand is refused.
fn path(said: &Said<'_>) -> Result<String, ErrorKind> {
    let name = said.values[0].to_owned();
    // A file may have such a name. But that none has it says nothing of the files that it would match.
    if said.has("not") && name.contains(['*', '?']) {
        return Err(ErrorKind::Wildcard(name));
    }
    let first = name.split('/').next().unwrap_or_default();
    if first == "~" || first.starts_with('$') {
        return Err(ErrorKind::Unexpanded(first.to_owned()));
    }
    Ok(name)
}

fn input(said: Said<'_>) -> Made {
    Ok(Sentence::Input(said.expected))
}

fn variable(said: Said<'_>) -> Made {
    let name = said.values[0].to_owned();
    if name.contains(['=', '\0']) {
        return Err(ErrorKind::BadVariable(name));
    }
    Ok(Sentence::Variable {
        name,
        value: said.expected,
    })
}

fn run(said: Said<'_>) -> Made {
    run_with(&said, said.has("successfully").then_some(Status::SUCCESS))
}

fn run_well(said: Said<'_>) -> Made {
    run_with(&said, Some(Status::SUCCESS))
}

fn run_badly(said: Said<'_>) -> Made {
    run_with(&said, Some(failure(&said)))
}

fn run_with(said: &Said<'_>, status: Option<Status>) -> Made {
    let mut commands = Vec::new();
    for &command in &said.values {
        words::refuse_shell_syntax(command, said.bbt).map_err(ErrorKind::Command)?;
        commands.push(command.to_owned());
    }
    Ok(Sentence::Run { commands, status })
}

fn failed(said: Said<'_>) -> Made {
    Ok(Sentence::Status(failure(&said)))
}

/// Any status but 0, unless the step denies it.
fn failure(said: &Said<'_>) -> Status {
    Status {
        code: 0,
        negated: !said.has("not"),
    }
}

fn succeeded(_: Said<'_>) -> Made {
    Ok(Sentence::Status(Status::SUCCESS))
}

fn exit_code(said: Said<'_>) -> Made {
    let text = said.values[0];
    let Ok(code) = text.trim().parse::<u32>() else {
        return Err(ErrorKind::BadExitCode(text.to_owned()));
    };
    Ok(Sentence::Status(Status {
        code: code.into(),
        negated: said.has("not"),
    }))
}

fn equals(said: Said<'_>) -> Made {
    compare(Relation::Equal, said.has("not"), said)
}

/// The `no` of `no output` denies nothing: the output equals nothing.
fn silent(said: Said<'_>) -> Made {
    compare(Relation::Equal, false, said)
}

fn looks_like(said: Said<'_>) -> Made {
    compare(Relation::LookLike, false, said)
}

fn contains(said: Said<'_>) -> Made {
    compare(Relation::Contain, said.has("not"), said)
}

fn matches(said: Said<'_>) -> Made {
    compare(Relation::Match, said.has("not"), said)
}

fn compare(relation: Relation, negated: bool, said: Said<'_>) -> Made {
    let subject = match said.values.first() {
        Some(&name) => Subject::File(name.to_owned()),
        None => Subject::Stream(said.stream()),
    };
    Ok(Sentence::Compare {
        subject,
        relation,
        negated,
        unordered: said.has("unordered"),
        expected: said.expected,
    })
}
