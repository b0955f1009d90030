//! Which run a process is part of.

use std::path::PathBuf;
use std::process::{self, Command};
use std::time::SystemTime;

use bdd_reports::{Process, RunId};

use super::starter;
use crate::Environment;

// What `bdd cargo` tells the processes below it.
const OWNER: &str = "BDD_OWNER";
const OWNER_RUN: &str = "BDD_OWNER_RUN";
const OWNER_SCRATCH: &str = "BDD_OWNER_SCRATCH";

/// A test binary sets this to its own path, so that a copy of it that a test starts knows what it is.
pub(crate) const PARENT_BINARY: &str = "BDD_PARENT_BINARY";

impl Environment {
    /// Forgets the variables that were meant for a test above this process, and takes the scratch folder of an owner.
    pub(super) fn find_run(&mut self) {
        let is_of_owner = |id: &str| {
            self.ancestry
                .ids
                .iter()
                .any(|ancestor| id.starts_with(&format!("{ancestor}-")))
        };
        if self.ancestry.is_below_test {
            if !self.text(OWNER).is_some_and(is_of_owner) {
                self.forget(OWNER);
            }
            if !self.ancestry.is_of_nextest && self.variable(PARENT_BINARY).is_some() {
                self.forget("NEXTEST_RUN_ID");
            }
        }
    }

    pub(super) fn scratch_of_owner(&self) -> Option<PathBuf> {
        self.variable(OWNER)
            .and(self.variable(OWNER_SCRATCH))
            .map(PathBuf::from)
    }

    /// Whether a test of this very binary has started it again, as tests of exit codes do.
    pub(crate) fn is_respawned(&self) -> bool {
        self.variable(PARENT_BINARY) == Some(self.binary.as_os_str())
    }

    pub(super) fn is_started_by_cargo(&self) -> bool {
        self.ancestry.cargo.is_some() || self.ancestry.is_of_nextest
    }

    /// Describes this process to the reports.
    pub fn process(&self) -> Process {
        let program = self.binary.file_name().unwrap_or_default();
        let mut command = vec![program.to_string_lossy()];
        command.extend(self.arguments.iter().map(|word| word.to_string_lossy()));
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let attempt = self.parse("NEXTEST_ATTEMPT").ok().flatten().unwrap_or(1);
        Process {
            run: self.run_id(),
            id: format!("{}-{}", process::id(), now.as_nanos()),
            command: command.join(" "),
            binary: self.binary.clone(),
            nextest_attempt: self.is_under_nextest().then_some(attempt),
            owner: self.text(OWNER).map(str::to_owned),
            scratch: self.scratch.clone(),
            cargo_is_alive: starter::cargo_is_alive,
        }
    }

    /// Cargo gives no run id, so its process stands in for one.
    fn run_id(&self) -> RunId {
        let of_owner = self.variable(OWNER).and(self.variable(OWNER_RUN));
        if let Some(id) = of_owner
            .or(self.variable("BDD_RUN_ID"))
            .or(self.variable("NEXTEST_RUN_ID"))
        {
            return RunId::Given(id.to_string_lossy().into_owned());
        }
        let cargo = self.variable("CARGO").and(self.ancestry.cargo.clone());
        cargo.map_or(RunId::Alone, RunId::Cargo)
    }

    /// Describes this process as the owner of a run, of which every test below `command` is to be a part.
    pub fn own_run(&self, command: &mut Command) -> Process {
        let mut process = self.process();
        let run = self.text("BDD_RUN_ID").unwrap_or(&process.id).to_owned();
        command.env(OWNER, &process.id).env(OWNER_RUN, &run);
        command.env(OWNER_SCRATCH, self.scratch.clone().unwrap_or_default());
        process.run = RunId::Given(run);
        process.owner = None;
        process
    }
}
