//! The options of the commands that read documents.

use bdd_runner::flags::{Arguments, COMMAND_FLAGS, Group, Row, RunFlags, Table};
use bdd_runner::suite::Ignored;
use bdd_runner::{Config, Environment, FrontEnd, Passing, Runner};
use clap::ArgMatches;
use clap::error::ErrorKind;

use crate::filter::Filters;
use crate::{Error, command_line, wildcards};

pub struct Options {
    arguments: Arguments,
    pub run: RunFlags,
    pub filters: Filters,
    passing: Passing,
    pub ignored: Ignored,
}

const TABLE: Table<Options> = Table {
    title: "Options",
    rows: &[
        Row::switch(
            &["-q", "--quiet"],
            "Show only failures and the counts",
            |options| options.passing = Passing::Never,
        ),
        Row::switch(
            &["-v", "--verbose"],
            "Show each scenario as it ends, also if others fail",
            |options| options.passing = Passing::AtOnce,
        ),
        Row::switch(
            &["--include-ignored"],
            "Run scenarios tagged `@ignore` too",
            |options| options.ignored = Ignored::Run,
        ),
    ],
};

impl Options {
    pub fn groups() -> [Group; 4] {
        [
            Filters::TABLE.group(),
            COMMAND_FLAGS.group(),
            RunFlags::TABLE.group(),
            TABLE.group(),
        ]
    }

    pub fn of(matches: &ArgMatches) -> Result<Self, Error> {
        let mut arguments = command_line::arguments(matches);
        arguments.operands = expanded(arguments.operands)?;
        let mut options = Self {
            arguments: arguments.clone(),
            run: RunFlags::default(),
            filters: Filters::default(),
            passing: Passing::AtTheEnd,
            ignored: Ignored::Stay,
        };
        RunFlags::TABLE.apply(&arguments, &mut options.run)?;
        Filters::TABLE.apply(&arguments, &mut options.filters)?;
        TABLE.apply(&arguments, &mut options)?;
        if options.run.dry_run && options.passing == Passing::AtTheEnd {
            options.passing = Passing::Never;
        }
        Ok(options)
    }

    /// The same, for a command that needs documents.
    pub fn with_paths(matches: &ArgMatches) -> Result<Self, Error> {
        let options = Self::of(matches)?;
        if options.paths().is_empty() || options.paths().iter().any(String::is_empty) {
            return Err(Error::NoPath);
        }
        Ok(options)
    }

    pub fn paths(&self) -> &[String] {
        &self.arguments.operands
    }

    /// Starts the run.
    pub fn start(&self, environment: Environment) -> Result<&'static Runner, Error> {
        let runner = self
            .with_front_end(environment, Runner::start)
            .map_err(Error::NotStarted)?;
        runner.watch_signals()?;
        Ok(runner)
    }

    /// A runner that is to run nothing.
    pub fn inspect(&self, environment: Environment) -> Result<Runner, Error> {
        Ok(self.with_front_end(environment, Runner::inspect)?)
    }

    fn with_front_end<T>(
        &self,
        environment: Environment,
        make: fn(Environment, &FrontEnd<'_>) -> T,
    ) -> T {
        let adjust = |config: &mut Config| {
            self.run.apply(config);
            Ok(COMMAND_FLAGS.apply(&self.arguments, &mut config.commands)?)
        };
        let front_end = FrontEnd {
            passing: self.passing,
            colour: self.run.colour.unwrap_or(environment.colour),
            structured: false,
            under_libtest: false,
            binaries: Some(&[]),
            adjust: &adjust,
        };
        make(environment, &front_end)
    }
}

/// The words with their wildcards expanded, where the shell has not done so.
pub fn expanded(words: Vec<String>) -> Result<Vec<String>, Error> {
    if !cfg!(windows) {
        return Ok(words);
    }
    wildcards::expand(&words)
        .map_err(|error| Error::Usage(clap::Error::raw(ErrorKind::InvalidValue, error)))
}
