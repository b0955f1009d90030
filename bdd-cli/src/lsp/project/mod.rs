//! What is known of the documents that an editor has open.

mod artifacts;
mod binary;
mod catalogue;
mod layout;
mod notices;
mod process;
mod rewording;
#[cfg(test)]
mod tests;
mod workspace;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bdd_documents::{Format, read};
use bdd_runner::editor::{self, Analysis, Definition, Question};
use bdd_runner::{Environment, Runner};

use self::catalogue::Catalogue;
use self::layout::Layout;
use self::notices::{Notice, Notices};
use self::workspace::Workspace;

/// Checks documents against the steps that would run them. Each document's own path says which project it is in.
pub struct Project {
    environment: Environment,
    /// By their folders.
    workspaces: BTreeMap<PathBuf, Workspace>,
    /// For documents outside any Cargo project, which only the `bdd` command can run.
    command: Runner,
    command_steps: Catalogue,
    notices: Notices,
}

impl Project {
    pub fn new(environment: Environment) -> Result<Self, bdd_runner::Error> {
        Ok(Self {
            command: editor::inspect(environment.clone(), Some(&[]))?,
            command_steps: Catalogue::new(Vec::new(), true),
            environment,
            workspaces: BTreeMap::new(),
            notices: Notices::default(),
        })
    }

    /// Checks `text` as the document at the absolute `path`. A file that is no document gives nothing.
    pub fn analyse(&mut self, path: &Path, text: &str) -> Analysis {
        let name = path.to_string_lossy().into_owned();
        let Some(format) = Format::of(&name) else {
            return Analysis::default();
        };
        let (document, errors) = read::despite_errors(&name, text.to_owned());
        if format.is_prose() && !document.as_ref().is_some_and(layout::has_scenario) {
            return Analysis::default();
        }
        let layout = Layout::of(text);
        let mut analysis = layout.analysis(document.as_ref(), &errors);
        let question = Question {
            path: name,
            text: text.to_owned(),
            parse_values: true,
        };
        if let Some(workspace) = workspace_of(&mut self.workspaces, &self.environment, path) {
            let mut owners = workspace.owners(path, &mut self.notices);
            let is_shared = owners.len() > 1;
            for binary in &mut owners {
                if let Some(findings) = binary.check(&question, &mut self.notices) {
                    let name = is_shared.then(|| binary.name());
                    (binary.catalogue).add(findings, name, &layout, &mut analysis);
                }
            }
        } else {
            let findings = editor::check(&self.command, &question);
            (self.command_steps).add(findings, None, &layout, &mut analysis);
        }
        analysis.diagnostics.sort_by_key(|it| it.span.start);
        analysis
    }

    /// The wordings that the document at `path` may use.
    pub fn definitions(&mut self, path: &Path) -> Vec<Definition> {
        match workspace_of(&mut self.workspaces, &self.environment, path) {
            Some(workspace) => {
                let owners = workspace.owners(path, &mut self.notices);
                catalogue::merged(owners.iter().map(|binary| &binary.catalogue))
            }
            None => catalogue::merged([&self.command_steps]),
        }
    }

    /// Whether tests were built or run since the last call, so that the open documents need a new analysis.
    /// It is cheap enough to ask twice a second.
    pub fn has_changed(&mut self) -> bool {
        let mut has_changed = false;
        for workspace in self.workspaces.values_mut() {
            has_changed |= workspace.refresh();
        }
        has_changed
    }

    /// What the user should be told, such as that there are no definitions yet. Each is given once.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.take().iter().map(Notice::to_string).collect()
    }
}

fn workspace_of<'a>(
    known: &'a mut BTreeMap<PathBuf, Workspace>,
    environment: &Environment,
    document: &Path,
) -> Option<&'a mut Workspace> {
    let mut there = environment.clone();
    there.working_folder = document.parent()?.to_owned();
    there.working_folder = there.workspace()?.to_owned();
    let entry = known.entry(there.working_folder.clone());
    Some(entry.or_insert_with(|| Workspace::new(there)))
}
