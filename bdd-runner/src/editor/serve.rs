//! A test binary that answers an editor, in place of running its tests.

use std::io::{self, Write};
use std::{env, process};

use bdd_runtime::guarded;

use super::wire::{Greeting, MARK, Message, VARIABLE};
use super::{Question, check, definitions};
use crate::{Environment, Error, FrontEnd, Passing, Runner, exit};

pub(crate) fn is_asked() -> bool {
    env::var_os(VARIABLE)
        .is_some_and(|name| env::current_exe().is_ok_and(|it| it.file_name() == Some(&name)))
}

/// A runner to check documents with. It has the configuration of a run, and no folder to write to.
pub fn inspect(
    mut environment: Environment,
    binaries: Option<&[(&str, &str)]>,
) -> Result<Runner, Error> {
    environment.scratch = None;
    let front_end = FrontEnd {
        passing: Passing::Never,
        colour: false,
        structured: true,
        under_libtest: false,
        binaries,
        adjust: &|_| Ok(()),
    };
    Runner::inspect(environment, &front_end)
}

/// Answers until standard input ends. `paths` and `binaries` are those of `bdd::main!`.
pub(crate) fn serve(paths: Option<&[&str]>, binaries: Option<&[(&str, &str)]>) -> ! {
    let runner = inspect(Environment::of_test().rooted_at_workspace(), binaries);
    let greeted = say(&Greeting {
        paths: paths.map(|paths| paths.iter().map(|&path| path.to_owned()).collect()),
        has_command_steps: cfg!(feature = "commands"),
        definitions: runner.as_ref().map(definitions).unwrap_or_default(),
        error: runner.as_ref().err().map(ToString::to_string),
    });
    if let (Ok(runner), Ok(())) = (&runner, greeted) {
        while answer(runner).is_some() {}
    }
    // No test has run, so this must never look like a pass.
    process::exit(exit::FAILED.into())
}

/// `None` once the editor has gone.
fn answer(runner: &Runner) -> Option<()> {
    let line = io::stdin().lines().next()?.ok()?;
    let question = Question::from_json(&serde_json::from_str(&line).ok()?)?;
    // One text that cannot be checked must not cost the editor all later ones.
    let findings = guarded("check", &question.path, || Ok(check(runner, &question)));
    say(&findings.unwrap_or_default()).ok()
}

fn say(message: &impl Message) -> io::Result<()> {
    // The user's code may have left a line open.
    let line = format!("\n{MARK}{}\n", message.to_json());
    let mut stdout = io::stdout().lock();
    stdout.write_all(line.as_bytes())?;
    stdout.flush()
}
