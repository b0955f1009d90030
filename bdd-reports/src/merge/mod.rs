//! Makes one run of the runs of several machines, each of which left a folder.

mod numbering;
mod portable;
mod scenarios;
mod shard;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::SystemTime;

use bdd_runtime::Run;

use self::numbering::Numbering;
use self::portable::Portable;
use self::scenarios::Scenarios;
use self::shard::{Seen, Shard, Trouble};
use crate::{Holdings, Report, TagLink};

pub use self::shard::is_shard;

/// Merges the runs in `folders`. With a `run_id`, each folder's other runs are passed over.
///
/// A shard that cannot be read is a fault of the run and no error, so that the others are still reported.
pub fn merge(folders: &[PathBuf], run_id: Option<&str>) -> Report {
    // The order of the arguments must not change the reports.
    let mut folders: Vec<_> = folders.iter().collect();
    folders.sort();
    let mut merger = Merger::new();
    let mut seen = Seen::default();
    for folder in folders {
        let name = folder.display().to_string();
        match Shard::read(folder, run_id, &mut seen) {
            Ok(Some(shard)) => merger.add(&name, shard),
            Ok(None) => {}
            Err(trouble) => merger.blame(&name, &trouble),
        }
    }
    merger.finish()
}

struct Merger {
    /// All but what the other fields gather.
    whole: Report,
    started: Option<SystemTime>,
    scenarios: Scenarios,
    portable: Portable,
    numbering: Numbering,
    held: Holdings,
    /// For the file and name of each ignored scenario in `held`, its index there.
    ignored: HashMap<(String, String), usize>,
}

impl Merger {
    fn new() -> Self {
        let never = SystemTime::UNIX_EPOCH;
        Self {
            whole: Report::of(Run::default(), never, never),
            started: None,
            scenarios: Scenarios::default(),
            portable: Portable::default(),
            numbering: Numbering::default(),
            held: Holdings::default(),
            ignored: HashMap::new(),
        }
    }

    fn blame(&mut self, name: &str, trouble: &Trouble) {
        let fault = format!("the shard `{name}` {trouble}");
        self.whole.run.faults.push(fault);
    }

    fn add(&mut self, name: &str, shard: Shard) {
        let mut report = shard.report;
        self.portable.convert(&mut report);
        for command in &shard.commands {
            self.numbering.note(command);
        }
        if !report.unfinished.is_empty() {
            self.blame(name, &Trouble::Unfinished);
        } else if report.run.records.is_empty() {
            self.blame(name, &Trouble::NothingRan);
        }
        if report.run.hooks.iter().any(|it| it.outcome.is_failure()) {
            self.blame(name, &Trouble::FailedHook);
        }
        for fault in report.run.faults {
            self.blame(name, &Trouble::Fault(fault));
        }

        // A journal without a process has no time.
        if !shard.commands.is_empty() {
            self.started = Some(self.started.unwrap_or(report.started).min(report.started));
        }
        self.whole.finished = self.whole.finished.max(report.finished);
        self.whole.unfinished.extend(report.unfinished);
        self.whole.run.hooks.extend(report.run.hooks);
        self.whole.glossary.extend(report.glossary);
        self.whole.glossary.sort_and_dedup();
        self.whole.sources.extend(report.sources);
        TagLink::merge(&mut self.whole.tag_links, report.tag_links);
        self.scenarios.add(name, report.run.records);
        self.hold(report.absent);
    }

    /// Shards hold the same scenarios, more or less, so their holdings are united and not added up.
    fn hold(&mut self, holdings: Holdings) {
        for (file, lines) in holdings.places {
            let held = self.held.places.entry(file).or_default();
            let mut more = lines;
            more.sort_unstable();
            remove_each(&mut more, held);
            held.extend(more);
            held.sort_unstable();
        }
        // Two binaries of one shard may both have a scenario, so only other shards' entries are repeats.
        let of_other_shards = self.held.ignored.len();
        for ignored in holdings.ignored {
            let key = (ignored.file.clone(), ignored.name.clone());
            let index = *self.ignored.entry(key).or_insert(self.held.ignored.len());
            if index >= of_other_shards {
                self.held.ignored.push(ignored);
            } else if self.held.ignored[index].record.is_none() {
                // Only a shard that selected it says how it is written.
                self.held.ignored[index] = ignored;
            }
        }
    }

    /// What one shard's tags left out, another may have run. So the whole has none left out, only absent ones.
    fn finish(self) -> Report {
        let mut whole = self.whole;
        whole.started = self.started.unwrap_or(whole.finished);
        whole.run.faults.extend(self.numbering.gaps());
        whole.run.records = self.scenarios.into_records();

        let places = whole
            .run
            .records
            .iter()
            .map(|record| &record.scenario.place);
        let mut ran = Holdings::at(places.map(|place| (&*place.file, place.line)));
        whole.absent = self.held;
        whole.absent.subtract(&whole.run);
        for (file, lines) in &mut whole.absent.places {
            let mut ran = ran.places.remove(file).unwrap_or_default();
            ran.sort_unstable();
            remove_each(lines, &ran);
            whole.absent.scenarios += lines.len();
        }
        whole
    }
}

/// Removes one of `lines` for each equal one in `others`. Both are sorted.
fn remove_each(lines: &mut Vec<u32>, others: &[u32]) {
    let mut others = others.iter().peekable();
    lines.retain(|line| {
        while others.next_if(|other| *other < line).is_some() {}
        others.next_if_eq(&line).is_none()
    });
}
