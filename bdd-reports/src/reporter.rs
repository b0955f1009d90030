//! One process's part in the reports: it appends to the journal, and renders the run when it ends.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

use bdd_runtime::{Record, Run, lock};

use crate::formats::html;
use crate::journal::line::{self, Line};
use crate::journal::{self, Journal, read_file};
use crate::selection::{Choice, deliver};
use crate::{Closing, Error, Glossary, Origin, Process, Report, Reports, Source, output};

const USUAL_REPORT: &str = "report.html";

/// Appends a process's scenarios to the journal as they end, and writes the reports when it ends.
pub struct Reporter {
    reports: Reports,
    choices: Vec<Choice>,
    /// The HTML report that every run writes.
    usual: Option<PathBuf>,
    journal: Option<Journal>,
    process: Process,
    started: SystemTime,
    /// The key of each story in the journal.
    stories: Mutex<BTreeSet<String>>,
    /// The documents that this process read, by their keys.
    sources: Mutex<BTreeMap<u64, Arc<Source>>>,
    /// Why the journal is not whole.
    fault: OnceLock<Error>,
}

impl Reporter {
    /// Joins the run. It fails only if the choice of reports is wrong.
    pub fn start(reports: Reports, process: Process) -> Result<Self, Error> {
        let (choices, usual) = reports.choices()?;
        let needs_journal = usual || choices.iter().any(|choice| choice.path.is_some());
        let scratch = process.scratch.as_ref().filter(|_| needs_journal);
        let fault = OnceLock::new();
        let mut journal = None;
        if let Some(scratch) = scratch {
            match Journal::open(scratch, &process) {
                Ok(opened) => journal = Some(opened),
                Err(cause) => {
                    _ = fault.set(Error::StartJournal {
                        scratch: scratch.clone(),
                        cause,
                    })
                }
            }
        }
        let reporter = Self {
            usual: scratch
                .filter(|_| usual)
                .map(|scratch| scratch.join(USUAL_REPORT)),
            stories: Mutex::default(),
            sources: Mutex::default(),
            fault,
            journal,
            started: SystemTime::now(),
            process,
            reports,
            choices,
        };
        reporter.announce();
        Ok(reporter)
    }

    /// Marks the run as unfinished, so that if it is killed, no earlier report passes for its own.
    fn announce(&self) {
        let mut report = None;
        if let Some(journal) = &self.journal {
            let Process { id, command, .. } = &self.process;
            self.append_line(&Line::process(id, command, self.started));
            if journal.first_of_binary {
                self.append_line(&Line::Glossary(Glossary::registered(
                    self.reports.describer,
                )));
            }
            if self.under_nextest() && !journal.first {
                return;
            }
            // What cannot be written now is tried again, and reported, at the end.
            let _ = self.write_usual(None);
            if self.writes_files() {
                report = read_file(&journal.path).ok();
            }
        }
        // `rerun` must keep what is still to be done.
        for choice in self.choices.iter().filter(|choice| choice.name != "rerun") {
            let Some(path) = &choice.path else { continue };
            match &report {
                // A formatter of the user's runs only once, at the end.
                Some(report) if !self.reports.is_custom(choice) => {
                    let _ = self.reports.write(choice, report, false);
                }
                _ => output::withdraw(path),
            }
        }
    }

    fn under_nextest(&self) -> bool {
        self.process.nextest_attempt.is_some()
    }

    fn writes_files(&self) -> bool {
        self.choices.iter().any(|choice| choice.path.is_some())
    }

    /// After one failure nothing more is appended, so the run stays unfinished in the journal.
    fn append_line(&self, line: &Line) {
        if let Some(journal) = &self.journal
            && self.fault.get().is_none()
            && let Err(cause) = journal.append(&line.to_json())
        {
            let path = journal.path.clone();
            let _ = self.fault.set(Error::AppendJournal { path, cause });
        }
    }

    /// Keeps a document for the reports that show its text. [`append`](Self::append) keeps its scenario's.
    pub fn keep(&self, source: Arc<Source>) {
        let is_new = lock(&self.sources)
            .insert(source.key, source.clone())
            .is_none();
        // Under nextest many processes read one document, and only the first copies it.
        if is_new
            && let Some(journal) = &self.journal
            && (!self.under_nextest() || journal.claim(&source))
        {
            // No result depends on it, and the reports make up a document that is missing.
            let _ = journal.append_source(&source);
        }
    }

    /// Adds a scenario whose outcome is final to the journal.
    pub fn append(&self, record: &mut Record) {
        if let Some(origin) = Origin::of(record) {
            self.keep(origin.source.clone());
        }
        if self.journal.is_some() {
            self.append_scenario(record);
        }
        // Only a chosen report reads the steps' matches from memory, and in a large run they take megabytes.
        if self.choices.is_empty() {
            record.scenario.origin = None;
        }
    }

    fn append_scenario(&self, record: &Record) {
        if let Some(story) = &record.scenario.story {
            // The lock is held until the line is there, since the story's other scenarios must come after it.
            let mut stories = lock(&self.stories);
            if stories.insert(line::Story::key_of(story)) {
                self.append_line(&Line::story(story));
            }
        }
        self.append_line(&Line::scenario(record, self.process.nextest_attempt));
    }

    /// Ends this process's part, and writes the reports. One that cannot be written fails the run.
    pub fn finish(&self, run: Run, colour: bool) -> Closing {
        let mut own = Report::of(run, self.started, SystemTime::now());
        own.sources = lock(&self.sources).values().cloned().collect();
        self.append_end(&own.run);
        own.run
            .faults
            .extend(self.fault.get().map(Error::to_string));
        if self.under_nextest() {
            return Closing::of(own, None, false);
        }

        let mut lost_reports = Run::default();
        for error in self.write_chosen(&mut own, colour) {
            lost_reports.faults.push(error.to_string());
        }
        if !lost_reports.faults.is_empty() {
            self.append_end(&lost_reports);
            own.run.faults.extend(lost_reports.faults);
        }
        // The usual report comes last, so that it shows what went wrong with the others.
        let mut page = self.usual.clone();
        if let Err(error) = self.write_usual(self.fault.get().map(|_| &own)) {
            own.run.faults.push(error.to_string());
            page = None;
        }
        Closing::of(own, page, ends_with_counts(&self.choices))
    }

    fn append_end(&self, run: &Run) {
        self.append_line(&Line::end(&self.process.id, run, SystemTime::now()));
    }

    /// Writes the usual page from the journal, or from a report `instead` of it.
    fn write_usual(&self, instead: Option<&Report>) -> Result<(), Error> {
        let Some(path) = &self.usual else {
            return Ok(());
        };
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
    fn write_chosen(&self, own: &mut Report, colour: bool) -> Vec<Error> {
        let mut errors = Vec::new();
        if self.choices.is_empty() {
            return errors;
        }
        own.glossary = Glossary::registered(self.reports.describer);
        let mut whole_run = None;
        if let Some(journal) = &self.journal
            && self.fault.get().is_none()
            && self.writes_files()
            && journal.has_other_writers()
        {
            match read_file(&journal.path) {
                Ok(report) => whole_run = Some(report),
                Err(error) => errors.push(error),
            }
        }
        for choice in &self.choices {
            let report = match &whole_run {
                Some(whole_run) if choice.path.is_some() => whole_run,
                _ => &*own,
            };
            errors.extend(self.reports.write(choice, report, colour).err());
        }
        errors
    }
}

fn ends_with_counts(choices: &[Choice]) -> bool {
    choices.iter().any(|choice| {
        choice.path.is_none() && matches!(&*choice.name, "pretty" | "progress" | "summary")
    })
}

/// The run with this id, or without one, the run that wrote last.
pub fn latest_run(scratch: &Path, run_id: Option<&str>) -> Result<Report, Error> {
    let Some(path) = journal::latest(scratch, run_id) else {
        return Err(Error::NoRun {
            scratch: scratch.to_owned(),
            id: run_id.map(str::to_owned),
        });
    };
    read_file(&path)
}

/// Writes the reports of a run that other processes made. It fails only if the choice of reports is wrong.
pub fn render(
    mut report: Report,
    reports: &Reports,
    scratch: &Path,
    colour: bool,
) -> Result<Closing, Error> {
    let (mut choices, usual) = reports.choices()?;
    let mut page = usual.then(|| scratch.join(USUAL_REPORT));
    choices.extend(page.clone().map(|path| Choice {
        name: "html".to_owned(),
        path: Some(path),
    }));
    for choice in &choices {
        if let Err(fault) = reports.write(choice, &report, colour) {
            report.run.faults.push(fault.to_string());
            page.take_if(|page| Some(&*page) == choice.path.as_ref());
        }
    }
    Ok(Closing::of(report, page, ends_with_counts(&choices)))
}
