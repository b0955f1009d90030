//! Reads a journal into the model.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, mem};

use bdd_runtime::{Record, Run, Story};
use serde_json::Value;

use super::convert::{moment, steps};
use super::folder::SOURCES;
use super::line::{self, Line, VERSION};
use crate::{Error, Glossary, Report, Source};

/// Reads a journal without its documents. A damaged line, such as one cut short, fails the run.
pub fn read(journal: &[u8]) -> Result<Report, Error> {
    Reader::default().read(journal)
}

/// Reads the journal at `path`, and the documents beside it.
pub(crate) fn read_file(path: &Path) -> Result<Report, Error> {
    let journal = fs::read(path).map_err(|cause| Error::ReadJournal {
        path: path.to_owned(),
        cause,
    })?;
    let mut reader = Reader::default();
    // No result depends on the documents, and the reports make up those that are missing.
    reader.read_sources(&fs::read(path.with_file_name(SOURCES)).unwrap_or_default());
    reader.read(&journal)
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

/// Whether it is the first line of a process of another version, whatever else that version puts there.
fn has_other_version(line: &[u8]) -> bool {
    line.starts_with(br#"{"process":"#)
        && serde_json::from_slice(line)
            .is_ok_and(|line: Value| line["process"]["version"] != VERSION)
}

#[derive(Default)]
pub(super) struct Reader {
    run: Run,
    glossary: Glossary,
    started: Option<SystemTime>,
    finished: Option<SystemTime>,
    /// The processes that have not ended.
    running: Vec<line::Process>,
    stories: HashMap<String, Arc<Story>>,
    sources: Vec<Arc<Source>>,
    sources_by_key: HashMap<u64, Arc<Source>>,
    /// For a nextest attempt and a scenario, the indices of its records.
    nextest_records: HashMap<(u64, String), Vec<usize>>,
}

impl Reader {
    pub(super) fn read_sources(&mut self, bytes: &[u8]) {
        for source in lines(bytes).flat_map(serde_json::from_slice::<Arc<Source>>) {
            if let Entry::Vacant(entry) = self.sources_by_key.entry(source.key) {
                entry.insert(source.clone());
                self.sources.push(source);
            }
        }
    }

    pub(super) fn read(mut self, journal: &[u8]) -> Result<Report, Error> {
        for (text, number) in lines(journal).zip(1..) {
            if has_other_version(text) {
                return Err(Error::OtherVersion);
            }
            let line = serde_json::from_slice(text).ok();
            if line.and_then(|line| self.add(line)).is_none() {
                self.run.faults.push(format!(
                    "line {number} of the journal is damaged, so a result may be missing"
                ));
            }
        }
        if self.started.is_none() {
            self.run.faults.push("the journal holds no run".to_owned());
        }
        self.glossary.sort_and_dedup();
        let started = self.started.unwrap_or(SystemTime::UNIX_EPOCH);
        Ok(Report {
            run: self.run,
            glossary: self.glossary,
            started,
            finished: self.finished.unwrap_or(started),
            unfinished: self
                .running
                .into_iter()
                .map(|process| process.command)
                .collect(),
            sources: self.sources,
        })
    }

    /// Returns `None` if the line is damaged.
    fn add(&mut self, line: Line) -> Option<()> {
        match line {
            Line::Process(process) => {
                self.started = self.started.or(moment(process.started));
                self.running.push(process);
            }
            Line::Glossary(glossary) => self.glossary.extend(glossary),
            Line::Story(story) => {
                if let Entry::Vacant(entry) = self.stories.entry(story.key.clone()) {
                    entry.insert(Arc::new(story.into_story()?));
                }
            }
            Line::Scenario(scenario) => self.add_scenario(scenario)?,
            Line::End(end) => {
                self.running.retain(|process| process.id != end.id);
                self.finished = self.finished.max(moment(end.finished));
                self.run.left_out += end.left_out;
                self.run.hooks.extend(steps(end.hooks, "")?);
                for fault in end.faults {
                    if !self.run.faults.contains(&fault) {
                        self.run.faults.push(fault);
                    }
                }
            }
        }
        Some(())
    }

    fn add_scenario(&mut self, line: line::Scenario) -> Option<()> {
        let story = match &line.story {
            Some(key) => Some(self.stories.get(key)?.clone()),
            None => None,
        };
        let origin = line.origin.as_ref();
        let source = origin.and_then(|origin| self.sources_by_key.get(&origin.source));
        let nextest_attempt = line.nextest_attempt;
        let record = line.into_record(story, source.cloned())?;
        if let Some(last) = record.attempts.last() {
            self.finished = self.finished.max(Some(last.started + last.duration));
        }
        match nextest_attempt {
            Some(number) => self.add_nextest_attempt(record, number),
            None => self.run.records.push(record),
        }
        Some(())
    }

    /// A scenario that nextest runs again continues its earlier record.
    fn add_nextest_attempt(&mut self, mut record: Record, number: u64) {
        let scenario = &record.scenario;
        let identity = format!("{} {} {}", scenario.place, scenario.name, scenario.title);
        let previous = (number.saturating_sub(1), identity.clone());
        let this = (number, identity);
        // Scenarios that one test makes at run time may be alike in all but their order.
        let position = self.nextest_records.get(&this).map_or(0, Vec::len);
        let earlier = self.nextest_records.get(&previous);
        let records = &mut self.run.records;
        let index = match earlier.and_then(|indices| indices.get(position)) {
            Some(&index) => {
                let mut attempts = mem::take(&mut records[index].attempts);
                attempts.append(&mut record.attempts);
                record.attempts = attempts;
                records[index] = record;
                index
            }
            None => {
                records.push(record);
                records.len() - 1
            }
        };
        self.nextest_records.entry(this).or_default().push(index);
    }
}
