//! The command steps of a run.

mod background;
mod check;
mod commands;
mod conditions;
mod correct;
mod error;
mod json;
mod likeness;
mod perform;
mod phrasebook;
mod port;
mod saved;
mod script;
mod terminal;

use std::env::consts::EXE_SUFFIX;
use std::path::{self, PathBuf};
use std::sync::Arc;

use bdd_documents::matching::phrasebook::Phrasebook;

pub use self::commands::Commands;
pub use self::error::Error;
use self::phrasebook::Sentences;
use self::port::Port;
use crate::folder::{Created, Folder};
use crate::process::Supervisor;
use crate::update::Drafts;
use crate::{Project, Settings, Updated};

/// What the command steps of one run share. The runner offers it to scenarios as the shared state `Arc<CommandSteps>`.
pub struct CommandSteps {
    settings: Settings,
    project: Project,
    supervisor: Arc<Supervisor>,
    created: Arc<Created>,
    drafts: Drafts,
}

impl CommandSteps {
    pub fn new(mut settings: Settings, project: Project) -> Arc<Self> {
        if settings.bbt {
            settings.match_as_humans();
        }
        Arc::new(Self {
            settings,
            project,
            supervisor: Arc::default(),
            created: Arc::default(),
            drafts: Drafts::default(),
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Reads the steps of documents that no definition matches.
    pub fn phrasebook(self: &Arc<Self>) -> Box<dyn Phrasebook> {
        Box::new(Sentences(Arc::clone(self)))
    }

    /// Has `callback` called once, just before the run's first program starts. No program starts until it returns.
    pub fn on_first_program(&self, callback: impl FnOnce() + Send + 'static) {
        self.supervisor.on_first_start(Box::new(callback));
    }

    /// Ends every program and its children, and lets no other start. It takes locks, so call it from a thread and
    /// never from a signal handler.
    pub fn end_programs(&self) {
        self.supervisor.end_all();
    }

    /// Rewrites the blocks that differed under [`Settings::update`]. Call it when the run ends. Any error should fail
    /// the run.
    pub fn update_documents(&self) -> Vec<Result<Updated, Error>> {
        let results = self.drafts.apply().into_iter();
        results
            .map(|result| result.map_err(Error::Update))
            .collect()
    }

    /// Under [`Settings::cleanup`], removes what steps made outside their temporary folders. Call it when the run
    /// ends, since a scenario may use the files of an earlier one.
    pub fn clean_up(&self) -> Vec<Error> {
        if !self.settings.cleanup {
            return Vec::new();
        }
        self.created
            .remove_all()
            .into_iter()
            .map(Error::Folder)
            .collect()
    }

    fn new_folder(&self) -> Result<Folder, Error> {
        Ok(Folder::new(
            &self.settings,
            self.supervisor.clone(),
            self.created.clone(),
        )?)
    }

    /// Where the program of this name is, if it is one of the project's.
    fn find_program(&self, name: &str) -> Result<Option<PathBuf>, Error> {
        let programs = &self.settings.programs;
        if let Some((_, path)) = programs.iter().rfind(|(known, _)| known == name) {
            return Ok(Some(self.settings.start.join(path)));
        }
        let Some(binaries) = &self.project.binaries else {
            return Ok(None);
        };
        let found = binaries.join(format!("{name}{EXE_SUFFIX}"));
        if name.contains(path::is_separator) || !found.is_file() {
            return Ok(None);
        }
        // This file is as old as its last build, and `PATH` could lead to an installed copy.
        Err(Error::NotBuilt {
            name: name.to_owned(),
            found,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

    #[test]
    fn a_binary_that_is_not_listed_is_stale() {
        let folder = TempDir::new().unwrap();
        let path = |name: &str| folder.path().join(format!("{name}{EXE_SUFFIX}"));
        for name in ["fresh", "stale"] {
            fs::write(path(name), "").unwrap();
        }
        let settings = Settings {
            programs: vec![("fresh".to_owned(), path("fresh"))],
            ..Settings::default()
        };
        let project = Project {
            binaries: Some(folder.path().to_owned()),
            ..Project::default()
        };
        let steps = CommandSteps::new(settings, project);
        assert_eq!(steps.find_program("fresh").unwrap(), Some(path("fresh")));
        assert!(matches!(
            steps.find_program("stale"),
            Err(Error::NotBuilt { .. })
        ));
        assert_eq!(steps.find_program("./stale").unwrap(), None);
        assert_eq!(steps.find_program("other").unwrap(), None);
    }

    #[test]
    #[cfg(unix)]
    fn the_callback_comes_before_the_first_program() {
        let steps = CommandSteps::new(Settings::default(), Project::default());
        let mut folder = steps.new_folder().unwrap();
        let file = folder.path().join("called");
        let written = file.clone();
        steps.on_first_program(move || fs::write(written, "yes").unwrap());
        assert!(!file.exists());
        let words = ["cat", "called"].map(str::to_owned);
        let finished = folder.run(&words, b"", &[], Default::default()).unwrap();
        assert_eq!(finished.merged, b"yes");
    }

    #[test]
    fn a_run_cleans_up_only_its_own_files_and_only_if_asked() {
        let folder = TempDir::new().unwrap();
        let run_that_writes = |name, cleanup| {
            let settings = Settings {
                exec_dir: Some(folder.path().to_owned()),
                cleanup,
                ..Settings::default()
            };
            let steps = CommandSteps::new(settings, Project::default());
            steps.new_folder().unwrap().write(name, b"", false).unwrap();
            steps
        };
        for steps in [
            run_that_writes("kept", false),
            run_that_writes("gone", true),
        ] {
            assert!(steps.clean_up().is_empty());
        }
        assert!(folder.path().join("kept").exists());
        assert!(!folder.path().join("gone").exists());
    }
}
