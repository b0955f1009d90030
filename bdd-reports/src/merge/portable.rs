//! Takes out of a run what tells one system from another: the slashes of paths, and the line ends of documents.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use bdd_runtime::{Place, Record, Step};

use crate::{Origin, Report, Source, StepMatch};

/// Knows the documents of the shards so far, so that each is kept once.
#[derive(Default)]
pub(super) struct Portable {
    sources: HashMap<(String, String), Arc<Source>>,
}

impl Portable {
    /// Leaves in `report.sources` only the documents that no earlier shard had.
    pub(super) fn convert(&mut self, report: &mut Report) {
        let mut by_key = HashMap::new();
        for source in mem::take(&mut report.sources) {
            let content = (slashed(&source.path), source.text.replace("\r\n", "\n"));
            let kept = self
                .sources
                .entry(content)
                .or_insert_with_key(|(path, text)| {
                    let new = Source::new(path.clone(), text.as_str().into());
                    report.sources.push(new.clone());
                    new
                });
            by_key.insert(source.key, kept.clone());
        }
        for record in &mut report.run.records {
            convert_record(record, &by_key);
        }
        convert_steps(&mut report.run.hooks);

        let glossary = &mut report.glossary;
        let steps = glossary.steps.iter_mut().map(|it| &mut it.place);
        let hooks = glossary.hooks.iter_mut().map(|it| &mut it.place);
        let types = glossary.parameter_types.iter_mut().map(|it| &mut it.place);
        steps.chain(hooks).chain(types).for_each(convert_place);

        let held = &mut report.absent;
        for (file, lines) in mem::take(&mut held.places) {
            held.places.entry(slashed(&file)).or_default().extend(lines);
        }
        for ignored in &mut held.ignored {
            ignored.file = slashed(&ignored.file);
            if let Some(record) = &mut ignored.record {
                convert_record(record, &by_key);
                // It is the same scenario on every system only if its name is.
                ignored.name.clone_from(&record.scenario.name);
            }
        }
    }
}

fn slashed(path: &str) -> String {
    path.replace('\\', "/")
}

fn convert_place(place: &mut Place) {
    if place.file.contains('\\') {
        place.file = slashed(&place.file).into();
    }
}

fn convert_record(record: &mut Record, sources: &HashMap<u64, Arc<Source>>) {
    if let Some(origin) = Origin::of(record)
        && let Some(source) = sources.get(&origin.source.key).cloned()
    {
        let mut matches = origin.matches.clone();
        for found in &mut matches {
            if let StepMatch::Ambiguous(candidates) = found {
                for candidate in candidates {
                    convert_place(&mut candidate.definition);
                }
            }
        }
        record.scenario.origin = Some(Arc::new(Origin { source, matches }));
    }
    let scenario = &mut record.scenario;
    // A document's path is in the names of its story and tests.
    let own_file = scenario.place.file.clone();
    convert_place(&mut scenario.place);
    if own_file != scenario.place.file {
        scenario.name = scenario.name.replace(&*own_file, &scenario.place.file);
    }
    if let Some(story) = &mut scenario.story
        && story.place.file.contains('\\')
    {
        let story = Arc::make_mut(story);
        story.name = slashed(&story.name);
        convert_place(&mut story.place);
    }
    for attempt in &mut record.attempts {
        convert_steps(&mut attempt.steps);
    }
}

fn convert_steps(steps: &mut [Step]) {
    for step in steps {
        convert_place(&mut step.place);
        step.definition.iter_mut().for_each(convert_place);
        if let Some(problem) = &mut step.problem {
            problem.place.iter_mut().for_each(convert_place);
        }
        convert_steps(&mut step.steps);
    }
}
