//! Reads a journal into the model.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::BufRead;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, mem};

use bdd_runtime::{Outcome, Record, Run, Step, Story};
use serde_json::Value;

use super::convert::{moment, steps};
use super::folder::SOURCES;
use super::line::{self, Line, VERSION};
use super::running::Running;
use crate::{Error, Glossary, Holdings, Report, Source, TagLink};

/// Reads a journal without its documents. A damaged line, such as one cut short, fails the run.
pub fn read(journal: &[u8]) -> Result<Report, Error> {
    Reader::default().read(journal)
}

/// Reads the journal at `path`, and the documents beside it.
pub(crate) fn read_file(path: &Path) -> Result<Report, Error> {
    read_as_member(path, None)
}

/// The same from inside a run, whose `owner` is still waiting for this process and so is not unfinished.
pub(crate) fn read_as_member(path: &Path, owner: Option<&str>) -> Result<Report, Error> {
    reader_beside(path, owner).read(&bytes_of(path)?)
}

/// Reads a `journal` that came from `path`, and the documents beside it.
pub(crate) fn read_beside(path: &Path, journal: &[u8]) -> Result<Report, Error> {
    reader_beside(path, None).read(journal)
}

fn reader_beside(path: &Path, owner: Option<&str>) -> Reader {
    let mut reader = Reader {
        owner: owner.map(str::to_owned),
        ..Reader::default()
    };
    // No result depends on the documents, and the reports make up those that are missing.
    reader.read_sources(&fs::read(path.with_file_name(SOURCES)).unwrap_or_default());
    reader
}

/// The command line of each process.
pub(crate) fn commands(journal: &[u8]) -> Vec<String> {
    lines(journal)
        .filter(|line| line.starts_with(br#"{"process":"#))
        .filter_map(|line| match serde_json::from_slice(line) {
            Ok(Line::Process(process)) => Some(process.command),
            _ => None,
        })
        .collect()
}

/// Reads only how the processes began and ended, which is quick, and counts the scenarios.
pub(crate) fn read_without_scenarios(
    path: &Path,
    owner: Option<&str>,
) -> Result<(Report, usize), Error> {
    let mut scenarios = 0;
    let mut kept = Vec::new();
    let journal = bytes_of(path)?;
    for line in lines(&journal) {
        if line.starts_with(br#"{"scenario":"#) {
            scenarios += 1;
        } else if !line.starts_with(br#"{"story":"#)
            && !line.starts_with(br#"{"began":"#)
            && !line.starts_with(br#"{"glossary":"#)
        {
            kept.extend_from_slice(line);
        }
    }
    let reader = Reader {
        owner: owner.map(str::to_owned),
        ..Reader::default()
    };
    let mut report = reader.read(&kept)?;
    report.absent.scenarios = report.absent.scenarios.saturating_sub(scenarios);
    // Only their records could say which of the ignored ones ran all the same.
    if report.absent.scenarios < report.absent.ignored.len() {
        return Ok((read_as_member(path, owner)?, scenarios));
    }
    Ok((report, scenarios))
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(|cause| Error::ReadJournal {
        path: path.to_owned(),
        cause,
    })
}

/// Each line with its line break. Unlike `split`, `skip_until` is quick without optimisation.
fn lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let rest = bytes;
        let length = bytes.skip_until(b'\n').ok().filter(|&length| length > 0)?;
        Some(&rest[..length])
    })
}

/// Whether it is the first line of a process of another version, whatever else that version puts there.
fn has_other_version(line: &[u8]) -> bool {
    line.starts_with(br#"{"process":"#)
        && serde_json::from_slice(line)
            .is_ok_and(|line: Value| line["process"]["version"] != VERSION)
}

/// What one process adds to the run, apart from its scenarios.
struct Part {
    process: line::Process,
    has_ended: bool,
    left_out: usize,
    hooks: Vec<Step>,
    faults: Vec<String>,
}

#[derive(Default)]
pub(super) struct Reader {
    owner: Option<String>,
    run: Run,
    holdings: Holdings,
    glossary: Glossary,
    tag_links: Vec<TagLink>,
    started: Option<SystemTime>,
    finished: Option<SystemTime>,
    parts: Vec<Part>,
    running: Running,
    stories: HashMap<String, Arc<Story>>,
    sources: Vec<Arc<Source>>,
    sources_by_key: HashMap<u64, Arc<Source>>,
    /// For a nextest attempt and a scenario, the indices of its records.
    nextest_records: HashMap<(u64, String), Vec<usize>>,
}

impl Reader {
    pub(super) fn read_sources(&mut self, bytes: &[u8]) {
        for line in lines(bytes).flat_map(serde_json::from_slice::<line::Source>) {
            let source = Arc::new(line.into_source());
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
        let mut unfinished = Vec::new();
        for part in self.parts {
            if !part.has_ended && self.owner.as_ref() != Some(&part.process.id) {
                for fault in self.running.faults_of(&part.process.id) {
                    self.run.fail(fault);
                }
                unfinished.push(part.process.command);
            }
            self.run.left_out += part.left_out;
            self.run.hooks.extend(part.hooks);
            for fault in part.faults {
                self.run.fail(fault);
            }
        }
        self.holdings.subtract(&self.run);
        self.glossary.sort_and_dedup();
        let started = self.started.unwrap_or(SystemTime::UNIX_EPOCH);
        Ok(Report {
            run: self.run,
            glossary: self.glossary,
            tag_links: self.tag_links,
            started,
            finished: self.finished.unwrap_or(started),
            unfinished,
            absent: self.holdings,
            sources: self.sources,
        })
    }

    /// Returns `None` if the line is damaged.
    fn add(&mut self, line: Line) -> Option<()> {
        match line {
            Line::Process(process) => {
                self.started = self.started.or(moment(process.started));
                // As nextest judges it, a test's last attempt stands for the earlier ones.
                if process.nextest_attempt > Some(1) {
                    self.parts.retain(|part| {
                        part.process.command != process.command
                            || part.process.nextest_attempt >= process.nextest_attempt
                    });
                }
                self.parts.push(Part {
                    process,
                    has_ended: false,
                    left_out: 0,
                    hooks: Vec::new(),
                    faults: Vec::new(),
                });
            }
            Line::Glossary(glossary) => self.glossary.extend(glossary),
            Line::Holdings(holdings) => self.holdings.extend(holdings),
            Line::TagLinks(links) => TagLink::merge(&mut self.tag_links, links),
            Line::Story(story) => {
                if let Entry::Vacant(entry) = self.stories.entry(story.key.clone()) {
                    entry.insert(Arc::new(story.into_story()?));
                }
            }
            Line::Began(began) => self.running.begin(began),
            Line::Scenario(scenario) => {
                self.running.end(&scenario);
                self.add_scenario(scenario)?;
            }
            Line::End(end) => {
                self.running.forget(&end.id);
                self.finished = self.finished.max(moment(end.finished));
                let part = self
                    .parts
                    .iter_mut()
                    .rfind(|part| part.process.id == end.id)?;
                part.has_ended = !end.cut_short;
                part.left_out += end.left_out;
                part.hooks.extend(steps(end.hooks, "")?);
                part.faults.extend(end.faults);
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
        let has_passed = |record: &Record| record.outcome() == Outcome::Passed;
        let records = &mut self.run.records;
        let index = match earlier.and_then(|indices| indices.get(position)) {
            // It passed before too. Its test was repeated for the sake of another scenario in it.
            Some(&index) if has_passed(&records[index]) && has_passed(&record) => index,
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
