//! One process's part in the reports: it appends to the journal, and renders the run when it ends.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

use bdd_runtime::lean::{Keys, Listed};
use bdd_runtime::{Record, Run, lock};

use crate::formats::html;
use crate::journal::sources::{self, Sources};
use crate::journal::{self, Journal, write};
use crate::selection::{Choice, deliver};
use crate::{Closing, Error, Glossary, Process, Report, Reports, Source, output};

const USUAL_REPORT: &str = "report.html";

pub struct Reporter {
    reports: Reports,
    choices: Vec<Choice>,
    /// The HTML report that every run writes.
    usual: Option<PathBuf>,
    journal: Option<Journal>,
    process: Process,
    started: SystemTime,
    /// The key of each story in the journal.
    stories: Mutex<Keys>,
    sources: Mutex<Sources>,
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
        // `rerun` must keep what is still to be done.
        let files = self
            .choices
            .iter()
            .filter(|choice| choice.path.is_some() && choice.name != "rerun")
            .listed();
        let withdraw = |choice: &Choice| choice.path.iter().for_each(|path| output::withdraw(path));
        let Some(journal) = &self.journal else {
            return files.into_iter().for_each(withdraw);
        };
        let mut lines = String::new();
        write::process(
            &mut lines,
            &self.process.id,
            &self.process.command,
            self.started,
        );
        if journal.first_of_binary {
            write::glossary(&mut lines, &Glossary::registered(self.reports.describer));
        }
        self.append_lines(&lines);

        if journal.first || self.process.nextest_attempt.is_none() {
            let report = if files.is_empty() {
                None
            } else {
                read(&journal.path).ok()
            };
            for choice in files {
                match &report {
                    // What fails now is tried again, and reported, at the end. A formatter of the user's runs once.
                    Some(report) if !self.reports.is_custom(choice) => {
                        _ = self.reports.write(choice, report, false)
                    }
                    _ => withdraw(choice),
                }
            }
            let _ = self.write_usual(None);
        }
    }

    /// After one failure nothing more is appended, so the run stays unfinished in the journal.
    fn append_lines(&self, lines: &str) {
        if let (Some(journal), None) = (&self.journal, self.fault.get())
            && let Err(error) = journal.append(lines)
        {
            let _ = self.fault.set(Error::AppendJournal {
                path: journal.path.clone(),
                cause: error,
            });
        }
    }

    /// Keeps a document for the reports that show its text. Those of the scenarios that run are kept unasked.
    pub fn keep(&self, source: Arc<Source>) {
        if !source.kept.swap(true, Ordering::Relaxed) {
            lock(&self.sources).keep(source, self.journal.as_ref(), &self.process);
        }
    }

    /// Adds the documents, and the describer's note if messages are wanted, or may be by `bdd report`.
    fn describe(&self, own: &mut Report) {
        let sources = &mut *lock(&self.sources);
        own.sources = std::mem::take(&mut sources.kept);
        let takes_messages =
            |choice: &Choice| choice.name == "message" || self.reports.is_custom(choice);
        if let Some(describer) = self.reports.describer
            && !own.sources.is_empty()
            && (self.process.nextest_attempt.is_some() || self.choices.iter().any(takes_messages))
        {
            own.notes.push(describer.note(&own.run));
            sources.append(self.journal.as_ref(), "", &own.notes[0]);
        }
    }

    /// The page embeds the journal as it is, so the usual run parses nothing.
    fn write_usual(&self, instead: Option<&Report>) -> Result<(), Error> {
        let Some(path) = &self.usual else {
            return Ok(());
        };
        // Renaming over a file makes ext4 flush the new one, which takes milliseconds.
        output::withdraw(path);
        deliver(
            "html",
            Some(path),
            &mut |writer| match (instead, &self.journal) {
                (Some(report), _) => Ok(html::write(report, writer)?),
                (None, Some(journal)) => Ok(html::embed(writer, &mut |page| {
                    io::copy(&mut File::open(&journal.path)?, page).map(drop)
                })?),
                (None, None) => Err("there is no journal".into()),
            },
        )
    }

    /// Adds a scenario whose outcome is final to the journal.
    pub fn append(&self, record: &Record) {
        if let Some(origin) = record.scenario.origin.clone()
            && let Ok(source) = origin.downcast()
        {
            self.keep(source);
        }
        if self.journal.is_none() {
            return;
        }
        let mut lines = String::with_capacity(1024);
        if let Some(story) = &record.scenario.story {
            let key = format!("{}", write::Key(story));
            // The lock is held until the line is there, since the story's other scenarios must come after it.
            let mut stories = lock(&self.stories);
            if stories.insert(&key) {
                write::story(&mut lines, story);
                self.append_lines(&lines);
                lines.clear();
            }
        }
        write::record(&mut lines, record, self.process.nextest_attempt);
        self.append_lines(&lines);
    }

    /// Ends this process's part, and writes the reports. One that cannot be written fails the run.
    pub fn finish(&self, run: Run, colour: bool) -> Closing {
        let (started, finished) = (self.started, SystemTime::now());
        let mut own = Report::of(run, started, finished);
        self.describe(&mut own);
        let mut journal_fault = self.end(&own.run);
        own.run.faults.extend(journal_fault.clone());
        let mut page = None;
        if self.process.nextest_attempt.is_none() {
            let mut lost = Run::default();
            lost.faults = self.write_chosen(&mut own, journal_fault.is_none(), colour);
            // The usual report comes last, so that it shows what went wrong with the others.
            if !lost.faults.is_empty() {
                journal_fault = self.end(&lost);
                own.run.faults.append(&mut lost.faults);
            }
            match self.write_usual(journal_fault.map(|_| &own)) {
                Ok(()) => page = self.usual.clone(),
                Err(fault) => own.run.faults.push(fault.to_string()),
            }
        }
        let told = self.process.nextest_attempt.is_none()
            && own.run.faults.is_empty()
            && ends_with_counts(&self.choices);
        Closing {
            counts: own.run.counts(),
            passed: own.passed(),
            page,
            told,
            run: own.run,
        }
    }

    /// Appends an `end` line, and says why the journal is not whole, if it is not.
    fn end(&self, run: &Run) -> Option<String> {
        let mut line = String::new();
        write::end(&mut line, &self.process.id, run, SystemTime::now());
        self.append_lines(&line);
        self.fault.get().map(Error::to_string)
    }

    /// A file covers every process of the run so far. Standard output has already had the earlier ones.
    fn write_chosen(&self, own: &mut Report, journal_is_whole: bool, colour: bool) -> Vec<String> {
        if self.choices.is_empty() {
            return Vec::new();
        }
        own.glossary = Glossary::registered(self.reports.describer);
        let to_files = journal_is_whole && self.choices.iter().any(|choice| choice.path.is_some());
        let shared = self
            .journal
            .as_ref()
            .filter(|journal| to_files && journal.has_other_writers());
        let (all, mut faults) = match shared.map(|journal| read(&journal.path)).transpose() {
            Ok(all) => (all, Vec::new()),
            Err(fault) => (None, vec![fault.to_string()]),
        };
        for choice in &self.choices {
            let report = all
                .as_ref()
                .filter(|_| choice.path.is_some())
                .unwrap_or(own);
            faults.extend(
                self.reports
                    .write(choice, report, colour)
                    .err()
                    .map(|fault| fault.to_string()),
            );
        }
        faults
    }
}

fn ends_with_counts(choices: &[Choice]) -> bool {
    choices.iter().any(|choice| {
        choice.path.is_none() && matches!(&*choice.name, "pretty" | "progress" | "summary")
    })
}

fn read(path: &Path) -> Result<Report, Error> {
    let report = File::open(path).and_then(|file| journal::read(&mut BufReader::new(file)));
    let mut report = report.map_err(|cause| Error::ReadJournal {
        path: path.to_owned(),
        cause,
    })?;
    sources::read(path, &mut report);
    Ok(report)
}

/// The run with this id, or without one, the run that wrote last.
pub fn latest_run(scratch: &Path, run_id: Option<&str>) -> Result<Report, Error> {
    let Some(path) = journal::latest(scratch, run_id) else {
        return Err(Error::NoRun {
            scratch: scratch.to_owned(),
            id: run_id.map(str::to_owned),
        });
    };
    read(&path)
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
    let passed = report.passed();
    let unfinished = report.faults().into_iter().take(report.unfinished.len());
    report.run.faults.extend(unfinished);
    let told = report.run.faults.is_empty() && ends_with_counts(&choices);
    Ok(Closing {
        counts: report.run.counts(),
        passed,
        page,
        told,
        run: report.run,
    })
}
