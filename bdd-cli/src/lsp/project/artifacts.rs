//! Finds the last build of each test among Cargo's files. Cargo itself would say only after a build.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bdd_runner::editor::claim::{self, Claim};
use bdd_runner::is_test_binary;
use serde_json::Value;

/// An executable or a claim, as it is at one moment.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct File {
    pub path: PathBuf,
    modified: SystemTime,
    length: u64,
}

impl File {
    pub fn at(path: PathBuf) -> Option<Self> {
        let metadata = fs::metadata(&path).ok()?;
        Some(Self {
            modified: metadata.modified().ok()?,
            length: metadata.len(),
            path,
        })
    }

    /// The name of the executable that it is or belongs to: a crate's name, a dash and a hash.
    fn binary_name(&self) -> &str {
        let name = self.path.file_name().and_then(|name| name.to_str());
        name.and_then(|name| name.split('.').next()).unwrap_or("")
    }

    fn is_claim(&self) -> bool {
        self.path
            .extension()
            .is_some_and(|it| it == claim::EXTENSION)
    }
}

/// The build of a test that was last built or run.
#[derive(Clone, Debug, PartialEq)]
pub struct Artifact {
    /// The name of its Cargo target.
    pub name: String,
    pub package: PathBuf,
    pub file: PathBuf,
    /// Tells it from the next build in the same file.
    pub build: (SystemTime, u64),
    pub may_have_main: bool,
    /// The documents that it has run, as paths from the package.
    pub claimed: Vec<String>,
    /// Those that earlier builds have run.
    pub claimed_earlier: Vec<String>,
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn folders_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = entries(folder).map(|entry| entry.path());
    paths.filter(|path| path.is_dir())
}

/// The executables and claims in Cargo's target and build directories, in order.
pub fn list(directories: &[PathBuf]) -> Vec<File> {
    // A profile has the folder `[triple/]profile`.
    let outer = directories.iter().flat_map(|it| folders_in(it));
    let mut profiles = Vec::new();
    for folder in outer {
        if bdd_runner::is_profile_folder(&folder) {
            profiles.push(folder);
        } else if folder.join("CACHEDIR.TAG").exists() {
            profiles.extend(folders_in(&folder).filter(|it| bdd_runner::is_profile_folder(it)));
        }
    }
    let mut files = Vec::new();
    for profile in profiles {
        let mut folders = vec![profile.join("deps")];
        // The old layout has `profile/deps/test`, and the new one `profile/build/package/hash/out/test`.
        if !folders[0].exists() {
            let units = folders_in(&profile.join("build")).flat_map(|it| folders_in(&it));
            folders.extend(units.map(|unit| unit.join("out")));
        }
        for entry in folders.iter().flat_map(|folder| entries(folder)) {
            let name = entry.file_name();
            let name = name.to_string_lossy();
            let is_binary = is_test_binary(name.strip_suffix(".exe").unwrap_or(&name));
            if is_binary || name.ends_with(claim::EXTENSION) {
                files.extend(File::at(entry.path()));
            }
        }
    }
    files.sort();
    files
}

/// The tests in Cargo's `metadata` that may run documents, and have been built.
pub fn choose(metadata: &Value, files: &[File]) -> Vec<Artifact> {
    let workspace = Path::new(metadata["workspace_root"].as_str().unwrap_or_default());
    let mut artifacts = Vec::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let manifest = Path::new(package["manifest_path"].as_str().unwrap_or_default());
        for target in package["targets"].as_array().into_iter().flatten() {
            let target = Target {
                name: target["name"].as_str().unwrap_or_default(),
                source: Path::new(target["src_path"].as_str().unwrap_or_default()),
                is_test: target["kind"][0] == "test",
                package: manifest.parent().unwrap_or(workspace),
                workspace,
            };
            artifacts.extend(target.artifact(files));
        }
    }
    artifacts
}

struct Target<'a> {
    name: &'a str,
    source: &'a Path,
    /// Whether all of its executables are tests. A `bin` also has its program.
    is_test: bool,
    package: &'a Path,
    workspace: &'a Path,
}

/// An executable of a target.
struct Build<'a> {
    file: &'a File,
    /// Each path that it has run, and when it last did.
    claims: Vec<(String, SystemTime)>,
    may_have_main: bool,
}

impl Target<'_> {
    fn artifact(&self, files: &[File]) -> Option<Artifact> {
        let crate_name = self.name.replace('-', "_");
        let is_named = |file: &&File| {
            let name = file.binary_name().rsplit_once('-');
            name.is_some_and(|(name, _)| name == crate_name)
        };
        let (claims, binaries): (Vec<_>, Vec<_>) =
            files.iter().filter(is_named).partition(|it| it.is_claim());
        let builds = binaries.iter().filter_map(|file| self.build(file, &claims));
        let builds: Vec<_> = builds.collect();
        // Cargo runs an old build again when its features or profile come back.
        let last = builds.iter().max_by_key(|build| {
            let runs = build.claims.iter().map(|&(_, time)| time);
            runs.chain([build.file.modified]).max()
        })?;
        let fresh = (last.claims.iter()).filter(|(_, time)| *time >= last.file.modified);
        let all = builds.iter().flat_map(|build| &build.claims);
        let artifact = Artifact {
            name: self.name.to_owned(),
            package: self.package.to_owned(),
            file: last.file.path.clone(),
            build: (last.file.modified, last.file.length),
            may_have_main: last.may_have_main,
            claimed: fresh.map(|(path, _)| path.clone()).collect(),
            claimed_earlier: all.map(|(path, _)| path.clone()).collect(),
        };
        (artifact.may_have_main || !artifact.claimed_earlier.is_empty()).then_some(artifact)
    }

    /// `None` if `file` is of another target with the same name, perhaps in a workspace that shares the directory.
    fn build<'a>(&self, file: &'a File, claims: &[&File]) -> Option<Build<'a>> {
        // Beside each executable, rustc lists the files and the variables that it read.
        let inputs = fs::read_to_string(file.path.with_extension("d")).ok()?;
        let (_, sources) = inputs.lines().next()?.split_once(".d: ")?;
        let sources = sources.replace("\\ ", "\0");
        let root = sources.split(' ').next()?.replace('\0', " ");
        let package = inputs
            .lines()
            .find_map(|line| line.strip_prefix("# env-dep:CARGO_MANIFEST_DIR="));
        let is_elsewhere =
            |package: &str| !is_same(Path::new(&package.replace("\\\\", "\\")), self.package);
        if self.workspace.join(root) != self.source || package.is_some_and(is_elsewhere) {
            return None;
        }
        let is_its_own = |claim: &&&File| {
            claim.binary_name() == file.binary_name() && claim.path.parent() == file.path.parent()
        };
        let read = claims.iter().filter(is_its_own);
        let read = read.filter_map(|file| Some((Claim::read(&file.path)?, file.modified)));
        let (own, foreign): (Vec<_>, Vec<_>) =
            read.partition(|(it, _)| is_same(&it.package, self.package));
        let is_ours = !own.is_empty() || (self.is_test && foreign.is_empty());
        is_ours.then(|| Build {
            file,
            claims: own.into_iter().map(|(it, time)| (it.path, time)).collect(),
            // `bdd::main!` reads that variable, so most other tests need not even be opened.
            may_have_main: package.is_some(),
        })
    }
}

/// An editor and a shell may reach one folder by different links.
fn is_same(a: &Path, b: &Path) -> bool {
    a == b || matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}
