//! Cargo's folders: the workspace, the target directory, and where the package's binaries are.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use crate::{Environment, Error};

/// The target directory that a test binary was built into, if it is in one.
pub(super) fn target_of_binary(binary: &Path) -> Option<&Path> {
    // It is `target/[triple/]profile/deps/binary`. An archive of nextest's lacks Cargo's own file.
    let marked = binary
        .ancestors()
        .skip(2)
        .take(5)
        .find(|folder| folder.join(".rustc_info.json").exists());
    let usual = binary.ancestors().nth(3).filter(|_| {
        binary
            .parent()
            .is_some_and(|parent| parent.ends_with("deps"))
    });
    marked.or(usual)
}

impl Environment {
    /// The folder of the workspace around the working folder.
    pub fn workspace(&self) -> Option<&Path> {
        let has_manifest = |folder: &&Path| folder.join("Cargo.toml").is_file();
        let mut packages = self
            .working_folder
            .ancestors()
            .filter(has_manifest)
            .peekable();
        let nearest = *packages.peek()?;
        Some(packages.find(|folder| is_root(folder)).unwrap_or(nearest))
    }

    /// Sets the scratch folder to that of the project around the working folder, if there is one.
    ///
    /// Cargo takes longer to start than a scenario to run, so it is asked only if a configuration file moves it.
    pub fn find_scratch(&mut self) -> Result<(), Error> {
        let Some(workspace) = self.workspace() else {
            return Ok(());
        };
        let target = match self
            .variable("CARGO_TARGET_DIR")
            .or(self.variable("CARGO_BUILD_TARGET_DIR"))
        {
            Some(target) => self.working_folder.join(target),
            None if self.is_target_moved() => self.ask_cargo_for_target()?,
            None => workspace.join("target"),
        };
        self.scratch = Some(target.join("bdd"));
        Ok(())
    }

    fn is_target_moved(&self) -> bool {
        let home = self
            .variable("CARGO_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".cargo")));
        let folders = self
            .working_folder
            .ancestors()
            .map(|folder| folder.join(".cargo"))
            .chain(home);
        let mut files =
            folders.flat_map(|folder| ["config.toml", "config"].map(|name| folder.join(name)));
        files.any(|file| {
            has_line(&file, |line| {
                !line.starts_with('#') && line.contains("target-dir")
            })
        })
    }

    fn ask_cargo_for_target(&self) -> Result<PathBuf, Error> {
        let output = Command::new(self.variable("CARGO").unwrap_or("cargo".as_ref()))
            .args([
                "metadata",
                "--no-deps",
                "--offline",
                "--format-version",
                "1",
            ])
            .output()
            .map_err(|error| Error::Cargo(error.to_string()))?;
        let metadata: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let said = || {
            String::from_utf8_lossy(&output.stderr)
                .trim()
                .trim_start_matches("error: ")
                .to_owned()
        };
        metadata["target_directory"]
            .as_str()
            .map(PathBuf::from)
            .ok_or_else(|| Error::Cargo(said()))
    }
}

#[cfg(feature = "commands")]
impl Environment {
    /// What relative paths start from: the package's folder, or without one, the working folder.
    pub(crate) fn start_folder(&self) -> PathBuf {
        let mut folder = self.working_folder.clone();
        folder.extend(&self.package);
        folder
    }

    /// A test binary is in `deps`, and its package's binaries are beside that.
    pub(crate) fn binaries_folder(&self) -> Option<PathBuf> {
        self.binary
            .parent()
            .filter(|folder| folder.ends_with("deps"))?
            .parent()
            .map(Path::to_owned)
    }

    /// Where nextest says that a binary of the package is.
    pub(crate) fn moved_binary(&self, name: &str) -> Option<PathBuf> {
        let path = |name: &str| self.variable(&format!("NEXTEST_BIN_EXE_{name}"));
        path(name)
            .or_else(|| path(&name.replace('-', "_")))
            .map(PathBuf::from)
    }

    /// The binaries that nextest and recent versions of Cargo say they built for this test.
    pub(crate) fn announced_binaries(&self) -> Vec<(String, PathBuf)> {
        let mut binaries = Vec::new();
        // The later of two with one name counts.
        for prefix in ["CARGO_BIN_EXE_", "NEXTEST_BIN_EXE_"] {
            for (variable, path) in &self.variables {
                if let Some(name) = variable
                    .to_str()
                    .and_then(|variable| variable.strip_prefix(prefix))
                {
                    binaries.push((name.to_owned(), PathBuf::from(path)));
                }
            }
        }
        binaries
    }
}

fn has_line(file: &Path, wanted: fn(&str) -> bool) -> bool {
    fs::read_to_string(file).is_ok_and(|text| text.lines().map(str::trim).any(wanted))
}

/// A package that its surrounding workspace excludes is known by its own lock file.
fn is_root(folder: &Path) -> bool {
    folder.join("Cargo.lock").exists()
        || has_line(&folder.join("Cargo.toml"), |line| {
            line.starts_with("[workspace")
        })
}
