//! Reads a journal into the model.

use std::io::{self, BufRead};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bdd_runtime::lean::{Listed, Map};
use bdd_runtime::{
    Attachment, Attempt, Example, Outcome, Place, Problem, Record, Run, Scenario, Step, StepKind,
    Story, Table,
};
use serde_json::Value;

use super::KINDS;
use crate::{Glossary, HookDefinition, Report, StepDefinition, base64};

/// Reads all that can be read. A line that cannot, such as one cut short, fails the run.
pub fn read(journal: &mut dyn BufRead) -> io::Result<Report> {
    let mut reader = Reader::default();
    for (line, number) in journal.split(b'\n').zip(1..) {
        let value = String::from_utf8(line?)
            .ok()
            .and_then(|line| line.parse().ok());
        if value.and_then(|value| reader.line(&value)).is_none() {
            reader.run.faults.push(format!(
                "line {number} of the journal is damaged, so a result may be missing"
            ));
        }
    }
    let Reader {
        mut run,
        mut glossary,
        started,
        finished,
        mut running,
        ..
    } = reader;
    if started.is_none() {
        run.faults.push("the journal holds no run".to_owned());
    }
    glossary.tidy();
    let started = started.unwrap_or(SystemTime::UNIX_EPOCH);
    Ok(Report {
        run,
        glossary,
        started,
        finished: finished.unwrap_or(started),
        unfinished: running.values.iter_mut().filter_map(Option::take).listed(),
        sources: Vec::new(),
        notes: Vec::new(),
    })
}

#[derive(Default)]
struct Reader {
    run: Run,
    glossary: Glossary,
    started: Option<SystemTime>,
    finished: Option<SystemTime>,
    /// The command of each process that has not ended.
    running: Map<Option<String>>,
    stories: Map<Arc<Story>>,
    /// The records of each attempt that nextest made at a test, by the attempt's number, in order.
    tries: Map<Vec<usize>>,
}

impl Reader {
    fn line(&mut self, line: &Value) -> Option<()> {
        let (key, value) = line.as_object()?.iter().next()?;
        match key.as_str() {
            "process" => {
                self.started = self.started.or(moment(&value["started"]));
                *self.running.entry(value["id"].as_str()?, || None) =
                    Some(text(&value["command"])?);
            }
            "glossary" => {
                let step = |step: &Value| {
                    Some(StepDefinition {
                        place: place(&step[0], "")?,
                        pattern: text(&step[1])?,
                        is_regex: step[2].as_bool()?,
                    })
                };
                let hook = |hook: &Value| {
                    Some(HookDefinition {
                        place: place(&hook[0], "")?,
                        kind: kind(&hook[1])?,
                        title: text(&hook[2]),
                        tags: text(&hook[3])?,
                    })
                };
                self.glossary.steps.extend(list(&value["steps"], &step)?);
                self.glossary.hooks.extend(list(&value["hooks"], &hook)?);
            }
            "story" => {
                let story = story(value)?;
                self.stories
                    .entry(value["key"].as_str()?, || Arc::new(story));
            }
            "scenario" => self.add(self.record(value)?, value["try"].as_u64()),
            "end" => {
                *self.running.entry(value["id"].as_str()?, || None) = None;
                self.finished = self.finished.max(moment(&value["finished"]));
                self.run.left_out += value["left_out"].as_u64()? as usize;
                self.run
                    .hooks
                    .extend(list(&value["hooks"], &|hook| step(hook, ""))?);
                for fault in list(&value["faults"], &text)? {
                    if !self.run.faults.contains(&fault) {
                        self.run.faults.push(fault);
                    }
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// A scenario that nextest runs again continues its earlier record.
    fn add(&mut self, mut record: Record, nextest_attempt: Option<u64>) {
        self.finished = self.finished.max(
            record
                .attempts
                .last()
                .map(|last| last.started + last.duration),
        );
        let records = &mut self.run.records;
        let Some(number) = nextest_attempt else {
            return records.push(record);
        };
        let Scenario {
            name, title, place, ..
        } = &record.scenario;
        let [this, previous] = [number, number.saturating_sub(1)]
            .map(|number| format!("{number} {place} {name} {title}"));
        // Scenarios that one test makes at run time may be alike in all but their order.
        let twins = self.tries.get(&this).map_or(0, Vec::len);
        let earlier = self
            .tries
            .get(&previous)
            .and_then(|indices| indices.get(twins));
        let index = earlier.copied().unwrap_or(records.len());
        match records.get_mut(index) {
            Some(earlier) => {
                earlier.attempts.append(&mut record.attempts);
                record.attempts = std::mem::take(&mut earlier.attempts);
                *earlier = record;
            }
            None => records.push(record),
        }
        self.tries.entry(&this, Vec::new).push(index);
    }

    fn record(&self, value: &Value) -> Option<Record> {
        let mut scenario = Scenario::default();
        (scenario.name, scenario.title) = (text(&value["name"])?, text(&value["title"])?);
        (scenario.place, scenario.tags) =
            (place(&value["place"], "")?, list(&value["tags"], &text)?);
        scenario.description = text(&value["description"]).unwrap_or_default();
        if let Some(key) = value["story"].as_str() {
            scenario.story = Some(self.stories.get(key)?.clone());
        }
        if let Some([outline, number, values]) = value["example"].as_array().map(Vec::as_slice) {
            let values = list(values, &|pair| Some((text(&pair[0])?, text(&pair[1])?)))?;
            scenario.example = Some(Example {
                outline: text(outline)?,
                number: number.as_u64()? as usize,
                values,
            });
        }
        let attempts = list(&value["attempts"], &|attempt| {
            let steps = list(&attempt[2], &|entry| step(entry, &scenario.place.file))?;
            Some(Attempt {
                steps,
                started: moment(&attempt[0])?,
                duration: Duration::from_nanos(attempt[1].as_u64()?),
            })
        })?;
        let mut record = Record::new(scenario);
        (record.attempts, record.faults) = (attempts, list(&value["faults"], &text)?);
        record.overruled = outcome(&value["overruled"][0]).zip(text(&value["overruled"][1]));
        Some(record)
    }
}

fn story(value: &Value) -> Option<Story> {
    let mut story = Story::new(text(&value["title"])?);
    (story.name, story.title_prefix) = (text(&value["name"])?, text(&value["prefix"])?);
    (story.narrative, story.description) = (
        list(&value["narrative"], &text)?,
        text(&value["description"])?,
    );
    (story.url, story.image) = (text(&value["url"]), text(&value["image"]));
    (story.tags, story.place) = (list(&value["tags"], &text)?, place(&value["place"], "")?);
    Some(story)
}

fn step(value: &Value, usual_file: &str) -> Option<Step> {
    let mut step = Step::new(
        kind(&value[0])?,
        text(&value[1])?.into(),
        text(&value[2])?,
        place(&value[3], usual_file)?,
    );
    (step.definition, step.outcome) = (place(&value[4], ""), outcome(&value[5])?);
    (step.started, step.duration) = (moment(&value[6])?, Duration::from_nanos(value[7].as_u64()?));
    let Some(more) = value.get(8) else {
        return Some(step);
    };
    if let Some(told) = more.get("problem") {
        let mut problem = Problem::failed(text(&told["message"])?);
        (problem.outcome, problem.place) = (step.outcome, place(&told["place"], ""));
        problem.backtrace = text(&told["backtrace"]);
        step.fail(problem);
    }
    if let Some(table) = more.get("table") {
        let rows = list(table, &|row| list(row, &text))?;
        step.table = Some(
            rows.iter()
                .all(|row| row.len() == rows[0].len())
                .then(|| Table::new(&rows))?,
        );
    }
    step.doc_string = text(&more["doc_string"]);
    step.attachments = list(&more["attachments"], &|file| {
        Some(Attachment {
            name: text(&file[0])?,
            media_type: text(&file[1])?.into(),
            bytes: base64::decode(file[2].as_str()?)?,
        })
    })?;
    Some(step)
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

/// A list that is left out is empty.
fn list<T>(value: &Value, item: &dyn Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    let values = value.as_array().map_or(&[][..], Vec::as_slice);
    let mut items = Vec::with_capacity(values.len());
    for value in values {
        items.push(item(value)?);
    }
    Some(items)
}

fn place(value: &Value, usual_file: &str) -> Option<Place> {
    let mut parts = value.as_str()?.rsplitn(3, ':');
    let (column, line, file) = (
        parts.next()?.parse().ok()?,
        parts.next()?.parse().ok()?,
        parts.next()?,
    );
    Some(Place {
        file: if file.is_empty() { usual_file } else { file }
            .to_owned()
            .into(),
        line,
        column,
    })
}

fn moment(value: &Value) -> Option<SystemTime> {
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_micros(value.as_u64()?))
}

fn outcome(value: &Value) -> Option<Outcome> {
    Outcome::ALL
        .into_iter()
        .find(|outcome| value == outcome.name())
}

fn kind(value: &Value) -> Option<StepKind> {
    KINDS
        .iter()
        .find(|(name, _)| value == name)
        .map(|&(_, kind)| kind)
}
