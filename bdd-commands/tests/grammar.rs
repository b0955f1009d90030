//! How sentences are understood.

use bdd_commands::grammar::{Error, ErrorKind, FORMS, HARMLESS, Sentence, Step};
use bdd_runtime::Role;

/// A step with its keyword. A colon at its end stands for a block.
fn read(step: &str) -> Result<Sentence, Error> {
    read_as(step, false)
}

fn read_as(step: &str, bbt: bool) -> Result<Sentence, Error> {
    let (keyword, text) = step.split_once(' ').unwrap();
    let role = [Role::Given, Role::When, Role::Then]
        .into_iter()
        .find(|role| keyword.eq_ignore_ascii_case(role.name()));
    let step = Step {
        text,
        role,
        has_block: text.ends_with(':'),
        bbt,
    };
    step.read().map(|reading| reading.sentence)
}

/// Each reading, then the steps that have it.
const READINGS: &str = "
remove the file `f`
  Given there is no file `f` | Given there is no existing `f` file | Given no `f` file | Given `f` doesn't exist
remove the directory `d`
  Given there is no dir `d` | Given there is no `d` directory
check that there is a file `f`
  Given there is a `f` file | Then there exists a file `f`
  Then there should be a file `f` | Then `f` exists | Then the file `f` is present
check that there is no file `f`
  Then there is no `f` file | Then there isn’t any file `f` | Then there should not be a file `f` | Then `f` is absent
  Then the file `f` no longer exists
check that there is no directory `d`
  Then there is no `d` folder | Then the directory `d` does not exist
check that there is a directory `d`
  Then there is a `d` dir | Then the directory `d` exists
write the block to the file `f`
  Given the file `f`: | Given the new `f` file containing: | Given my `f`: | Given the input file `f`:
  Given a file `f` with the following content: | Given the `f` input file: | Given a file named `f` with:
write `x` to the executable file `f`
  Given the new executable file `f` containing `x` | Given the executable `f` containing `x`
write what the file `g` holds to the file `f`
  Given the file `f` containing file `g` | Given the `f` file containing the `g` file
write nothing to the file `f`
  Given an empty file `f`
make the directory `d`
  Given the directory `d` | Given a `d` dir | Given I have a folder `d`
copy the directory `a/d` from beside the document
  Given a copy of the directory `a/d` | Given I have a copy of the `a/d` folder
copy the file `f` from beside the document
  Given a copy of the file `f`
append the block to the file `f`
  When I append to the file `f`: | Given I append the following text to `f`:
append what the file `g` holds to the file `f`
  When I append the file `g` to the file `f`
check that the file `f` is not executable
  Then `f` is not executable | Then the file `f` should no longer be executable
skip the scenario unless `git` is installed
  Given `git` is installed | Given the program `git` is installed
skip the scenario unless the platform is `macos`
  Given the platform is `macOS`
check that stdout is the JSON of `1`
  Then stdout is the JSON `1` | Then stdout should equal the JSON `1`
check that the file `f` contains the JSON of the block
  Then `f` contains the following JSON:
go into the directory `d`
  Given I am in the directory `d` | When I am now in the `d` folder
make the directory `d` anew
  Given the new directory `d`
run `c`
  When I run `c` | Given I RUN `c` | When running `c` | When the user runs the command `c` again | * I run `c`
run `a '`b`'`
  When I run `` a '`b`' ``
run `c`, and check that its exit code is 0
  Then I successfully run `c` | When I run `c` successfully | When I run `c` without error | Then `c` does not fail
  When the user successfully runs `c` | Given I have run `c` successfully
run `a` or `b` or `c`, each in a copy of the scenario
  When I run `a` or `b` or `c` | When I run `a`, or `b`, or `c`
run `c`, and check that its exit code is not 0
  Given `c` fails | Then the command `c` should fail | Then running `c` fails
check that the last exit code is not 0
  Then I get a non-zero exit code
  Then I get an error | Then there is an error | Then I **should** get an _error_. | Then it fails | Then I get error
check that the last exit code is 0
  Then I get no error | Then I don't get an error | Then I don’t get any errors | Then there is no error
  Then I never get an error | Then I cannot get an error | Then I shouldn't get an error | Then no error occurs | Then it does not fail anymore
  Then I dont get an error | Then I do **not** get an error | Then there's no error | Then the exit code is zero
check that the last exit code is 3
  Then the exit code is 3 | Then the exit code is `3` | Then the exit status should be 3. | Then it exits with code 3
  Then I get exit code 3 | Then the return code is 3
check that the last exit code is not 3
  Then I don't get exit code 3 | Then the exit code is not 3 | Then the exit code isn't `3`
check that the output equals `x`
  Then I get `x` | Then I should get `x` | Then the output is `x` | Then output should be equal to `x`
  Then I get the output `x` | Then the output equals `x`
check that the output equals the block
  Then I get: | Then I get the following output: | Then the output is:
check that the output equals the block, in any order
  Then I get (unordered): | Then the unordered output is: | Then I get, in any order:
check that the output equals what the file `f` holds, in any order
  Then I get file (unordered) `f` | Then the output is equal to the unordered `f` file
check that the output is empty
  Then I get no output | Then there is no output | Then the output is empty | Then I get nothing
  Then I don't get any output
check that stderr is empty
  Then stderr is empty | Then there is no output on stderr | Then I get nothing on standard error
check that stderr contains `x`
  Then stderr contains `x` | Then the standard error should contain `x` | Then the error output contains `x`
check that stderr does not contain `x`
  Then I do not get `x` on stderr
check that stdout equals `x`
  Then stdout is `x` | Then I get `x` on standard output
check that the output does not contain `x`
  Then the output does not contain `x` | Then output doesn't contain `x` | Then the output contains no `x`
  Then the output never contains `x` | Then I don't get `x`
check that the file `f` contains `not an error`
  Then `f` contains `not an error` | Then the resulting `f` file contain `not an error`
  Then the output file `f` contains `not an error`
check that the file `f` does not equal what the file `g` holds
  Then `f` is not file `g` | Then file `f` is no more equal to file `g` | Then the `f` file isn't the `g` file
check that the file `f` does not equal the block
  Then the file `f` is not: | Then `f` should not be:
check that the file `f` has no line that holds a match of `r`
  Then file `f` does not match `r`
check that the output has a line that matches `r`
  Then the output matches `r` | Then output should match the regexp `r`
give the next command `x` as its input
  Given the input is `x` | When the standard input is `x` | Given stdin is `x`
give the next command what the file `f` holds as its input
  Given the input is file `f`
set the environment variable `V` to `x`
  Given the environment variable `V` is `x` | Given the `V` env var is set to `x`
";

fn examples() -> Vec<(&'static str, &'static str)> {
    let (mut all, mut reading) = (Vec::new(), "");
    for line in READINGS.lines() {
        match line.strip_prefix("  ") {
            Some(steps) => all.extend(steps.split(" | ").map(|step| (step, reading))),
            None => reading = line,
        }
    }
    all
}

#[test]
fn natural_phrasings_are_understood() {
    let shown =
        |step| read(step).map_or_else(|error| error.to_string(), |sentence| sentence.to_string());
    let wrong: Vec<_> = examples()
        .into_iter()
        .filter(|it| shown(it.0) != it.1)
        .map(|it| (it.0, shown(it.0)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_could_be_misread_is_refused() {
    let steps =
        "When I don't run `c` | When I run `c` without arguments | When I run `c` twice | When I run `c` 3 times
        | When I run `a` and `b` | Then I run `c` | Given I run `a` or `b` | When I run ` ` | When I run `c
        | When I unsuccessfully run `c` | When I fail to run `c` | Then I don't get no error | Then I get an error `x`
        | Then I get an error, not a crash | Then the output with no colour contains `x` | Then I get 2 errors
        | Then the output without colour is `x` | Then the output contains `x`, not surprisingly | Then I get
        | Then the output is different from `x` | Then the output contains only `x` | Then I get \"x\":
        | Then the output contains `a` or `b` | Then the first line of the output contains `x` | Then there is no `x`
        | Then the output starts with `x` | Then the output matches `r` unordered | Then I get no file `f`
        | Then the exit code is `x` | Then the exit code is -1 | Given the file `f`
        | Then there is an executable file `f` | Given the user `Ann` aged `3` | * there is no file `f`
        | Given the environment variable `A=B` is `x` | Then the output is, without a doubt:
        | Then the result is equal to file `f` | Then the output is free of `x` | Then the output contains `x` once";
    let steps = steps.split('|').map(str::trim);
    let accepted: Vec<_> = steps
        .filter_map(|step| Some((step, read(step).ok()?.to_string())))
        .collect();
    assert!(accepted.is_empty(), "{accepted:#?}");
}

#[test]
fn words_that_would_matter_are_never_passed_over() {
    let steps = "Then the exit code is above 1 | Then the exit code is below 2 | Then the exit code is != 0
        | Then the exit code is > 0 | Then the exit code is ! 0 | Then the exit code is .5 | Then it succeeds silently
        | Then `c` succeeds within 1s | Then both commands succeed | Then I get two errors | Then I get a usage error
        | Then no error is printed | Then the output is exactly `x` | Then the output contains the line `x`
        | Then the output contains `x` at the end | Then the output contains `x` again | Then the output lacks `x`
        | Then all output lines match `r` | Then the output does not contain any of: | Then the output is ~~not~~ `x`
        | Then the symlink `f` exists | Then the command `c` does not exist | Then the text `x` does not exist
        | Then the user `Ann` does not exist | Then `f` exists unchanged | Then the file `f` is created
        | Then `f` is identical to the file `g` | Given I delete the directory `d`
        | Given a link to the directory `d` | Given I prepend to the file `f`: | Given the read-only file `f`:
        | When I run `c` in the background | When I run `c` with `x` | When I can run `c`";
    for step in steps.split('|').map(str::trim) {
        let error = read(step).expect_err(step);
        assert!(!error.nearest.is_empty(), "{step}: {error}");
    }
}

#[test]
fn what_only_a_shell_would_understand_is_refused_with_a_remedy() {
    for (step, remedy) in [
        ("When I run `a | b`", "sh -c"),
        ("When I run `a` or `b > c`", "sh -c"),
        ("Then `grep a *.log` fails", "sh -c"),
        ("Then there is no file `*.tmp`", "find . -name '*.tmp'"),
        ("Given the platform is `linx`", "`linux`"),
        ("Given `git lfs` is installed", "leave out the arguments"),
        ("Given a copy of the directory `..`", "end it with a name"),
        ("Then `a?` does not exist", "find"),
        ("Given there is no directory `d/*`", "find"),
        ("Then there is no file `~/.cache`", "`./`"),
        ("Given the file `$HOME/f`:", "`./`"),
    ] {
        let message = read(step).expect_err(step).to_string();
        assert!(message.contains(remedy), "{step}: {message}");
    }
    for step in [
        "Given the file `a*`:",
        "Then there is no file `./~`",
        "Then `[id].tsx` does not exist",
    ] {
        assert!(read(step).is_ok(), "{step}");
    }
}

#[test]
fn under_bbt_other_words_are_passed_over() {
    for (loose, plain) in [
        ("Given the JSON file `f`:", "Given the file `f`:"),
        ("When I run the installed `c`", "When I run `c`"),
        ("Given my favourite `f`:", "Given the file `f`:"),
        (
            "Given there is no stale `f` file",
            "Given there is no file `f`",
        ),
        ("When I run `c` with a missing argument", "When I run `c`"),
        (
            "When I run `c` on an empty input, 2 times",
            "When I run `c`",
        ),
        (
            "When I then run `a` or else `b` (Unix_Only)",
            "When I run `a` or `b`",
        ),
        ("Then I get no compilation error", "Then I get no error"),
        ("Then I do not actually get an error", "Then I get no error"),
        ("Then the exit code is 3 today", "Then the exit code is 3"),
        (
            "Then the output contains the line `x`",
            "Then the output contains `x`",
        ),
        ("Then stderr is exactly `x`", "Then stderr is `x`"),
    ] {
        assert!(read(loose).is_err(), "{loose}");
        assert_eq!(read_as(loose, true), Ok(read(plain).unwrap()), "{loose}");
    }
    for (step, _) in examples() {
        assert_eq!(read_as(step, true), read(step), "{step}");
    }
    for step in ["When I do not run `c` today", "When I run `a` and `b`"] {
        assert!(read_as(step, true).is_err(), "{step}");
    }
}

#[test]
fn a_refusal_gives_the_cause_or_the_nearest_forms() {
    assert_eq!(
        read("Then the output contians `x`").unwrap_err().nearest[0],
        "Then the output [does not] contain X [unordered]"
    );
    assert_eq!(
        read("Then the exit code is above 1").unwrap_err().kind,
        ErrorKind::UnknownWord("above".to_owned())
    );
    assert_eq!(
        read("Then the exit code is above 1").unwrap_err().nearest[0],
        "Then the exit code is [not] N"
    );
    assert_eq!(
        read("When I rnu `c`").unwrap_err().nearest[0],
        "When I run C [again]"
    );
    assert_eq!(
        read("Given the file `f`").unwrap_err().kind,
        ErrorKind::NoBlock
    );
    assert!(matches!(
        read("When I get an error").unwrap_err().kind,
        ErrorKind::Keyword([Role::Then])
    ));
    assert!(matches!(
        read("* there is no file `f`").unwrap_err().kind,
        ErrorKind::TwoReadings(_)
    ));
}

/// Every wording of the table, with all of its brackets or none.
fn printed() -> Vec<String> {
    let mut steps = Vec::new();
    for (form, wording) in FORMS
        .iter()
        .flat_map(|form| form.wordings.iter().map(move |wording| (form, wording)))
    {
        for stride in [1, 2] {
            let text: String = wording.split(['[', ']']).step_by(stride).collect();
            let words = text.split_whitespace().map(|word| match word {
                "P" => "`unix`".to_owned(),
                "N" => "7".to_owned(),
                "B" | "…" => String::new(),
                "F" | "D" | "C" | "R" | "V" | "S" | "X" | "T" => format!("`{word}`"),
                _ => word.to_owned(),
            });
            let text =
                words.collect::<Vec<_>>().join(" ") + if wording.ends_with('B') { ":" } else { "" };
            steps.extend(
                form.roles
                    .iter()
                    .map(|role| format!("{} {text}", role.name())),
            );
        }
    }
    steps
}

#[test]
fn all_that_is_printed_is_understood() {
    let refused: Vec<_> = printed()
        .into_iter()
        .filter_map(|step| Some((read(&step).err()?, step)))
        .collect();
    assert!(refused.is_empty(), "{refused:#?}");
}

/// Calls `check` with the reading of each printed step, and that with one of `words` put in at random.
fn insert(words: &[&str], check: impl Fn(&str, Sentence, Result<Sentence, Error>)) {
    let mut random = fastrand::Rng::with_seed(3);
    let mut next = |below| random.usize(..below);
    for step in printed() {
        for _ in 0..30 {
            let mut parts: Vec<_> = step.split(' ').collect();
            let at = 1 + next(parts.len() - usize::from(step.ends_with(':')));
            parts.insert(at, words[next(words.len())]);
            let changed = parts.join(" ");
            check(&changed, read(&step).unwrap(), read(&changed));
        }
    }
}

#[test]
fn a_harmless_word_never_changes_a_reading() {
    insert(
        &[HARMLESS, &["Still", "**also**"]].concat(),
        |step, before, after| {
            assert_eq!(after, Ok(before), "{step}");
        },
    );
}

#[test]
fn any_other_word_makes_a_step_undefined_except_under_bbt() {
    let words = [
        "favourite",
        "café",
        "(lovely)",
        "error.log",
        "only,",
        "!=",
        "\"x\"",
    ];
    insert(&words, |step, before, after| {
        assert!(after.is_err(), "{step}");
        // A word within `exit code` or the like leaves no sentence, but never another one.
        assert!(
            read_as(step, true).ok().is_none_or(|after| after == before),
            "{step}"
        );
    });
}

#[test]
fn a_negation_never_leaves_a_reading_the_same() {
    let negations = [
        "not",
        "NO",
        "don't",
        "doesn’t",
        "never",
        "without",
        "cannot",
        "shouldn't",
        "won't",
        "isnt",
        "nor",
    ];
    insert(&negations, |step, before, after| {
        assert_ne!(after, Ok(before), "{step}")
    });
}

#[test]
fn no_text_makes_the_parser_panic() {
    let pieces = [
        "`", "``", " ", "-", "1", "é", "İ", "n’t", "'", ".", "run", "no", "file", "…", "\0", "a.b",
        "or",
    ];
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..5000 {
        let text: String = (0..8)
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        for bbt in [false, true] {
            let shown = read_as(&format!("* {text}:"), bbt)
                .map_or_else(|it| it.to_string(), |it| it.to_string());
            assert!(!shown.is_empty());
        }
    }
}
