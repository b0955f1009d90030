//! The command line of the commands that read documents.

use bdd::__private::Launch;
use bdd_documents::runner::flags::{Arguments, Flag, Group, Table, set};
use bdd_documents::runner::{Ignored, Settings};
use bdd_runtime::console::Passing;

use crate::Error;
use crate::filter::Filters;

pub struct Options {
    arguments: Arguments,
    pub runner: Settings,
    pub filters: Filters,
    pub passing: Passing,
    pub ignored: Ignored,
}

impl Options {
    const FLAGS: Table<Self> = Table {
        title: "Other options",
        rows: &[
            (
                Flag::new(&["-q", "--quiet"], "", "Show only failures and the counts"),
                |it, _| set(&mut it.passing, Passing::Never),
            ),
            (
                Flag::new(
                    &["-v", "--verbose"],
                    "",
                    "Show each scenario as it ends, also if others fail",
                ),
                |it, _| set(&mut it.passing, Passing::AtOnce),
            ),
            (
                Flag::new(
                    &["--include-ignored"],
                    "",
                    "Run scenarios tagged `@ignore` too",
                ),
                |it, _| set(&mut it.ignored, Ignored::Run),
            ),
            (
                Flag::new(&["-V", "--version"], "", "Show the version"),
                |_, _| Ok(()),
            ),
        ],
    };

    pub fn groups() -> Vec<Group> {
        vec![
            Filters::FLAGS.group(),
            bdd_commands::Settings::FLAGS.group(),
            Settings::FLAGS.group(),
            Self::FLAGS.group(),
        ]
    }

    pub fn of(arguments: &Arguments) -> Result<Self, Error> {
        let mut options = Self {
            arguments: arguments.clone(),
            runner: Settings::default(),
            filters: Filters::default(),
            passing: Passing::AtTheEnd,
            ignored: Ignored::Stay,
        };
        Settings::FLAGS.apply(arguments, &mut options.runner)?;
        Filters::FLAGS.apply(arguments, &mut options.filters)?;
        Self::FLAGS.apply(arguments, &mut options)?;
        if options.runner.dry_run && options.passing == Passing::AtTheEnd {
            options.passing = Passing::Never;
        }
        Ok(options)
    }

    /// The same, for a command that needs documents.
    pub fn with_paths(arguments: &Arguments) -> Result<Self, Error> {
        let named = !arguments.free.is_empty() && !arguments.free.iter().any(String::is_empty);
        Self::of(arguments).and_then(|options| {
            if named {
                Ok(options)
            } else {
                Err(Error::NoPath)
            }
        })
    }

    pub fn paths(&self) -> &[String] {
        &self.arguments.free
    }

    pub fn launch(&self) -> Launch<'_> {
        let (settings, arguments, package) = (&self.runner, &self.arguments, Default::default());
        Launch {
            settings,
            passing: self.passing,
            structured: false,
            report: None,
            arguments,
            package,
        }
    }
}
