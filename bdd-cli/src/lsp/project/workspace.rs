//! The test binaries of one Cargo workspace, and which of them runs which document.

use std::collections::HashMap;
use std::mem;
use std::path::{Path, PathBuf};

use bdd_runner::{Environment, cargo_directories};
use serde_json::Value;

use super::artifacts::{self, File};
use super::binary::Binary;
use super::notices::{Notice, Notices};

pub struct Workspace {
    /// Its working folder is the workspace's.
    environment: Environment,
    /// Cargo's last good answer. A manifest that is half typed changes nothing that has been built.
    metadata: Value,
    /// Why Cargo gave none the last time.
    error: Option<String>,
    /// What the rest was made from: the manifests, the executables and their claims.
    files: Vec<File>,
    binaries: Vec<Binary>,
    /// For each document that has been asked about, the indices of the binaries that run it.
    owners: HashMap<PathBuf, Vec<usize>>,
}

impl Workspace {
    pub fn new(environment: Environment) -> Self {
        let mut workspace = Self {
            environment,
            metadata: Value::Null,
            error: None,
            files: Vec::new(),
            binaries: Vec::new(),
            owners: HashMap::new(),
        };
        workspace.refresh();
        workspace
    }

    /// Looks for new builds, and returns whether there are any.
    pub fn refresh(&mut self) -> bool {
        if self.list_files() == self.files {
            return false;
        }
        self.error = (self.environment.cargo_metadata(None))
            .map(|metadata| self.metadata = metadata)
            .err()
            .map(|error| error.to_string());
        self.files = self.list_files();
        let artifacts = artifacts::choose(&self.metadata, &self.files);
        if artifacts
            .iter()
            .eq(self.binaries.iter().map(|it| &it.artifact))
        {
            return false;
        }

        let root = Path::new(self.metadata["workspace_root"].as_str().unwrap_or_default());
        let mut earlier = mem::take(&mut self.binaries);
        for artifact in artifacts {
            let is_same_build = |binary: &Binary| {
                binary.artifact.file == artifact.file && binary.artifact.build == artifact.build
            };
            self.binaries
                .push(match earlier.iter().position(is_same_build) {
                    Some(index) => {
                        let mut binary = earlier.swap_remove(index);
                        binary.artifact = artifact;
                        binary
                    }
                    None => Binary::new(artifact, root),
                });
        }
        self.owners.clear();
        true
    }

    fn list_files(&self) -> Vec<File> {
        let root = &self.environment.working_folder;
        let packages = self.metadata["packages"].as_array().into_iter().flatten();
        let manifests = packages.filter_map(|package| package["manifest_path"].as_str());
        let settings = manifests.chain(["Cargo.toml", ".cargo/config.toml"]);
        let mut files = artifacts::list(&cargo_directories(&self.metadata));
        files.extend(settings.filter_map(|path| File::at(root.join(path))));
        files
    }

    /// The binaries that run `document`, each of them started. If one cannot be, or there is none, the user is told.
    pub fn owners(&mut self, document: &Path, notices: &mut Notices) -> Vec<&mut Binary> {
        if !self.owners.contains_key(document) {
            let indices = self.find_owners(document, notices);
            self.owners.insert(document.to_owned(), indices);
        }
        let indices = &self.owners[document];
        let binaries = self.binaries.iter_mut().enumerate();
        binaries
            .filter_map(|(index, binary)| indices.contains(&index).then_some(binary))
            .collect()
    }

    fn find_owners(&mut self, document: &Path, notices: &mut Notices) -> Vec<usize> {
        let binaries = self.binaries.iter_mut();
        let ownerships: Vec<_> = binaries.map(|it| it.ownership(document)).collect();
        // A document may have moved to another test, and then the earlier one never says so.
        let best = ownerships.iter().flatten().max();
        let is_best = |&index: &usize| best.is_some() && ownerships[index].as_ref() == best;
        let indices: Vec<_> = (0..ownerships.len()).filter(is_best).collect();
        for &index in &indices {
            self.binaries[index].start();
            notices.extend(self.binaries[index].complaint());
        }
        if indices.is_empty() {
            // One that could not be asked may be the owner.
            let mut reasons: Vec<_> = self.binaries.iter().filter_map(Binary::complaint).collect();
            reasons.extend(self.error.clone().map(Notice::Cargo));
            if reasons.is_empty() {
                reasons.push(Notice::NoDefinitions(
                    self.environment.working_folder.clone(),
                ));
            }
            notices.extend(reasons);
        }
        indices
    }
}
