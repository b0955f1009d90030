//! What a process adds to the journal while it runs.

use std::io::Write;
use std::sync::Arc;
use std::time::SystemTime;

use bdd_runtime::{Record, Run, lock};

use super::Reporter;
use crate::journal::Journal;
use crate::journal::line::{self, Line};
use crate::{Error, Glossary, Holdings, Origin, Process, Source};

impl Reporter {
    /// Opens the journal and begins this process's part of it, unless that has been tried.
    pub(super) fn join(&mut self) {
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

    /// Keeps a journal even if no report needs one, as the owner of a run must.
    pub fn keep_journal(&mut self) {
        self.join();
    }

    fn is_first_of_binary(&self) -> bool {
        self.journal
            .as_ref()
            .is_some_and(|journal| journal.first_of_binary)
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

    pub(super) fn append_end(&self, run: &Run, cut_short: bool) {
        self.append_line(&Line::end(
            &self.process.id,
            run,
            SystemTime::now(),
            cut_short,
        ));
    }

    /// After one failure nothing more is appended, so the run stays unfinished in the journal.
    pub(super) fn append_line(&self, line: &Line) {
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
}
