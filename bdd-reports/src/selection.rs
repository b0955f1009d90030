//! Which reports a run writes, and where.

use std::io::Write;
use std::path::{Path, PathBuf};

use bdd_runtime::guarded;
use serde_json::{Map, Value};

use crate::formats::junit::Attachments;
use crate::formats::{self, Setting};
use crate::messages::Describer;
use crate::{Error, Formatter, Output, Report, TagLink, messages, output};

type Make = Box<dyn Fn(&Value) -> Result<Box<dyn Formatter>, bdd_runtime::Error> + Send + Sync>;

/// The choice of reports, and the formatters that can be chosen.
#[derive(Default)]
pub struct Reports {
    chosen: Vec<String>,
    /// What relative paths start from.
    folder: PathBuf,
    /// The folder of the project that GitLab is building.
    project: Option<PathBuf>,
    /// Of two with one name, the later counts.
    formatters: Vec<(String, Make)>,
    options: Vec<(String, Value)>,
    pub(crate) tag_links: Vec<TagLink>,
    pub(crate) describer: Option<&'static dyn Describer>,
}

/// A report, and its path unless it goes to standard output.
#[derive(PartialEq)]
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

    /// Makes relative paths start from `folder`, wherever a test has moved the process since.
    pub fn start_paths_at(&mut self, folder: &Path) {
        self.folder = folder.to_owned();
    }

    /// Makes JUnit name its attachments from this folder, as GitLab needs.
    pub fn name_files_from(&mut self, project: &Path) {
        self.project = Some(project.to_owned());
    }

    pub(crate) fn attachments_of(&self, choice: &Choice) -> Option<Attachments> {
        Attachments::beside(choice.path.as_deref()?, self.project.as_deref())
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
        make: impl Fn(&Value) -> Result<F, bdd_runtime::Error> + Send + Sync + 'static,
    ) {
        self.formatters.push((
            name.to_owned(),
            Box::new(move |options| Ok(Box::new(make(options)?))),
        ));
    }

    /// Makes links of some tags.
    pub fn link_tags(&mut self, link: TagLink) {
        self.tag_links.push(link);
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
    pub fn read_options(&mut self, json: &str) -> Result<(), Error> {
        let Value::Object(entries) = json.parse().map_err(Error::OptionsSyntax)? else {
            return Err(Error::OptionsShape);
        };
        self.options.extend(entries);
        Ok(())
    }

    /// Whether a chosen report goes to standard output, so that nothing else should.
    pub fn uses_stdout(&self) -> bool {
        self.chosen
            .iter()
            .any(|choice| !choice.contains(':') && !choice.eq_ignore_ascii_case("none"))
    }

    /// Says what is wrong with the choice, and drops that part, so that the rest can report the fault.
    pub fn drop_faulty(&mut self) -> Result<(), Error> {
        let Err(fault) = self.choices() else {
            return Ok(());
        };
        self.options.retain(|(name, _)| {
            self.formatters
                .iter()
                .any(|(known, _)| known.eq_ignore_ascii_case(name))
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
        let (_, make) = self.formatters.iter().rfind(|(known, _)| known == name)?;
        Some(make)
    }

    /// The name of a format or formatter, given in any letter case.
    fn find(&self, name: &str) -> Result<String, Error> {
        let mut known: Vec<String> = formats::built_in_names().map(str::to_owned).collect();
        known.extend(self.formatters.iter().map(|(name, _)| name.clone()));
        match known.iter().find(|known| known.eq_ignore_ascii_case(name)) {
            Some(found) => Ok(found.clone()),
            None => Err(Error::UnknownReport {
                name: name.to_owned(),
                known,
            }),
        }
    }

    /// The chosen reports, and whether the usual HTML report is written too.
    pub(crate) fn choices(&self) -> Result<(Vec<Choice>, bool), Error> {
        for (name, _) in &self.options {
            self.find(name)?;
        }
        let mut choices = Vec::<Choice>::new();
        let mut usual = true;
        for text in &self.chosen {
            if text.eq_ignore_ascii_case("none") {
                usual = false;
                continue;
            }
            let choice = self.parse(text)?;
            if choices.contains(&choice) {
                continue;
            }
            if choice.path.is_some()
                && let Some(earlier) = choices.iter().find(|earlier| earlier.path == choice.path)
            {
                return Err(Error::SamePath {
                    choice: text.clone(),
                    earlier: earlier.name.clone(),
                });
            }
            choices.push(choice);
        }
        Ok((choices, usual))
    }

    /// Reads one `NAME[:PATH]`.
    fn parse(&self, text: &str) -> Result<Choice, Error> {
        let Some((name, path)) = text.split_once(':') else {
            return Ok(Choice {
                name: self.find(text)?,
                path: None,
            });
        };
        let name = self.find(name.trim())?;
        let choice = text.to_owned();
        if path.trim().is_empty() {
            return Err(Error::MissingPath { choice, name });
        }

        match std::path::absolute(self.folder.join(path.trim())) {
            Ok(path) => Ok(Choice {
                name,
                path: Some(path),
            }),
            Err(cause) => Err(Error::BadPath { choice, cause }),
        }
    }

    pub(crate) fn is_custom(&self, choice: &Choice) -> bool {
        self.formatter(&choice.name).is_some()
    }

    pub(crate) fn write(
        &self,
        choice: &Choice,
        report: &Report,
        colour: bool,
    ) -> Result<(), Error> {
        let Choice { name, path } = choice;
        let attachments = self.attachments_of(choice);
        let setting = Setting {
            attachments: attachments.as_ref(),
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
    ) -> Result<(), bdd_runtime::Error> {
        let no_options = Value::Object(Map::new());
        let given = self
            .options
            .iter()
            .rfind(|(owner, _)| owner.eq_ignore_ascii_case(name));
        let options = given.map_or(&no_options, |(_, options)| options);
        let output = &mut Output { name, writer };
        let mut made = None;
        let handled = guarded("formatter", name, || {
            let formatter = made.insert(make(options)?);
            messages::each(report, self.describer, &mut |envelope| {
                formatter.message(&envelope, output)
            })
        });
        let finished = guarded("formatter", name, || {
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
) -> Result<(), Error> {
    let written = match path {
        Some(path) => output::to_file(path, write),
        None => output::to_stdout(write),
    };
    written.map_err(|cause| Error::Write {
        name: name.to_owned(),
        path: path.map(Path::to_owned),
        cause,
    })
}

/// Whether a report that ends with the counts goes to standard output.
pub(crate) fn ends_with_counts(choices: &[Choice]) -> bool {
    choices.iter().any(|choice| {
        choice.path.is_none() && matches!(&*choice.name, "pretty" | "progress" | "summary")
    })
}
