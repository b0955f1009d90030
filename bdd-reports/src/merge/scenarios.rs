//! Makes one record of the records that several shards have of a scenario.

use std::collections::HashMap;

use bdd_runtime::{Attachment, Outcome, Place, Record};

/// What a scenario has on every machine.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity {
    place: Place,
    name: String,
    title: String,
    row: Option<usize>,
}

/// For each scenario, its records with the names of their shards.
#[derive(Default)]
pub(super) struct Scenarios {
    records: Vec<Vec<(String, Record)>>,
    /// Indices into `records`. Scenarios that a test makes at run time may be alike in all but their order.
    alike: HashMap<Identity, Vec<usize>>,
}

impl Scenarios {
    pub(super) fn add(&mut self, shard: &str, records: Vec<Record>) {
        let mut met = HashMap::<Identity, usize>::new();
        for record in records {
            let scenario = &record.scenario;
            let identity = Identity {
                place: scenario.place.clone(),
                name: scenario.name.clone(),
                title: scenario.title.clone(),
                row: scenario.example.as_ref().map(|example| example.number),
            };
            let position = met.entry(identity.clone()).or_default();
            let alike = self.alike.entry(identity).or_default();
            if alike.len() == *position {
                alike.push(self.records.len());
                self.records.push(Vec::with_capacity(1));
            }
            self.records[alike[*position]].push((shard.to_owned(), record));
            *position += 1;
        }
    }

    pub(super) fn into_records(self) -> Vec<Record> {
        self.records.into_iter().filter_map(join).collect()
    }
}

/// The worst record decides, and its attempts come last. The latest cannot, since the machines' clocks may differ,
/// and since a pass on one system does not mend a failure on another.
fn join(mut records: Vec<(String, Record)>) -> Option<Record> {
    if records.len() > 1 {
        for (shard, record) in &mut records {
            note_shard(record, shard);
        }
    }
    // A shard that skipped it says less than one that ran it.
    records.sort_by_key(|(_, record)| Some(record.outcome()).filter(|&it| it != Outcome::Skipped));
    let (_, mut decisive) = records.pop()?;
    let mut attempts = Vec::new();
    let mut faults = Vec::new();
    for (_, record) in records {
        attempts.extend(record.attempts);
        faults.extend(record.faults);
    }
    // Without an attempt of its own, another shard's would pass for the one that decided.
    if !decisive.attempts.is_empty() {
        decisive.attempts.splice(..0, attempts);
    }
    for fault in faults {
        if !decisive.faults.contains(&fault) {
            decisive.faults.push(fault);
        }
    }
    Some(decisive)
}

/// Says where each attempt ran, as a line of its log, which every format has a place for.
fn note_shard(record: &mut Record, shard: &str) {
    for attempt in &mut record.attempts {
        let failed = attempt.steps.iter().position(|it| it.outcome.is_failure());
        if let Some(step) = attempt.steps.get_mut(failed.unwrap_or(0)) {
            step.attachments.push(Attachment::log(format!(
                "This attempt ran in the shard `{shard}`."
            )));
        }
    }
}
