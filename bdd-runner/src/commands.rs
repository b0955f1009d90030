//! What the command steps need of a run, at its start and at its end.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use bdd_commands::{CommandSteps, Project, Settings};
use bdd_runtime::Pipeline;
use bdd_runtime::console::{counted, plain};

use crate::{Environment, Runner, Signals};

/// The command steps of a run.
pub struct Commands {
    pub(crate) steps: Arc<CommandSteps>,
    pub(crate) signals: Signals,
    /// Held by the thread that is ending the process after a signal.
    pub(crate) exiting: Mutex<()>,
}

/// Fills in the settings that come from Cargo, before any `#[configure]` function.
pub(crate) fn set_defaults(
    settings: &mut Settings,
    environment: &Environment,
    binaries: Option<&[(&str, &str)]>,
) {
    settings.start = environment.start_folder();
    settings.programs = match binaries {
        // An archive of nextest's moves them from where they were at compile time.
        Some(binaries) => binaries
            .iter()
            .map(|&(name, path)| {
                let moved = environment.moved_binary(name);
                (
                    name.to_owned(),
                    moved.unwrap_or_else(|| PathBuf::from(path)),
                )
            })
            .collect(),
        None => environment.announced_binaries(),
    };
}

impl Commands {
    pub(crate) fn new(settings: Settings, environment: &Environment, pipeline: &Pipeline) -> Self {
        let project = Project {
            documents: environment.root.clone(),
            binaries: environment.binaries.clone(),
        };
        let steps = CommandSteps::new(settings, project);
        pipeline.share(steps.clone());
        Self {
            steps,
            signals: Signals::default(),
            exiting: Mutex::default(),
        }
    }

    pub fn settings(&self) -> &Settings {
        self.steps.settings()
    }

    /// Rewrites documents for `--update`, and removes files for `--cleanup`.
    pub(crate) fn finish(&self, runner: &Runner) {
        for result in self.steps.update_documents() {
            match result {
                Ok(updated) => {
                    let line = format!(
                        "updated {} in {}",
                        counted(updated.blocks, "block"),
                        updated.file.display()
                    );
                    let _ = io::stderr().write_all(plain(&line).as_bytes());
                }
                Err(error) => runner.fail(error),
            }
        }
        for error in self.steps.clean_up() {
            runner.fail(error);
        }
    }
}
