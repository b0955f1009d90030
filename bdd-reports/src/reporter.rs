//! One process's part in the reports: it appends to the journal, and renders the run when it ends.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

use bdd_runtime::{Record, Run, lock};

use crate::formats::{html, junit};
use crate::journal::line::{self, Line};
use crate::journal::{Journal, read_file, read_without_scenarios};
use crate::render::USUAL_REPORT;
use crate::selection::{Choice, deliver, ends_with_counts};
use crate::{
    Closing, Error, Glossary, Holdings, Origin, Process, Report, Reports, Source, output, render,
};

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

    /// Opens the journal and begins this process's part of it, unless that has been tried.
    fn join(&mut self) {
        let Some(scratch) = &self.process.scratch else {
            return;
        };
        if self.journal.is_some() || self.fault.get().is_some() {
            return;
        }
        match Journal::open(scratch, &self.process) {
            Ok(journal) => self.journal = Some(journal),
            Err(cause) => {
                _ = self.fault.set(Error::StartJournal {
                    scratch: scratch.clone(),
                    cause,
                })
            }
        }
        let Process {
            id,
            command,
            nextest_attempt,
            ..
        } = &self.process;
        self.append_line(&Line::process(id, command, self.started, *nextest_attempt));
        if self.is_first_of_binary() {
            self.append_line(&Line::Glossary(Glossary::registered(
                self.reports.describer,
            )));
        }
    }

    fn is_first_of_binary(&self) -> bool {
        self.journal
            .as_ref()
            .is_some_and(|journal| journal.first_of_binary)
    }

    fn under_nextest(&self) -> bool {
        self.process.nextest_attempt.is_some()
    }

    fn writes_files(&self) -> bool {
        self.choices.iter().any(|choice| choice.path.is_some())
    }

    /// After one failure nothing more is appended, so the run stays unfinished in the journal.
    fn append_line(&self, line: &Line) {
        let Some(journal) = self.journal.as_ref().filter(|_| self.fault.get().is_none()) else {
            return;
        };
        let json = line.to_json();
        if let Err(cause) = journal.append(&json) {
            let path = journal.path.clone();
            let _ = self.fault.set(Error::AppendJournal { path, cause });
        }
        // Without an end it stays unfinished, whatever it misses, until the whole page replaces it.
        if let Some(page) = &mut *lock(&self.growing_page)
            && !matches!(line, Line::End(_))
        {
            let _ = page.write_all(json.as_bytes());
        }
    }

    /// Notes the scenarios that this binary holds. Under nextest, only its first process calls `list`.
    pub fn hold(&self, list: impl FnOnce() -> Holdings) {
        if self.is_first_of_binary() {
            self.hold_also(list());
        } else if !self.under_nextest() {
            lock(&self.holdings).extend(list());
        }
    }

    /// Notes scenarios that a test has made at run time.
    pub fn hold_also(&self, holdings: Holdings) {
        if holdings.scenarios > 0
            && self
                .process
                .nextest_attempt
                .is_none_or(|attempt| attempt == 1)
        {
            self.append_line(&Line::Holdings(holdings.clone()));
            lock(&self.holdings).extend(holdings);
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

    /// Notes that a scenario begins, so that the reports of a killed run can name it.
    pub fn begin(&self, record: &Record) {
        if self.journal.is_some() {
            self.append_line(&Line::Began(line::Began {
                process: self.process.id.clone(),
                name: record.scenario.name.clone(),
                title: record.scenario.title.clone(),
                place: record.scenario.place.to_string(),
            }));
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

    /// Keeps a journal even if no report needs one, as the owner of a run must.
    pub fn keep_journal(&mut self) {
        self.join();
    }

    fn append_end(&self, run: &Run, cut_short: bool) {
        self.append_line(&Line::end(
            &self.process.id,
            run,
            SystemTime::now(),
            cut_short,
        ));
    }

    /// Writes the usual page of a run that is under way, and opens it for this process's lines.
    fn begin_usual(&self, path: &Path) -> Option<File> {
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
    fn write_usual(&self, instead: Option<&Report>) -> Result<(), Error> {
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
    fn write_chosen(&self, own: &mut Report, colour: bool) -> Vec<Error> {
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
    fn write_whole_run(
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
