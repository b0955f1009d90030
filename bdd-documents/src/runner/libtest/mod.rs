//! The runner as libtest, so that Cargo, nextest and editors can drive it.

mod output;

use std::env;
use std::ffi::OsString;

use bdd_runtime::console::Passing;
use bdd_runtime::lean::Listed;

pub use self::output::Output;
use super::flags::{self, Arguments, Flag, Misuse, Table, add, choose, set};
use super::{Ignored, Order, Selection, Settings};

#[derive(Debug, Default)]
pub struct CommandLine {
    pub settings: Settings,
    pub selection: Selection,
    pub list: bool,
    /// All options, for those of other tables.
    pub arguments: Arguments,
    format: Option<Format>,
    quiet: bool,
    no_capture: bool,
    show_output: bool,
    report_time: bool,
    bench: bool,
    test: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Pretty,
    Terse,
    Json,
    Junit,
}

const FORMATS: &str = "pretty|terse|json|junit";

const USAGE: &str = "\
Runs the scenarios of this test binary: its documents, and those in its code.

Usage: cargo test --test NAME -- [OPTIONS] [FILTER]...

A scenario runs if it matches any FILTER:
  TEXT                        A part of its test's name, or of its title
  PATH[:LINE]...              A document, or a scenario, example row, rule or feature in it
  @PATH                       What the file lists, as `--report rerun:PATH` writes it
";

impl CommandLine {
    const FLAGS: Table<Self> = Table {
        title: "Options of the standard harness",
        rows: &[
            (
                Flag::new(&["--list"], "", "List the tests, and run none"),
                |it, _| set(&mut it.list, true),
            ),
            (
                Flag::new(&["--exact"], "", "Match whole names only"),
                |it, _| set(&mut it.selection.exact, true),
            ),
            (
                Flag::new(
                    &["--skip"],
                    "TEXT",
                    "Leave out what matches; may be repeated",
                ),
                |it, text| add(&mut it.selection.skip, text),
            ),
            (
                Flag::new(&["--ignored"], "", "Run only ignored tests"),
                |it, _| it.run_ignored(Ignored::RunAlone),
            ),
            (
                Flag::new(&["--include-ignored"], "", "Run ignored tests too"),
                |it, _| it.run_ignored(Ignored::Run),
            ),
            (
                Flag::new(
                    &["--nocapture", "--no-capture"],
                    "",
                    "Show each story as it ends",
                ),
                |it, _| set(&mut it.no_capture, true),
            ),
            (
                Flag::new(
                    &["--show-output"],
                    "",
                    "Show the stories that passed, also if others fail",
                ),
                |it, _| set(&mut it.show_output, true),
            ),
            (
                Flag::new(&["--format"], FORMATS, "How results are printed"),
                |it, name| {
                    let formats = [Format::Pretty, Format::Terse, Format::Json, Format::Junit];
                    set(&mut it.format, Some(formats[choose(FORMATS, name)?]))
                },
            ),
            (
                Flag::new(&["-q", "--quiet"], "", "The same as `--format terse`"),
                |it, _| set(&mut it.quiet, true),
            ),
            (
                Flag::new(&["--report-time"], "", "Show how long each test took"),
                |it, _| set(&mut it.report_time, true),
            ),
            (
                Flag::new(&["--shuffle"], "", "The same as `--order random`"),
                Self::shuffle,
            ),
            (
                Flag::new(
                    &["--shuffle-seed"],
                    "SEED",
                    "The same as `--order random:SEED`",
                ),
                Self::shuffle_with,
            ),
            (
                Flag::new(
                    &["--bench"],
                    "",
                    "Run benchmarks only, of which there are none",
                ),
                |it, _| set(&mut it.bench, true),
            ),
            (
                Flag::new(&["--test"], "", "Run tests, even with `--bench`"),
                |it, _| set(&mut it.test, true),
            ),
            (
                Flag::new(&["--exclude-should-panic"], "", "No effect"),
                |_, _| Ok(()),
            ),
            (
                Flag::new(&["--force-run-in-process"], "", "No effect"),
                |_, _| Ok(()),
            ),
            (
                Flag::new(&["-Z"], "unstable-options", "No effect"),
                |_, name| choose("unstable-options", name).map(drop),
            ),
        ],
    };

    /// Reads the arguments after the program's name, and libtest's environment variables. `more` may be there too.
    pub fn parse(words: Vec<OsString>, more: Option<flags::Group>) -> Result<Self, Misuse> {
        let variables: [(_, flags::Set<Self>); 4] = [
            ("RUST_TEST_THREADS", |it, count| {
                it.settings.set_threads(count)
            }),
            ("RUST_TEST_NOCAPTURE", |it, value| {
                set(&mut it.no_capture, value != "0")
            }),
            ("RUST_TEST_SHUFFLE", |it, value| {
                if value == "0" {
                    Ok(())
                } else {
                    it.shuffle(value)
                }
            }),
            ("RUST_TEST_SHUFFLE_SEED", Self::shuffle_with),
        ];
        let mut command = Self::default();
        for (name, set) in variables {
            if let Ok(value) = env::var(name) {
                set(&mut command, &value).map_err(|reason| Misuse::BadValue {
                    name,
                    value,
                    reason,
                })?;
            }
        }
        let mut arguments = Arguments::parse(words, &Self::groups(more))?;
        Settings::FLAGS.apply(&arguments, &mut command.settings)?;
        Self::FLAGS.apply(&arguments, &mut command)?;
        command.selection.filters = std::mem::take(&mut arguments.free);
        command.arguments = arguments;
        Ok(command)
    }

    /// The tables that it joins.
    pub fn groups(more: Option<flags::Group>) -> Vec<flags::Group> {
        [Settings::FLAGS.group(), Self::FLAGS.group()]
            .into_iter()
            .chain(more)
            .listed()
    }

    pub fn help(more: Option<flags::Group>) -> String {
        USAGE.to_owned() + &flags::help(&Self::groups(more))
    }

    fn run_ignored(&mut self, ignored: Ignored) -> Result<(), String> {
        if ![Ignored::Stay, ignored].contains(&self.selection.ignored) {
            return Err("give only one of `--ignored` and `--include-ignored`".to_owned());
        }
        set(&mut self.selection.ignored, ignored)
    }

    fn shuffle(&mut self, _: &str) -> Result<(), String> {
        if !matches!(self.settings.order, Order::Random(_)) {
            self.settings.order = Order::random();
        }
        Ok(())
    }

    fn shuffle_with(&mut self, seed: &str) -> Result<(), String> {
        set(&mut self.settings.order, format!("random:{seed}").parse()?)
    }

    fn format(&self) -> Format {
        self.format.unwrap_or(if self.quiet {
            Format::Terse
        } else {
            Format::Pretty
        })
    }

    /// Whether `cargo bench` is running this binary, so that every test counts as ignored.
    pub fn only_benchmarks(&self) -> bool {
        self.bench && !self.test
    }

    /// The report that `--format` stands for.
    pub fn implied_report(&self) -> Option<&'static str> {
        (self.format() == Format::Junit).then_some("junit")
    }

    /// Whether standard output is for a program to read.
    pub fn is_structured(&self) -> bool {
        matches!(self.format(), Format::Json | Format::Junit)
    }

    pub fn passing(&self) -> Passing {
        match self.format() {
            _ if self.no_capture || self.show_output => Passing::AtOnce,
            Format::Pretty if !self.settings.dry_run => Passing::AtTheEnd,
            _ => Passing::Never,
        }
    }
}
