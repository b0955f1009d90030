//! One build of a test that may run documents. It is started when a document first needs it.

use std::path::{Path, PathBuf};

use bdd_runner::editor::{Findings, Question};
use bdd_runner::suite::Roots;

use super::artifacts::Artifact;
use super::catalogue::Catalogue;
use super::notices::{Notice, Notices};
use super::process::{Fault, Process};

pub struct Binary {
    pub artifact: Artifact,
    /// It is empty until the binary has been started.
    pub catalogue: Catalogue,
    /// What the places of its definitions start from.
    workspace: PathBuf,
    /// Those in its `bdd::main!`, once it has said that it has one.
    paths: Option<Vec<String>>,
    state: State,
    parse_values: bool,
}

enum State {
    NotStarted,
    Running(Process),
    /// It has said that it has no `bdd::main!`, and no document has needed it since.
    Idle,
    Failed(Fault),
}

/// How well it is known that a binary runs a document.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ownership {
    /// An earlier build of it did, and this one has not yet.
    Earlier,
    Certain,
}

impl Binary {
    pub fn new(artifact: Artifact, workspace: &Path) -> Self {
        Self {
            artifact,
            catalogue: Catalogue::default(),
            workspace: workspace.to_owned(),
            paths: None,
            state: State::NotStarted,
            parse_values: true,
        }
    }

    pub fn name(&self) -> &str {
        &self.artifact.name
    }

    pub fn ownership(&mut self, document: &Path) -> Option<Ownership> {
        if self.artifact.may_have_main && matches!(self.state, State::NotStarted) {
            self.start();
            if self.paths.is_none() && matches!(self.state, State::Running(_)) {
                self.state = State::Idle;
            }
        }
        let reads = |paths: &[String]| {
            let roots = Roots {
                base: self.artifact.package.clone(),
                paths: paths.to_vec(),
                ..Roots::default()
            };
            roots.would_read(document)
        };
        match &self.paths {
            Some(paths) => reads(paths).then_some(Ownership::Certain),
            None if reads(&self.artifact.claimed) => Some(Ownership::Certain),
            None => reads(&self.artifact.claimed_earlier).then_some(Ownership::Earlier),
        }
    }

    /// Starts it, unless it is running or has failed.
    pub fn start(&mut self) {
        if !matches!(self.state, State::NotStarted | State::Idle) {
            return;
        }
        self.state = match Process::start(&self.artifact.file, &self.artifact.package) {
            Ok((process, mut greeting)) => {
                let definitions = greeting.definitions.iter_mut();
                // Cargo gives rustc the paths of a workspace's files from its folder, and all others whole.
                for location in definitions.filter_map(|it| it.location.as_mut()) {
                    location.file = self.workspace.join(&location.file);
                }
                self.catalogue = Catalogue::new(greeting.definitions, greeting.has_command_steps);
                self.paths = greeting.paths;
                State::Running(process)
            }
            Err(fault) => State::Failed(fault),
        };
    }

    /// Why it gives no answers. Most tests have nothing to do with documents, which is no news.
    pub fn complaint(&self) -> Option<Notice> {
        match &self.state {
            State::Failed(fault) if *fault != Fault::NoEditorSupport => {
                Some(Notice::Unusable(self.name().to_owned(), fault.clone()))
            }
            _ => None,
        }
    }

    pub fn check(&mut self, question: &Question, notices: &mut Notices) -> Option<Findings> {
        let State::Running(process) = &self.state else {
            return None;
        };
        let fault = match process.ask(&Question {
            parse_values: self.parse_values,
            ..question.clone()
        }) {
            Ok(findings) => return Some(findings),
            Err(fault) => fault,
        };
        if !self.parse_values {
            self.state = State::Failed(fault);
            notices.extend(self.complaint());
            return None;
        }
        // A `FromStr` is the only code of the user's that a question runs.
        self.parse_values = false;
        self.state = State::Idle;
        self.start();
        let findings = self.check(question, notices)?;
        notices.add(Notice::NoValues(self.name().to_owned(), fault));
        Some(findings)
    }
}
