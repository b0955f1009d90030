//! The `bdd` command, which tests command-line programs from the documents that describe them.

mod cargo;
mod chosen;
mod command_line;
mod error;
mod filter;
mod inspect;
mod lsp;
mod options;
mod progress;
mod report;
mod run;
mod stale;
mod wildcards;

use std::path::Path;
use std::process::ExitCode;

use bdd_runner::{Environment, Screen};
use bdd_runtime::console::plain;
use clap::ArgMatches;

use self::error::Error;
use self::options::Options;

/// The exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Passed = 0,
    Failed = 1,
    /// The command line or a document is wrong.
    Refused = 2,
}

fn main() -> ExitCode {
    let screen = Screen::default();
    let mut exit = dispatch(Environment::of_command(), &screen).unwrap_or_else(|error| {
        error.print();
        Exit::Refused
    });
    if !screen.close() && exit == Exit::Passed {
        exit = Exit::Failed;
    }
    ExitCode::from(exit as u8)
}

fn dispatch(environment: Environment, screen: &Screen) -> Result<Exit, Error> {
    if let Some(words) = cargo::Words::of(&environment.arguments) {
        return cargo::run(&words, environment);
    }
    let matches = match command_line::command().try_get_matches_from(&environment.arguments) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => return Err(Error::Usage(error)),
        Err(help) => {
            screen.print(&help.to_string());
            return Ok(Exit::Passed);
        }
    };
    let answer = match matches.subcommand() {
        None => return run::run(&default_options(&matches)?, environment, screen),
        Some(("run", matches)) => {
            return run::run(&Options::with_paths(matches)?, environment, screen);
        }
        Some(("report", matches)) => return report::report(matches, environment),
        Some(("explain", matches)) => {
            return inspect::explain(&Options::with_paths(matches)?, environment, screen);
        }
        Some(("lsp", _)) => return Ok(lsp::serve(environment)),
        Some(("list", matches)) => inspect::list(&Options::with_paths(matches)?, environment)?,
        Some(("steps", _)) => inspect::steps(),
        Some(("settings", matches)) => inspect::settings(&Options::of(matches)?, environment)?,
        Some(("completions", matches)) => command_line::completions(matches),
        Some(("cargo", _)) => return Err(Error::NoCargoCommand),
        Some((other, _)) => unreachable!("`{other}` is no command"),
    };
    screen.print(&plain(&answer));
    Ok(Exit::Passed)
}

/// The options of `bdd` without a command. A bare word that is no path was more likely meant as one.
fn default_options(matches: &ArgMatches) -> Result<Options, Error> {
    let options = Options::with_paths(matches)?;
    let first = &options.paths()[0];
    if first.chars().all(char::is_alphabetic) && !Path::new(first).exists() {
        return Err(Error::no_command(first));
    }
    Ok(options)
}
