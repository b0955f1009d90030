//! Finds the Cargo project around the working folder, and its target directory.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use crate::Error;

/// The folder of the workspace around the working folder.
pub fn workspace() -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    let mut packages = here
        .ancestors()
        .filter(|folder| folder.join("Cargo.toml").is_file())
        .peekable();
    let nearest = *packages.peek()?;
    Some(
        packages
            .find(|folder| is_root(folder))
            .unwrap_or(nearest)
            .to_owned(),
    )
}

/// Where the journals and the usual report go. Outside a project there is no such place.
///
/// Cargo takes longer to start than a scenario to run, so it is asked only if a configuration file moves the directory.
pub fn scratch_folder() -> Result<Option<PathBuf>, Error> {
    let (Some(workspace), Ok(here)) = (workspace(), env::current_dir()) else {
        return Ok(None);
    };
    let target = match ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"]
        .into_iter()
        .find_map(folder_in)
    {
        Some(target) => here.join(target),
        None if is_moved(&here) => ask()?,
        None => workspace.join("target"),
    };
    Ok(Some(target.join("bdd")))
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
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

fn is_moved(here: &Path) -> bool {
    let home = folder_in("CARGO_HOME").or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders = here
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

fn ask() -> Result<PathBuf, Error> {
    let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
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
