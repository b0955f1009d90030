//! Cargo's folders: the workspace, the target directory, and where the package's binaries are.
//!
//! Cargo builds a test in its build directory, and puts the package's binaries in its target directory. Those are
//! one unless `build.build-dir` is set. In each, a profile has the folder `[triple/]profile`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use crate::{Environment, Error};

/// Cargo puts the profile's folder of the target directory on this search path of a test, and so does nextest.
pub const LIBRARY_PATH: &str = if cfg!(windows) {
    "PATH"
} else if cfg!(target_vendor = "apple") {
    "DYLD_FALLBACK_LIBRARY_PATH"
} else {
    "LD_LIBRARY_PATH"
};

/// Where Cargo put what it built for a test.
pub(super) struct Built {
    pub(super) target: PathBuf,
    /// The profile's folder in the target directory.
    pub(super) binaries: PathBuf,
}

/// Cargo locks a profile's folder while it builds there.
pub fn is_profile_folder(folder: &Path) -> bool {
    [".cargo-lock", ".cargo-build-lock", ".cargo-artifact-lock"]
        .iter()
        .any(|lock| folder.join(lock).exists())
}

impl Environment {
    /// The folders of this test binary, if it is still where Cargo built it.
    pub(super) fn built(&self) -> Option<Built> {
        let folder = self.binary.parent()?;
        // The old layout has `profile/deps/test`, and the new one `profile/build/package/hash/out/test`.
        let profile = match folder.ends_with("deps") {
            true => folder.parent()?,
            false => folder
                .ancestors()
                .take(5)
                .find(|folder| is_profile_folder(folder))?,
        };
        // The folder of a triple lacks this file, and has the host's profile beside it.
        let parent = profile.parent()?;
        let host = parent.with_file_name(profile.file_name()?);
        let has_triple = !parent.join(".rustc_info.json").exists()
            && (parent.with_file_name(".rustc_info.json").exists() || is_profile_folder(&host));

        // A test that something else starts, or a copy of one, may have inherited the path of another project.
        let path = self
            .variable(LIBRARY_PATH)
            .filter(|_| self.is_started_by_cargo() && is_profile_folder(profile));
        let mut announced = env::split_paths(path.unwrap_or_default());
        let binaries = announced
            .find(|folder| folder.file_name() == profile.file_name() && is_profile_folder(folder))
            .unwrap_or_else(|| profile.to_owned());
        let target = binaries
            .ancestors()
            .nth(if has_triple { 2 } else { 1 })?
            .to_owned();
        Some(Built { target, binaries })
    }

    /// The folder of the workspace around the working folder.
    pub fn workspace(&self) -> Option<&Path> {
        workspace_around(&self.working_folder)
    }

    /// Sets the scratch folder to that of the project around the working folder, if there is one.
    pub fn find_scratch(&mut self) -> Result<(), Error> {
        self.scratch = self.scratch_folders()?.into_iter().next();
        Ok(())
    }

    /// The scratch folder of the project around the working folder, if there is one. If the project has a separate
    /// build directory, the one there follows: a test that was started without Cargo knows no other.
    ///
    /// Cargo takes longer to start than a scenario to run, so it is asked only if a directory may have been moved.
    pub fn scratch_folders(&self) -> Result<Vec<PathBuf>, Error> {
        let Some(workspace) = self.workspace() else {
            return Ok(Vec::new());
        };
        if self.may_have_moved_directories() {
            return self.ask_cargo_for_scratch(None);
        }
        let target = match self
            .variable("CARGO_TARGET_DIR")
            .or(self.variable("CARGO_BUILD_TARGET_DIR"))
        {
            Some(target) => self.working_folder.join(target),
            None => workspace.join("target"),
        };
        Ok(vec![target.join("bdd")])
    }

    fn may_have_moved_directories(&self) -> bool {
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
        let may_move = |line: &str| {
            !line.starts_with('#')
                && ["target-dir", "build-dir", "include"]
                    .iter()
                    .any(|key| line.contains(key))
        };
        self.variable("CARGO_BUILD_BUILD_DIR").is_some()
            || files.any(|file| has_line(&file, may_move))
    }

    /// As [`scratch_folders`](Self::scratch_folders), from Cargo itself, and perhaps for another project.
    pub fn ask_cargo_for_scratch(&self, manifest: Option<&str>) -> Result<Vec<PathBuf>, Error> {
        let directories = cargo_directories(&self.cargo_metadata(manifest)?);
        Ok(directories.iter().map(|it| it.join("bdd")).collect())
    }

    /// What Cargo says of the workspace around the working folder, or of that of `manifest`. It builds nothing.
    pub fn cargo_metadata(&self, manifest: Option<&str>) -> Result<Value, Error> {
        let output = Command::new(self.variable("CARGO").unwrap_or("cargo".as_ref()))
            .current_dir(&self.working_folder)
            .args([
                "metadata",
                "--no-deps",
                "--offline",
                "--format-version",
                "1",
            ])
            .args(
                manifest
                    .iter()
                    .flat_map(|manifest| ["--manifest-path", manifest]),
            )
            .output()
            .map_err(|error| Error::Cargo(error.to_string()))?;
        let metadata: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        if cargo_directories(&metadata).is_empty() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(Error::Cargo(
                said.trim().trim_start_matches("error: ").to_owned(),
            ));
        }
        Ok(metadata)
    }

    /// Finds the workspace from a source `file` of the package, whose path rustc was given from there.
    #[cfg(feature = "documents")]
    pub(crate) fn locate_package(&mut self, file: &str) {
        let Some(package) = &self.package else { return };
        let is_root =
            |root: &&Path| root.join(file).starts_with(package) && root.join(file).is_file();
        self.root = package
            .ancestors()
            .find(is_root)
            .unwrap_or(package)
            .to_owned();
    }

    /// Finds the workspace from the manifests, for tests that name no source file.
    #[cfg(feature = "documents")]
    pub(crate) fn rooted_at_workspace(mut self) -> Self {
        let start = self.start_folder();
        let workspace = workspace_around(&start).filter(|_| start.join("Cargo.toml").is_file());
        self.root = workspace.unwrap_or(&start).to_owned();
        self
    }

    /// What relative paths start from: the package's folder, or without one, the working folder.
    #[cfg(feature = "documents")]
    pub(crate) fn start_folder(&self) -> PathBuf {
        let mut folder = self.working_folder.clone();
        folder.extend(&self.package);
        folder
    }
}

#[cfg(feature = "commands")]
impl Environment {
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

/// The target directory in Cargo's metadata, and then the build directory if that is another.
pub fn cargo_directories(metadata: &Value) -> Vec<PathBuf> {
    let keys = ["target_directory", "build_directory"].iter();
    let mut directories: Vec<_> = keys
        .filter_map(|key| Some(metadata[key].as_str()?.into()))
        .collect();
    directories.dedup();
    directories
}

fn workspace_around(folder: &Path) -> Option<&Path> {
    let has_manifest = |folder: &&Path| folder.join("Cargo.toml").is_file();
    let mut packages = folder.ancestors().filter(has_manifest).peekable();
    let nearest = *packages.peek()?;
    Some(packages.find(|folder| is_root(folder)).unwrap_or(nearest))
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The target directory and the binaries' folder of a test, among `files` that Cargo has made.
    fn built(files: &[&str], binary: &str, library_path: &[&str]) -> Option<[PathBuf; 2]> {
        let root = tempfile::tempdir().unwrap();
        for file in files.iter().map(|file| root.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let mut environment = Environment::read();
        environment.binary = root.path().join(binary);
        environment.ancestry.cargo = Some("1-1".to_owned());
        let path =
            env::join_paths(library_path.iter().map(|folder| root.path().join(folder))).unwrap();
        environment.variables = vec![(LIBRARY_PATH.into(), path)];
        let Built { target, binaries } = environment.built()?;
        Some([target, binaries].map(|folder| folder.strip_prefix(root.path()).unwrap().to_owned()))
    }

    #[test]
    fn every_layout_leads_to_the_target_directory() {
        for (profile, test) in [
            ("debug", "deps/t"),
            ("debug", "build/p/0f/out/t"),
            ("triple/debug", "deps/t"),
            ("triple/debug", "build/p/0f/out/t"),
        ] {
            for build in ["target", "elsewhere"] {
                let binaries = format!("target/{profile}");
                let files = [
                    &*format!("{build}/.rustc_info.json"),
                    &format!("{build}/{profile}/.cargo-lock"),
                    &format!("{binaries}/.cargo-lock"),
                ];
                let found = built(
                    &files,
                    &format!("{build}/{profile}/{test}"),
                    &["native/debug", &binaries],
                );
                assert_eq!(
                    found,
                    Some(["target".into(), binaries.into()]),
                    "{build} {profile} {test}"
                );
            }
        }
    }

    #[test]
    fn a_binary_that_was_moved_has_none() {
        assert_eq!(built(&["bin/t"], "bin/t", &[]), None);
    }
}
