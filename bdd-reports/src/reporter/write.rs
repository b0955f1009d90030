//! How a process writes the usual page and the chosen reports.

use std::fs::File;
use std::path::Path;

use bdd_runtime::lock;

use super::Reporter;
use crate::formats::{html, junit};
use crate::journal::{Journal, read_without_scenarios};
use crate::selection::{Choice, deliver};
use crate::{Error, Glossary, Report, output};

impl Reporter {
    /// Writes the usual page of a run that is under way, and opens it for this process's lines.
    pub(super) fn begin_usual(&self, path: &Path) -> Option<File> {
        output::withdraw(path);
        let journal = &self.journal.as_ref()?.path;
        output::to_file(path, &mut |out| Ok(html::begin(journal, out)?)).ok()?;
        // Under nextest this process has only one test of the run.
        if self.under_nextest() || !path.is_file() {
            return None;
        }
        File::options().append(true).open(path).ok()
    }

    /// Writes the usual page from the journal, or from a report `instead` of it.
    pub(super) fn write_usual(&self, instead: Option<&Report>) -> Result<(), Error> {
        let Some(path) = &self.usual else {
            return Ok(());
        };
        // Windows may keep the name of a file that is open.
        lock(&self.growing_page).take();
        // Renaming over a file makes ext4 flush the new one, which takes milliseconds.
        output::withdraw(path);
        deliver(
            "html",
            Some(path),
            &mut |out| match (instead, &self.journal) {
                (Some(report), _) => Ok(html::write(report, out)?),
                (None, Some(journal)) => Ok(html::embed(&journal.path, out)?),
                (None, None) => Err("there is no journal".into()),
            },
        )
    }

    /// A file covers every process of the run so far. Standard output has already had the earlier ones.
    pub(super) fn write_chosen(&self, own: &mut Report, colour: bool) -> Vec<Error> {
        if self.choices.is_empty() {
            return Vec::new();
        }
        own.glossary = Glossary::registered(self.reports.describer);
        let journal = self.journal.as_ref().filter(|_| self.fault.get().is_none());
        if let Some(journal) = journal
            && let Some(choice) = self
                .choices
                .iter()
                .find(|choice| self.is_junit_file(choice))
        {
            // Without this process's part, the report is made from the journal.
            let _ = junit::Parts::beside(&journal.path)
                .add(&own.run, self.reports.attachments_of(choice).as_ref());
        }
        let is_shared = journal.is_some_and(Journal::has_other_writers);
        let mut whole_run = None;
        let mut errors = Vec::new();
        for choice in &self.choices {
            let written = match &choice.path {
                Some(path) if is_shared => self.write_whole_run(choice, path, &mut whole_run),
                _ => self.reports.write(choice, own, colour),
            };
            errors.extend(written.err());
        }
        errors
    }

    fn is_junit_file(&self, choice: &Choice) -> bool {
        choice.name == "junit" && choice.path.is_some() && !self.reports.is_custom(choice)
    }

    /// Writes a report of the whole journal, which is read into `whole_run` if it is needed and not there yet.
    pub(super) fn write_whole_run(
        &self,
        choice: &Choice,
        path: &Path,
        whole_run: &mut Option<Report>,
    ) -> Result<(), Error> {
        let journal = &self
            .journal
            .as_ref()
            .expect("the caller has a journal")
            .path;
        let owner = self.process.owner.as_deref();
        if self.is_junit_file(choice) {
            let (report, scenarios) = read_without_scenarios(journal, owner)?;
            if let Some(suites) = junit::Parts::beside(journal).read(scenarios) {
                return deliver("junit", Some(path), &mut |out| {
                    Ok(junit::write_with(&report, &suites, out)?)
                });
            }
        }
        let report = match whole_run {
            Some(report) => report,
            None => whole_run.insert(crate::journal::read_as_member(journal, owner)?),
        };
        self.reports.write(choice, report, false)
    }
}
