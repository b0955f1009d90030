//! The model of a run that all formats share.

use std::sync::Arc;
use std::time::SystemTime;

use bdd_runtime::Run;
use bdd_runtime::console::counted;

use crate::{Glossary, Holdings, Ignored, Source, TagLink};

/// A run, of one process or of several.
#[derive(Clone, Debug)]
pub struct Report {
    pub run: Run,
    pub(crate) glossary: Glossary,
    pub(crate) tag_links: Vec<TagLink>,
    pub started: SystemTime,
    pub finished: SystemTime,
    /// The commands of the processes that began, and have not ended.
    pub unfinished: Vec<String>,
    /// The scenarios that its binaries hold, and that neither ran nor were left out by tags.
    pub absent: Holdings,
    /// The documents that it read. Two packages may have the same path.
    pub(crate) sources: Vec<Arc<Source>>,
}

impl Report {
    /// The report of a run that has ended, and of which nothing more is known.
    pub(crate) fn of(run: Run, started: SystemTime, finished: SystemTime) -> Self {
        Self {
            run,
            glossary: Glossary::default(),
            tag_links: Vec::new(),
            started,
            finished,
            unfinished: Vec::new(),
            absent: Holdings::default(),
            sources: Vec::new(),
        }
    }

    /// Whether the run came to its end and nothing in it failed.
    pub fn passed(&self) -> bool {
        self.unfinished.is_empty() && self.run.passed()
    }

    /// What fails the run apart from its scenarios, a sentence each. Every format must show these.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = self.unfinished_faults();
        for hook in &self.run.hooks {
            if hook.outcome.is_failure() {
                faults.push(format!(
                    "{hook}: {}",
                    hook.problem.as_ref().map_or("", |problem| &problem.message)
                ));
            }
        }
        faults.extend_from_slice(&self.run.faults);
        faults
    }

    /// What did not run, a sentence each.
    pub fn absences(&self) -> Vec<String> {
        self.absences_naming(|_| true)
    }

    /// The same for a format that shows some of the ignored scenarios elsewhere.
    pub(crate) fn absences_naming(&self, is_named: fn(&&Ignored) -> bool) -> Vec<String> {
        let Holdings {
            scenarios, ignored, ..
        } = &self.absent;
        let mut sentences = Vec::new();
        if *scenarios > ignored.len() {
            sentences.push(format!(
                "{} did not run",
                counted(scenarios - ignored.len(), "other scenario")
            ));
        }
        for scenario in ignored.iter().filter(is_named) {
            sentences.push(match scenario.reason.as_str() {
                "" => format!("Ignored: {}", scenario.name),
                reason => format!("Ignored: {} ({reason})", scenario.name),
            });
        }
        sentences
    }

    pub(crate) fn unfinished_faults(&self) -> Vec<String> {
        let fault = |command| format!("the run is unfinished: `{command}` has not ended");
        self.unfinished.iter().map(fault).collect()
    }
}
