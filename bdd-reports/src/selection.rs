//! Which reports a run writes, and where.

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};

use bdd_runtime::lean::Listed;
use bdd_runtime::{Error, guarded};
use serde_json::{Map, Value};

use crate::formats::{self, Setting};
use crate::messages::Describer;
use crate::{Formatter, Output, Report, messages, output};

type Make = Box<dyn Fn(&Value) -> Result<Box<dyn Formatter>, Error> + Send + Sync>;

/// The choice of reports, and the formatters that can be chosen.
#[derive(Default)]
pub struct Reports {
    chosen: Vec<String>,
    /// The last with a name counts.
    formatters: Vec<(String, Make)>,
    options: Vec<(String, Value)>,
    pub(crate) describer: Option<&'static dyn Describer>,
    /// The run starts by removing the usual page, which is quicker than writing one that says it is unfinished.
    pub quick_start: bool,
}

/// A report, and its path unless it goes to standard output.
pub(crate) struct Choice {
    pub(crate) name: String,
    pub(crate) path: Option<PathBuf>,
}

impl Reports {
    /// Adds `NAME[:PATH]`, or several with commas between them.
    pub fn add(&mut self, list: &str) {
        self.chosen.extend(
            list.split(',')
                .map(str::trim)
                .filter(|choice| !choice.is_empty())
                .map(str::to_owned),
        );
    }

    /// Replaces the choice.
    pub fn replace(&mut self, list: &str) {
        self.chosen.clear();
        self.add(list);
    }

    /// Makes a formatter available under `name`. `make` is given its options, `{}` if it has none.
    pub fn register<F: Formatter + 'static>(
        &mut self,
        name: &str,
        make: impl Fn(&Value) -> Result<F, Error> + Send + Sync + 'static,
    ) {
        self.formatters.push((
            name.to_owned(),
            Box::new(move |options| Ok(Box::new(make(options)?))),
        ));
    }

    /// Lets messages show documents as they were written. Without it they are made up, as for code.
    pub fn describe_with(&mut self, describer: &'static dyn Describer) {
        self.describer = Some(describer);
    }

    /// Sets the options of the formatter `name`.
    pub fn set_options(&mut self, name: &str, options: Value) {
        self.options.push((name.to_owned(), options));
    }

    /// Sets options from a JSON object with one entry for each formatter.
    fn read_options(&mut self, json: &str) -> Result<(), String> {
        let help = r#"write one entry for each formatter, as in {"tally": {"width": 40}}"#;
        let value: Value = json
            .parse()
            .map_err(|error| format!("{error}\nhelp: {help}"))?;
        for (name, options) in value
            .as_object()
            .ok_or_else(|| format!("expected an object\nhelp: {help}"))?
        {
            self.set_options(name, options.clone());
        }
        Ok(())
    }

    /// Lets `BDD_REPORT` and `BDD_REPORT_OPTIONS` override what has been set.
    pub fn read_environment(&mut self) -> Result<(), String> {
        if let Some(list) = variable("BDD_REPORT")? {
            self.replace(&list);
        }
        let options = variable("BDD_REPORT_OPTIONS")?;
        options.map_or(Ok(()), |json| {
            self.read_options(&json)
                .map_err(|error| format!("BDD_REPORT_OPTIONS: {error}"))
        })
    }

    /// Whether a chosen report goes to standard output, so that nothing else should.
    pub fn uses_stdout(&self) -> bool {
        self.chosen
            .iter()
            .any(|choice| !choice.contains(':') && !choice.eq_ignore_ascii_case("none"))
    }

    /// Says what is wrong with the choice, and drops that part, so that the rest can report the fault.
    pub fn drop_faulty(&mut self) -> Result<(), String> {
        let Err(fault) = self.choices() else {
            return Ok(());
        };
        self.options.retain(|(name, _)| {
            self.formatters
                .iter()
                .any(|known| known.0.eq_ignore_ascii_case(name))
        });
        for choice in std::mem::take(&mut self.chosen) {
            self.chosen.push(choice);
            if self.choices().is_err() {
                self.chosen.pop();
            }
        }
        Err(fault)
    }

    fn formatter(&self, name: &str) -> Option<&Make> {
        Some(
            &self
                .formatters
                .iter()
                .rfind(|formatter| formatter.0 == name)?
                .1,
        )
    }

    fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = formats::built_in_names().listed();
        self.formatters
            .iter()
            .for_each(|formatter| names.push(&formatter.0));
        names
    }

    /// The chosen reports, and whether the usual HTML report is written too.
    pub(crate) fn choices(&self) -> Result<(Vec<Choice>, bool), String> {
        let names = self.names();
        let known = |name: &str| {
            let found = names.iter().find(|known| known.eq_ignore_ascii_case(name));
            found.ok_or_else(|| {
                format!(
                    "there is no report named `{name}`\nhelp: choose from {}, or none",
                    names.iter().joined(", ")
                )
            })
        };
        for (name, _) in &self.options {
            known(name)?;
        }
        let (mut choices, mut usual) = (Vec::<Choice>::new(), true);
        for choice in &self.chosen {
            let (name, path) = choice
                .split_once(':')
                .map_or((&**choice, None), |(name, path)| {
                    (name.trim(), Some(path.trim()))
                });
            if choice.eq_ignore_ascii_case("none") {
                usual = false;
                continue;
            }
            let name = known(name)?.to_string();
            if path == Some("") {
                return Err(format!(
                    "`{choice}` lacks a path\nhelp: add one, or write `{name}` for standard output"
                ));
            }
            // A test may change the working folder before the run ends.
            let path = path
                .map(std::path::absolute)
                .transpose()
                .map_err(|error| format!("`{choice}`: {error}"))?;
            match choices
                .iter()
                .find(|earlier| earlier.path == path && (path.is_some() || earlier.name == name))
            {
                Some(earlier) if earlier.name == name => {}
                Some(earlier) => {
                    return Err(format!(
                        "`{choice}` would overwrite the `{}` report\nhelp: give each its own path",
                        earlier.name
                    ));
                }
                None => choices.push(Choice { name, path }),
            }
        }
        Ok((choices, usual))
    }

    pub(crate) fn is_custom(&self, choice: &Choice) -> bool {
        self.formatter(&choice.name).is_some()
    }

    pub(crate) fn write(
        &self,
        choice: &Choice,
        report: &Report,
        colour: bool,
    ) -> Result<(), String> {
        let Choice { name, path } = choice;
        let setting = Setting {
            colour: colour && path.is_none(),
            describer: self.describer,
        };
        deliver(
            name,
            path.as_deref(),
            &mut |writer| match self.formatter(name) {
                Some(make) => self.format(name, make, report, writer),
                None => Ok(formats::write(name, report, setting, writer)?),
            },
        )
    }

    fn format(
        &self,
        name: &str,
        make: &Make,
        report: &Report,
        writer: &mut dyn Write,
    ) -> Result<(), Error> {
        let (output, mut made) = (&mut Output { name, writer }, None);
        let handled = guarded("formatter", name, &mut || {
            let options = self
                .options
                .iter()
                .rfind(|options| options.0.eq_ignore_ascii_case(name));
            let formatter = made.insert(make(
                options.map_or(&Value::Object(Map::new()), |options| &options.1),
            )?);
            messages::each(report, self.describer, &mut |envelope| {
                formatter.message(&envelope, output)
            })
        });
        let finished = guarded("formatter", name, &mut || {
            made.take().map_or(Ok(()), |mut made| made.finish(output))
        });
        Ok(handled.and(finished)?)
    }
}

/// Writes a report, and says which and where if that fails.
pub(crate) fn deliver(
    name: &str,
    path: Option<&Path>,
    write: output::Writing<'_>,
) -> Result<(), String> {
    match path {
        Some(path) => output::to_file(path, write).map_err(|error| {
            format!(
                "could not write the `{name}` report to {}: {error}",
                path.display()
            )
        }),
        None => output::to_stdout(write)
            .map_err(|error| format!("could not write the `{name}` report: {error}")),
    }
}

/// An environment variable, unless it is unset or empty.
pub fn variable(name: &str) -> Result<Option<String>, String> {
    match env::var(name) {
        Err(env::VarError::NotPresent) => Ok(None),
        Err(error) => Err(format!("{name}: {error}")),
        Ok(value) => Ok(Some(value).filter(|value| !value.is_empty())),
    }
}
