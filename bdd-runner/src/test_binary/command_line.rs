//! libtest's command line, so that Cargo, nextest and editors can drive the runner.

use crate::flags::{self, Arguments, Error, Group, Row, RunFlags, Table, Takes};
use crate::suite::{Ignored, Order, Selection};
use crate::{Config, Environment, Passing};

#[derive(Debug, Default)]
pub(super) struct CommandLine {
    pub(super) run: RunFlags,
    pub(super) selection: Selection,
    pub(super) help: bool,
    pub(super) list: bool,
    pub(super) no_capture: bool,
    pub(super) show_output: bool,
    pub(super) report_time: bool,
    /// The options of the command steps wait here for the configuration.
    arguments: Arguments,
    format: Option<Format>,
    quiet: bool,
    only_ignored: bool,
    include_ignored: bool,
    bench: bool,
    test: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Pretty,
    Terse,
    Json,
    Junit,
}

const USAGE: &str = "\
Runs the scenarios of this test binary: its documents, and those in its code.

Usage: cargo test --test NAME -- [OPTIONS] [FILTER]...

A scenario runs if it matches any FILTER:
  TEXT                        A part of its test's name, or of its title
  PATH[:LINE]...              A document, or a scenario, example row, rule or feature in it
  @PATH                       What the file lists, as `--report rerun:PATH` writes it
";

const TABLE: Table<CommandLine> = Table {
    title: "Options of the standard harness",
    rows: &[
        Row::switch(&["--list"], "List the tests, and run none", |line| {
            line.list = true
        }),
        Row::switch(&["--exact"], "Match whole names only", |line| {
            line.selection.exact = true
        }),
        Row::value(
            &["--skip"],
            Takes::Value("TEXT"),
            "Leave out what matches; may be repeated",
            |line, text| {
                line.selection.skip.push(text.to_owned());
                Ok(())
            },
        ),
        Row::switch(&["--ignored"], "Run only ignored tests", |line| {
            line.only_ignored = true
        }),
        Row::switch(&["--include-ignored"], "Run ignored tests too", |line| {
            line.include_ignored = true
        }),
        Row::switch(
            &["--nocapture", "--no-capture"],
            "Show each story as it ends",
            |line| line.no_capture = true,
        ),
        Row::switch(
            &["--show-output"],
            "Show the stories that passed, also if others fail",
            |line| line.show_output = true,
        ),
        Row::value(
            &["--format"],
            Takes::OneOf(&["pretty", "terse", "json", "junit"]),
            "How results are printed",
            |line, name| {
                line.format = Some(match name {
                    "terse" => Format::Terse,
                    "json" => Format::Json,
                    "junit" => Format::Junit,
                    _ => Format::Pretty,
                });
                Ok(())
            },
        ),
        Row::switch(&["-q", "--quiet"], "The same as `--format terse`", |line| {
            line.quiet = true
        }),
        Row::switch(&["--report-time"], "Show how long each test took", |line| {
            line.report_time = true
        }),
        Row::switch(
            &["--shuffle"],
            "The same as `--order random`",
            CommandLine::shuffle,
        ),
        Row::value(
            &["--shuffle-seed"],
            Takes::Value("SEED"),
            "The same as `--order random:SEED`",
            CommandLine::shuffle_with,
        ),
        Row::switch(
            &["--bench"],
            "Run benchmarks only, of which there are none",
            |line| line.bench = true,
        ),
        Row::switch(&["--test"], "Run tests, even with `--bench`", |line| {
            line.test = true
        }),
        Row::switch(&["--exclude-should-panic"], "No effect", |_| {}),
        Row::switch(&["--force-run-in-process"], "No effect", |_| {}),
        Row::value(
            &["-Z"],
            Takes::OneOf(&["unstable-options"]),
            "No effect",
            |_, _| Ok(()),
        ),
        Row::switch(&["-h", "--help"], "Show this help", |line| line.help = true),
    ],
};

fn groups() -> Vec<Group> {
    vec![
        RunFlags::TABLE.group(),
        TABLE.group(),
        #[cfg(feature = "commands")]
        flags::COMMAND_FLAGS.group(),
    ]
}

pub(super) fn help() -> String {
    USAGE.to_owned() + &flags::help(&groups())
}

impl CommandLine {
    /// Reads libtest's environment variables, and then the arguments.
    pub(super) fn read(environment: &Environment) -> Result<Self, Error> {
        let mut line = Self::default();
        line.read_variables(environment)?;
        let arguments = Arguments::parse(&environment.arguments, &groups())?;
        RunFlags::TABLE.apply(&arguments, &mut line.run)?;
        TABLE.apply(&arguments, &mut line)?;
        line.selection.ignored = match (line.only_ignored, line.include_ignored) {
            (true, true) => return Err(Error::Conflict("--ignored", "--include-ignored")),
            (true, false) => Ignored::RunAlone,
            (false, true) => Ignored::Run,
            (false, false) => Ignored::Stay,
        };
        line.selection.filters.clone_from(&arguments.operands);
        line.arguments = arguments;
        Ok(line)
    }

    fn read_variables(&mut self, environment: &Environment) -> Result<(), Error> {
        let is_on = |name| environment.variable(name).is_some_and(|value| value != "0");
        self.no_capture = is_on("RUST_TEST_NOCAPTURE");
        if is_on("RUST_TEST_SHUFFLE") {
            self.shuffle();
        }
        let store = |name, store: &mut dyn FnMut(&str) -> Result<(), bdd_runtime::Error>| {
            let Some(value) = environment.variable(name) else {
                return Ok(());
            };
            let value = value.to_string_lossy().into_owned();
            store(&value).map_err(|reason| Error::BadValue {
                name,
                value,
                reason,
            })
        };
        store("RUST_TEST_THREADS", &mut |count| {
            self.run.set_threads(count)
        })?;
        store("RUST_TEST_SHUFFLE_SEED", &mut |seed| {
            self.shuffle_with(seed)
        })
    }

    fn shuffle(&mut self) {
        if !matches!(self.run.order, Order::Random(_)) {
            self.run.order = Order::random();
        }
    }

    fn shuffle_with(&mut self, seed: &str) -> Result<(), bdd_runtime::Error> {
        self.run.order = format!("random:{seed}").parse()?;
        Ok(())
    }

    /// Overrides what the configuration and the environment chose.
    pub(super) fn apply(&self, config: &mut Config) -> Result<(), Error> {
        self.run.apply(config);
        if self.format() == Format::Junit {
            config.report("junit");
        }
        #[cfg(feature = "commands")]
        flags::COMMAND_FLAGS.apply(&self.arguments, &mut config.commands)?;
        Ok(())
    }

    pub(super) fn format(&self) -> Format {
        self.format.unwrap_or(if self.quiet {
            Format::Terse
        } else {
            Format::Pretty
        })
    }

    /// Whether `cargo bench` is running this binary, so that every test counts as ignored.
    pub(super) fn only_benchmarks(&self) -> bool {
        self.bench && !self.test
    }

    /// Whether standard output is for a program to read.
    pub(super) fn is_structured(&self) -> bool {
        matches!(self.format(), Format::Json | Format::Junit)
    }

    pub(super) fn passing(&self) -> Passing {
        match self.format() {
            _ if self.no_capture || self.show_output => Passing::AtOnce,
            Format::Pretty if !self.run.dry_run => Passing::AtTheEnd,
            _ => Passing::Never,
        }
    }
}

#[cfg(test)]
mod tests {
    /// One word would otherwise set two things.
    #[test]
    fn no_two_options_share_a_name() {
        let mut seen = std::collections::HashSet::new();
        for flag in super::groups().iter().flat_map(|group| &group.flags) {
            assert!(flag.names.iter().all(|name| seen.insert(name)), "{flag:?}");
        }
    }
}
