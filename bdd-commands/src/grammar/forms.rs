//! The table of forms. Each wording is both what `bdd steps` prints and what the parser reads.
//!
//! Each row names the function that makes a [`Sentence`] of what the step said. Under a keyword, the first wording that
//! fits counts.

use bdd_runtime::Role::{self, Given, Then, When};

use super::wording::Said;
use super::{ErrorKind, Sentence, checks, files, programs};

/// One meaning, and the ways to say it.
pub struct Form {
    pub roles: &'static [Role],
    pub meaning: &'static str,
    /// The usual one first. [`LEGEND`] explains their letters.
    pub wordings: &'static [&'static str],
    pub(super) sentence: fn(Said<'_>) -> Result<Sentence, ErrorKind>,
}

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
    sentence: fn(Said<'_>) -> Result<Sentence, ErrorKind>,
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
    form(&[Given], files::write, "write the file, each line ending in a newline", &[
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
    form(&[Given], files::make_dir, "make the directory; a new or empty one replaces what was there", &[
        "the [new] [empty] directory D", "I have a [new] [empty] directory D", "I create the [new] [empty] directory D",
    ]),
    form(&[Given], files::copy, "copy it from beside the document, under its last name", &[
        "a copy of the directory D", "a copy of the file F",
        "I have a copy of the directory D", "I have a copy of the file F",
    ]),
    form(&[Given, When], files::append, "add these lines to its end", &["I append X to the file F", "I append X to F"]),
    form(&[Given, When], files::enter, "later commands and names start there", &["I am in the directory D"]),
    form(&[Given], files::remove, "remove it", ABSENT),
    form(&[Given, Then], files::exists, "it exists", &[
        "there is a file F", "there is a directory D", "F exists", "the directory D exists",
    ]),
    form(&[Then], files::exists, "it does not exist", ABSENT),
    form(&[Then], files::executable, "the file may be run", &["F is [not] executable"]),
    form(&[Given], programs::installed, "otherwise the scenario is skipped", &["C is installed"]),
    form(&[Given], programs::platform, "otherwise the scenario is skipped", &["the platform is P"]),
    form(&[Then], checks::json, "equal as JSON; with `contains`, an object may have more members", &[
        "the output is the JSON X", "the output contains the JSON X",
        "F is the JSON X", "F contains the JSON X", "I get the JSON X",
    ]),
    form(&[Given, When], programs::input, "the next command reads this", &["the input [is] X", "the input contains X"]),
    form(&[Given, When], programs::variable, "later commands have this variable", &[
        "the environment variable V is X", "the V environment variable is X",
    ]),
    form(&[Given, When], programs::script, "run it with `sh -e`", &["I [successfully] run the script B"]),
    form(&[Given, When], programs::start, "run it until it is stopped or the scenario ends", &["I start C"]),
    form(&[Given, When], programs::type_in, "the started program reads this, and a newline", &["I type X"]),
    form(&[Given, When, Then], programs::wait, "the started program prints this, after what the last wait found", &[
        "I wait until the output contains X",
    ]),
    form(&[Given, When], programs::stop, "end the started program; it is then the last command", &["I stop it"]),
    form(&[Given, When], programs::run, "run it; any exit status will do", &["I run C [again]", "C is run [again]"]),
    form(&[Given, When, Then], programs::run_to_succeed, "run it; the status must be 0", &[
        "I successfully run C [again]", "I run C successfully", "I run C without error",
        "C runs successfully", "C runs without error", "C is successfully run", "C is run successfully",
        "[running] C succeeds",
    ]),
    form(&[When], programs::run, "one copy of the scenario for each command", &[
        "I [successfully] run C or C …", "I run C or C … successfully",
    ]),
    form(&[Given, Then], programs::run_to_fail, "run it; the status must not be 0, or with `not` must be", &[
        "[running] C [does not] fail", "[running] C fails with an error",
    ]),
    form(&[Then], checks::failed, "the last status is not 0, or with `no` is", &[
        "I get [no] error", "I do not get an error", "there is [no] error", "no error", "[no] error occurs",
        "it [does not] fail", "it fails with an error", "it exits with an error",
        "the exit code is non-zero", "I get a non-zero exit code", "it exits with a non-zero exit code",
    ]),
    form(&[Then], checks::succeeded, "the last status is 0", &[
        "it succeeds", "it exits successfully", "it exits without error",
    ]),
    form(&[Then], checks::exit_code, "the last status", &[
        "the exit code is [not] N", "I [do not] get the exit code N", "I [do not] get a N exit code",
        "it [does not] exit with [the exit code] N",
    ]),
    form(&[Then], checks::equals, "the lines are the same", &[
        "I get [the output] X [unordered]",
        "I get X on the output [unordered]",
        "I get on the output X [unordered]",
        "the output is [not] X [unordered]",
        "F is [not] X [unordered]",
        "F has the content X [unordered]",
    ]),
    form(&[Then], checks::looks_like, "the same, where `[..]` is any text in a line and a line of `...` is any lines", &[
        "the output looks like X", "F looks like X",
    ]),
    form(&[Then], programs::transcript, "run each `$ command`; below it stand `? N` unless its status is 0, and what its output looks like", &[
        "the terminal shows B",
    ]),
    form(&[Then], checks::contains, "consecutive lines each hold the expected line", &[
        "the output [does not] contain X [unordered]",
        "F [does not] contain X [unordered]",
        "the output contains no T",
        "F contains no T",
        "there is a file F containing X [unordered]",
        "I get an output containing X [unordered]",
        "I do not get [the output] T",
        "I do not get T on the output",
    ]),
    form(&[Then], checks::silent, "nothing was printed", &[
        "I get no output", "I do not get any output", "there is no output", "no output",
    ]),
    form(&[Then], checks::equals, "it holds nothing", &["the output is [not] empty", "F is [not] empty"]),
    form(&[Then], checks::matches, "some whole line matches, or with `not` no part of any line", &[
        "the output [does not] match R", "F [does not] match R",
    ]),
];
