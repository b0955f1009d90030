//! The `bdd` command, which tests command-line programs from the documents that describe them.

mod cargo;
mod chosen;
mod commands;
mod completions;
mod error;
mod filter;
mod inspect;
mod options;
mod progress;
mod report;
mod run;
mod stale;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use bdd_documents::runner::flags::Arguments;
use bdd_documents::runner::{Screen, plain};

use self::commands::{COMMANDS, Command};
use self::error::Error;

/// The exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Passed = 0,
    Failed = 1,
    /// The command line or a document is wrong.
    Refused = 2,
}

fn main() -> ExitCode {
    #[allow(
        unsafe_code,
        reason = "a run that a test of nextest's starts is a whole run, and no part of that test's"
    )]
    // SAFETY: there is no other thread yet.
    unsafe {
        env::remove_var("NEXTEST_RUN_ID");
    }
    let exit = obey(env::args_os().skip(1).collect()).unwrap_or_else(|error| {
        error.print();
        Exit::Refused
    });
    let exit = if !Screen::delivered() && exit == Exit::Passed {
        Exit::Failed
    } else {
        exit
    };
    ExitCode::from(exit as u8)
}

fn obey(mut words: Vec<OsString>) -> Result<Exit, Error> {
    if words.is_empty() {
        Screen::new(true).print(&commands::overview());
        return Ok(Exit::Refused);
    }
    let named = words[0].to_str().and_then(Command::named);
    words.drain(..usize::from(named.is_some()));
    let command = named.unwrap_or(&COMMANDS[0]);
    let arguments = Arguments::parse(words, &(command.groups)())?;
    if arguments.has("-h") || arguments.has("--help") {
        return show(&named.map_or_else(commands::overview, Command::help));
    }
    if arguments.has("-V") || arguments.has("--version") {
        return show(concat!("bdd ", env!("CARGO_PKG_VERSION")));
    }
    // A bare word that is no path was more likely meant as a command.
    if let (None, Some(word)) = (named, arguments.free.first())
        && word.chars().all(char::is_alphabetic)
        && !Path::new(word).exists()
    {
        return Err(Command::named(word).map_or_else(
            || Error::no_command(word),
            |late| Error::LateCommand(late.name),
        ));
    }
    (command.obey)(&arguments)
}

/// Prints a command's answer. Control characters are escaped, and a closed pipe is no error.
fn show(text: &str) -> Result<Exit, Error> {
    Screen::new(false).print(&plain(text));
    Ok(Exit::Passed)
}
