//! The scenarios that have begun and not ended, as far as a journal has been read.

use super::line::{Began, Scenario};

/// The list is short: one scenario for each thread, and those of processes that died.
#[derive(Default)]
pub(super) struct Running(Vec<Began>);

impl Running {
    pub(super) fn begin(&mut self, began: Began) {
        self.0.push(began);
    }

    /// The latest of its name ends, since an earlier one may be an attempt whose process died.
    pub(super) fn end(&mut self, scenario: &Scenario) {
        let is_it = |began: &Began| began.name == scenario.name && began.place == scenario.place;
        if let Some(index) = self.0.iter().rposition(is_it) {
            self.0.remove(index);
        }
    }

    /// A process that reaches its end names what was running itself.
    pub(super) fn forget(&mut self, process: &str) {
        self.0.retain(|began| began.process != process);
    }

    pub(super) fn faults_of(&self, process: &str) -> impl Iterator<Item = String> {
        let own = self.0.iter().filter(move |began| began.process == process);
        own.map(|began| {
            let (title, name, place) = (&began.title, &began.name, &began.place);
            format!("\"{title}\" (`{name}`, {place}) was running, and has no result")
        })
    }
}
