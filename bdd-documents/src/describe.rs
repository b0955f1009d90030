//! Tells the reports what Cucumber Messages say of a document, by reading it again.

use bdd_reports::messages::json::object;
use bdd_reports::messages::{self, Describer};
use bdd_reports::{Report, Source};
use bdd_runtime::generated::Definition;
use bdd_runtime::lean::{Listed, Map, replaced, sort};
use bdd_runtime::{Error, Record, Run, Step, Story, Table};
use serde_json::Value;

use crate::envelopes::location;
use crate::notes::{self, Notes};
use crate::read::{self, Mistake, Unreadable};
use crate::{Document, Format, PickleStep, Variant, matching};

/// Describes the documents of any run, also one that other processes made.
pub struct Describe;

impl Describer for Describe {
    fn is_regex(&self, definition: &'static Definition) -> bool {
        matching::is_regex(definition)
    }

    fn note(&self, run: &Run) -> String {
        notes::write(run)
    }

    fn documents<'a>(
        &self,
        report: &Report,
        stories: &mut [(Option<&Story>, Vec<&'a Record>)],
        uri: &mut dyn FnMut(&str) -> String,
        take: &mut dyn FnMut(messages::Document<'a>) -> Result<(), Error>,
    ) -> Result<Vec<Value>, Error> {
        let (notes, mut by_path) = (Notes::read(&report.notes), Map::new());
        for (story, records) in stories {
            if let Some(story) = story {
                by_path.entry(&story.place.file, Vec::new).push(records);
            }
        }
        let mut sources: Vec<&Source> = report.sources.iter().map(|source| &**source).listed();
        sort(&mut sources, &|a, b| a.path.cmp(&b.path));
        for (number, Source { path, text, .. }) in sources.into_iter().enumerate() {
            let mut described = messages::Document {
                uri: uri(&replaced(path, &[("\\", "/")])),
                source: text.to_string(),
                media_type: Format::of(path).unwrap_or(Format::Gherkin).media_type(),
                tree: Value::Null,
                errors: Vec::new(),
                pickles: Vec::new(),
            };
            match read::text(path, text.to_string()) {
                Ok(document) => {
                    let (document, prefix) = (
                        Document {
                            path: described.uri.clone(),
                            ..document
                        },
                        format!("{number}-"),
                    );
                    described.tree = document.tree_message(&prefix);
                    described.pickles =
                        pickles(&document, &prefix, &notes, by_path.entry(path, Vec::new));
                }
                Err(unreadable) => described.errors = parse_errors(&unreadable, &described.uri),
            }
            take(described)?;
        }
        Ok(notes.parameter_types)
    }
}

/// Takes from `stories` the records that are as `document` has them.
fn pickles<'a>(
    document: &Document,
    prefix: &str,
    notes: &Notes,
    stories: &mut [&mut Vec<&'a Record>],
) -> Vec<messages::Pickle<'a>> {
    let written = document.pickles();
    let (mut pickles, mut uses) = (Vec::new(), vec![0_usize; written.len()]);
    let mut describe = |record: &'a Record| {
        let index = written
            .binary_search_by_key(&record.scenario.place.line, |pickle| pickle.at().line)
            .ok()?;
        let mut steps = written[index].steps();
        let ran = record
            .steps()
            .iter()
            .filter(|step| step.role().is_some())
            .listed();
        // A copy for one of several commands has texts of its own.
        if record
            .scenario
            .name
            .rsplit_once(Variant::MARK)
            .is_some_and(|(_, number)| number.parse::<u32>().is_ok())
        {
            steps
                .iter_mut()
                .zip(&ran)
                .for_each(|(step, ran)| step.text.clone_from(&ran.text));
        }
        if steps.len() != ran.len() || !steps.iter().zip(&ran).all(|(step, ran)| is_same(step, ran))
        {
            return None;
        }
        let mut message = document.pickle_message(&written[index], &steps, prefix);
        message["name"] = record.scenario.title.clone().into();
        uses[index] += 1;
        if uses[index] > 1 {
            mark_as_copy(&mut message, uses[index]);
        }
        Some(messages::Pickle {
            record,
            message,
            keyword: written[index].scenario.keyword.to_string(),
            step_lines: steps.iter().map(|step| step.source.at.line.into()).listed(),
            turn: record.attempts.first().map(|attempt| attempt.started),
            matches: steps
                .iter()
                .zip(&ran)
                .map(|(step, ran)| notes.matches(step, ran))
                .listed(),
        })
    };
    for records in stories {
        records.retain(|record| {
            describe(record)
                .map(|pickle| pickles.push(pickle))
                .is_none()
        });
    }
    pickles
}

fn parse_errors(unreadable: &Unreadable, uri: &str) -> Vec<Value> {
    let error = |Mistake { at, cause }: &Mistake| {
        let (what, help) = cause.explain();
        object! {
            "source": object! { "uri": uri, "location": (at.line > 0).then(|| location(*at)) },
            "message": format!("({}:{}): {what}\nhelp: {help}", at.line, at.column),
        }
    };
    unreadable.mistakes.iter().map(error).listed()
}

fn is_same(step: &PickleStep<'_>, ran: &Step) -> bool {
    // What ran lacks a table or a block that turned out to be prose.
    step.text == ran.text
        && (ran.table.is_none()
            || step.table.as_ref().map(Table::cells) == ran.table.as_ref().map(Table::cells))
        && (ran.doc_string.is_none()
            || step.doc_string.as_ref().map(|block| &block.content) == ran.doc_string.as_ref())
}

/// Gives a pickle that is already in the stream ids of its own.
fn mark_as_copy(pickle: &mut Value, number: usize) {
    let mark = |node: &mut Value| {
        node["id"] = format!("{}-copy-{number}", node["id"].as_str().unwrap_or("")).into()
    };
    mark(pickle);
    pickle["steps"]
        .as_array_mut()
        .into_iter()
        .flatten()
        .for_each(mark);
}
