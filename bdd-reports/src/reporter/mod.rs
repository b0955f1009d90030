//! One process's part in the reports: it appends to the journal, and renders the run when it ends.

mod append;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

use bdd_runtime::{Run, lock};

use crate::journal::line::Line;
use crate::journal::{Journal, read_file};
use crate::render::USUAL_REPORT;
use crate::selection::{Choice, ends_with_counts};
use crate::{Closing, Error, Holdings, Process, Report, Reports, Source, output, render};

/// Appends a process's scenarios to the journal as they end, and writes the reports when it ends.
pub struct Reporter {
    reports: Reports,
    choices: Vec<Choice>,
    /// The HTML report that every run writes.
    usual: Option<PathBuf>,
    /// That page while it is unfinished. It grows with the journal, so a killed run leaves its results there.
    growing_page: Mutex<Option<File>>,
    journal: Option<Journal>,
    process: Process,
    started: SystemTime,
    holdings: Mutex<Holdings>,
    /// The key of each story in the journal.
    stories: Mutex<BTreeSet<String>>,
    /// The documents that this process read, by their keys.
    sources: Mutex<BTreeMap<u64, Arc<Source>>>,
    /// Why the journal is not whole.
    fault: OnceLock<Error>,
}

impl Reporter {
    /// A reporter that writes nothing until reports are [chosen](Self::choose).
    pub fn new(process: Process) -> Self {
        Self {
            reports: Reports::default(),
            choices: Vec::new(),
            usual: None,
            growing_page: Mutex::default(),
            journal: None,
            process,
            started: SystemTime::now(),
            holdings: Mutex::default(),
            stories: Mutex::default(),
            sources: Mutex::default(),
            fault: OnceLock::new(),
        }
    }

    /// Joins the run, and marks its reports as unfinished: if it is killed, no earlier report passes for its own.
    ///
    /// A test binary chooses twice: as it starts, by its environment, and again once it is configured.
    /// It fails only if the choice is wrong.
    pub fn choose(&mut self, reports: Reports) -> Result<(), Error> {
        let (choices, usual) = reports.choices()?;
        let marked = std::mem::replace(&mut self.choices, choices);
        self.reports = reports;
        if usual || self.writes_files() || self.process.owner.is_some() {
            self.join();
        } else {
            self.fault.take();
        }
        if !self.reports.tag_links.is_empty() {
            self.append_line(&Line::TagLinks(self.reports.tag_links.clone()));
        }

        let scratch = self
            .process
            .scratch
            .as_ref()
            .filter(|_| usual && self.process.owner.is_none());
        let marked_page = std::mem::replace(
            &mut self.usual,
            scratch.map(|scratch| scratch.join(USUAL_REPORT)),
        );
        if self.under_nextest() && self.journal.as_ref().is_some_and(|journal| !journal.first) {
            return Ok(());
        }
        // What cannot be written now is tried again, and reported, at the end.
        match (marked_page, &self.usual) {
            (None, Some(page)) => self.growing_page = self.begin_usual(page).into(),
            (Some(page), None) => {
                self.growing_page = Mutex::default();
                output::withdraw(&page);
            }
            _ => {}
        }
        // `rerun` must keep what is still to be done.
        let unmarked = |choice: &&Choice| choice.name != "rerun" && !marked.contains(choice);
        let mut whole_run = None;
        for choice in self.choices.iter().filter(unmarked) {
            let Some(path) = &choice.path else { continue };
            output::withdraw(path);
            // A formatter of the user's runs only once, at the end.
            if self.journal.is_some() && !self.reports.is_custom(choice) {
                let _ = self.write_whole_run(choice, path, &mut whole_run);
            }
        }
        Ok(())
    }

    fn under_nextest(&self) -> bool {
        self.process.nextest_attempt.is_some()
    }

    fn writes_files(&self) -> bool {
        self.choices.iter().any(|choice| choice.path.is_some())
    }

    /// Ends this process's part, and writes the reports. One that cannot be written fails the run.
    ///
    /// A part that was `cut_short` keeps its results, and leaves the run unfinished.
    pub fn finish(&self, run: Run, cut_short: bool, colour: bool) -> Closing {
        let mut own = Report::of(run, self.started, SystemTime::now());
        own.sources = lock(&self.sources).values().cloned().collect();
        own.tag_links.clone_from(&self.reports.tag_links);
        own.absent = lock(&self.holdings).clone();
        own.absent.subtract(&own.run);
        own.unfinished
            .extend(cut_short.then(|| self.process.command.clone()));
        self.append_end(&own.run, cut_short);
        own.run
            .faults
            .extend(self.fault.get().map(Error::to_string));
        if self.under_nextest() {
            return Closing::of(own, None, false);
        }

        let mut lost_reports = Run::default();
        for error in self.write_chosen(&mut own, colour) {
            lost_reports.fail(error);
        }
        if !lost_reports.faults.is_empty() {
            self.append_end(&lost_reports, cut_short);
            own.run.faults.extend(lost_reports.faults);
        }
        // The usual report comes last, so that it shows what went wrong with the others.
        let mut page = self.usual.clone();
        if let Err(error) = self.write_usual(self.fault.get().map(|_| &own)) {
            own.run.fail(error);
            page = None;
        }
        Closing::of(own, page, ends_with_counts(&self.choices))
    }

    /// Ends the part of the process that owns the run, and writes the reports of all of it.
    pub fn finish_whole_run(mut self, own: &Run, colour: bool) -> Result<Closing, Error> {
        self.append_end(own, false);
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        let (Some(journal), Some(scratch)) = (&self.journal, &self.process.scratch) else {
            unreachable!("the owner of a run keeps a journal");
        };
        render(read_file(&journal.path)?, &self.reports, scratch, colour)
    }
}
