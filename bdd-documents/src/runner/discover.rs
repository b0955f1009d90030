//! Finds the files of documents, without reading any.

use std::path::{Component, MAIN_SEPARATOR_STR, Path, PathBuf};
use std::{fs, io};

use bdd_runtime::lean::{Keys, Listed, replaced, sort};

use super::Refusal;
use crate::Format;

/// Where scenarios are.
#[derive(Debug, Default)]
pub struct Roots {
    /// What relative paths start from.
    pub base: PathBuf,
    /// Files and folders.
    pub paths: Vec<String>,
    /// The crate whose scenarios in code also run.
    pub code: Option<&'static str>,
    /// Whether some of the files in `paths` may hold no scenario, as when a shell has expanded `*.md`.
    pub lenient: bool,
    /// The one test that is wanted, if a listing has already checked the rest. Nothing else need be looked at.
    pub only: Option<String>,
}

pub(super) struct File {
    /// From the base, with `/` between its parts.
    pub(super) path: String,
    /// Absolute, and through any link.
    pub(super) real: PathBuf,
}

impl Roots {
    /// In the order of the roots, and by name within each. A file that is reached twice counts once.
    pub(super) fn files(&self, refusals: &mut Vec<Refusal>) -> Vec<File> {
        let mut walk = Walk {
            base: &self.base,
            seen: Keys::default(),
            files: Vec::new(),
            refusals,
        };
        for path in self.needed() {
            walk.enter(tidy(path), None);
        }
        walk.files
    }

    /// The files and folders to look in. A test's name starts with the path of its document, if it has one.
    pub(super) fn needed(&self) -> Vec<&str> {
        let name = self.only.as_deref().unwrap_or_default();
        match name
            .match_indices("::")
            .map(|(end, _)| &name[..end])
            .find(|path| Format::of(path).is_some())
        {
            Some(path) if self.cover(path) && self.base.join(path).is_file() => vec![path],
            None if self.only.is_some() => Vec::new(),
            _ => self.paths.iter().map(String::as_str).listed(),
        }
    }

    /// Whether `path` is one of the roots or lies in one.
    pub(super) fn cover(&self, path: &str) -> bool {
        self.paths.iter().any(|root| is_within(path, root))
    }
}

pub(super) fn is_within(path: &str, folder: &str) -> bool {
    Path::new(&tidy(path)).starts_with(tidy(folder))
}

/// One spelling for a path, since it is part of tests' names.
pub(super) fn tidy(path: &str) -> String {
    let parts: PathBuf = Path::new(path)
        .components()
        .filter(|part| *part != Component::CurDir)
        .collect();
    replaced(&parts.to_string_lossy(), &[(MAIN_SEPARATOR_STR, "/")])
}

struct Walk<'a> {
    base: &'a Path,
    seen: Keys,
    files: Vec<File>,
    refusals: &'a mut Vec<Refusal>,
}

impl Walk<'_> {
    /// `known` is where it really is and whether it is a folder, if the system need not be asked.
    fn enter(&mut self, path: String, known: Option<(PathBuf, bool)>) {
        let ask = || {
            Path::new(".")
                .join(self.base)
                .join(&path)
                .canonicalize()
                .map(|real| (real.clone(), real.is_dir()))
        };
        if let Err(error) = known
            .map_or_else(ask, Ok)
            .and_then(|(real, is_folder)| self.visit(&path, real, is_folder))
        {
            self.refusals.push(Refusal::Inaccessible(
                self.base.join(path).display().to_string(),
                error,
            ));
        }
    }

    fn visit(&mut self, path: &str, real: PathBuf, is_folder: bool) -> io::Result<()> {
        if !self.seen.insert(&real.to_string_lossy()) {
            return Ok(());
        }
        if !is_folder {
            self.files.push(File {
                path: path.to_owned(),
                real,
            });
            return Ok(());
        }
        let mut entries = Vec::new();
        for entry in fs::read_dir(&real)? {
            let entry = entry?;
            let (name, kind) = (
                entry.file_name().to_string_lossy().into_owned(),
                entry.file_type()?,
            );
            let is_folder = kind.is_dir() || (kind.is_symlink() && entry.path().is_dir());
            // Editors keep their locks and copies in hidden files, and Cargo marks what it built.
            let wanted = if is_folder {
                !entry.path().join("CACHEDIR.TAG").exists()
            } else {
                Format::of(&name).is_some()
            };
            if wanted && !name.starts_with('.') {
                entries.push((
                    name,
                    (!kind.is_symlink()).then(|| (entry.path(), is_folder)),
                ));
            }
        }
        sort(&mut entries, &|a, b| a.0.cmp(&b.0));
        for (name, known) in entries {
            self.enter(
                if path.is_empty() {
                    name
                } else {
                    format!("{path}/{name}")
                },
                known,
            );
        }
        Ok(())
    }
}
