//! The grammar. Each wording is both what `bdd steps` prints and what the parser reads.

use bdd_runtime::Role::{self, Given, Then, When};

/// One meaning, and the ways to say it.
pub struct Form {
    pub roles: &'static [Role],
    /// The usual one first. [`LEGEND`] explains their letters.
    pub wordings: &'static [&'static str],
    pub meaning: &'static str,
    pub(super) act: Act,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Act {
    Remove,
    Exists,
    Write,
    MakeDir,
    Input,
    Variable,
    Run,
    RunWell,
    Fails,
    Error,
    Success,
    ExitCode,
    Equals,
    Empty,
    Silent,
    Contains,
    Matches,
}

/// How to read the wordings.
pub const LEGEND: &str = "\
Values stand in backticks. Words in [brackets] may be left out, and words such as `the` and `should` are filler.
F is a file, D a directory, C a command, R a regular expression, V a variable's name and N a number.
B is the next block. T is a value or B. X is T, or `file` F. `file` stands before or after its name.
For `the output`, which is both streams, write `stdout` or `stderr` to check one.";

const fn form(
    roles: &'static [Role],
    act: Act,
    meaning: &'static str,
    wordings: &'static [&'static str],
) -> Form {
    Form {
        roles,
        wordings,
        meaning,
        act,
    }
}

#[rustfmt::skip]
pub const FORMS: &[Form] = &[
    form(&[Given], Act::Write, "write the file, each line ending in a newline", &[
        "the [new] [executable] file F [containing] X",
        "the [new] [executable] F containing X",
        "the [new] [executable] F B",
        "the [new] [executable] F is X",
        "there is a [new] [executable] file F containing X",
        "the [new] [executable] empty file F",
    ]),
    form(&[Given], Act::MakeDir, "make the directory; a new or empty one replaces what was there", &[
        "the [new] [empty] directory D",
    ]),
    form(&[Given], Act::Remove, "remove it", &[
        "there is no file F", "there is no directory D",
        "no file F [exists]", "no directory D [exists]", "F does not exist",
    ]),
    form(&[Given, Then], Act::Exists, "it exists", &[
        "there is a file F", "there is a directory D", "F exists", "the directory D exists",
    ]),
    form(&[Then], Act::Exists, "it does not exist", &[
        "there is no file F", "there is no directory D",
        "no file F [exists]", "no directory D [exists]", "F does not exist",
    ]),
    form(&[Given, When], Act::Input, "the next command reads this", &["the input is X", "the input contains X"]),
    form(&[Given, When], Act::Variable, "later commands have this variable", &[
        "the environment variable V is X", "the V environment variable is X",
    ]),
    form(&[Given, When], Act::Run, "run it; any exit status will do", &["I run C", "C is run"]),
    form(&[Given, When, Then], Act::RunWell, "run it; the status must be 0", &[
        "I successfully run C", "I run C without error", "C runs successfully", "C is successfully run", "C succeeds",
    ]),
    form(&[When], Act::Run, "one copy of the scenario for each command", &["I [successfully] run C or C …"]),
    form(&[Given, Then], Act::Fails, "run it; the status must not be 0, or with `not` must be", &[
        "C [does not] fail", "running C [does not] fail", "C fails with an error",
    ]),
    form(&[Then], Act::Error, "the last status is not 0, or with `no` is", &[
        "I get [no] error", "there is [no] error", "no error [is reported]", "it [does not] fail",
    ]),
    form(&[Then], Act::Success, "the last status is 0", &["it succeeds"]),
    form(&[Then], Act::ExitCode, "the last status", &[
        "the exit code is [not] N", "I [do not] get the exit code N", "I [do not] get a N exit code",
        "it [does not] exit with N",
    ]),
    form(&[Then], Act::Equals, "the lines are the same", &[
        "I get [the output] X [unordered]",
        "I get X on the output [unordered]",
        "the output is [not] X [unordered]",
        "F is [not] X [unordered]",
    ]),
    form(&[Then], Act::Silent, "nothing was printed", &["I get no output", "there is no output", "no output"]),
    form(&[Then], Act::Empty, "it holds nothing", &["the output is [not] empty", "F is [not] empty"]),
    form(&[Then], Act::Contains, "consecutive lines each hold the expected line", &[
        "the output [does not] contain X [unordered]",
        "F [does not] contain X [unordered]",
        "there is a file F containing X [unordered]",
        "I get an output containing X [unordered]",
        "I do not get T",
    ]),
    form(&[Then], Act::Matches, "some whole line matches", &["the output [does not] match R", "F [does not] match R"]),
];
