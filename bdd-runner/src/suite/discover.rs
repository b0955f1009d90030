//! Finds the files of documents, without reading any.

use std::collections::HashSet;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Component, MAIN_SEPARATOR_STR, Path, PathBuf};

use super::Error;
use crate::Environment;
use bdd_documents::Format;

/// Where scenarios are.
#[derive(Debug, Default)]
pub struct Roots {
    /// What relative paths start from.
    pub base: PathBuf,
    /// The way to `base` from the workspace, where the places of scenarios start.
    pub prefix: PathBuf,
    /// Files and folders.
    pub paths: Vec<String>,
    /// The crate whose scenarios in code also run.
    pub code: Option<&'static str>,
    /// The one test that is wanted, if a listing has already checked the rest. Nothing else need be looked at.
    pub only: Option<String>,
}

pub(super) struct File {
    /// From the base, with `/` between its parts. The names of its tests start with this.
    pub(super) path: String,
    /// The same from the workspace.
    pub(super) place: String,
    /// Absolute, and through any link.
    pub(super) real: PathBuf,
}

impl Roots {
    /// Files and folders that start at the package under test.
    pub(crate) fn of_package(environment: &Environment, paths: &[&str]) -> Self {
        let base = environment.start_folder();
        Self {
            prefix: base
                .strip_prefix(&environment.root)
                .map(Path::to_owned)
                .unwrap_or_default(),
            base,
            paths: paths.iter().map(|&path| path.to_owned()).collect(),
            ..Self::default()
        }
    }

    /// In the order of the roots, and by name within each. A file that is reached twice counts once.
    pub(super) fn files(&self, errors: &mut Vec<Error>) -> Vec<File> {
        let mut walk = Walk {
            roots: self,
            seen: HashSet::new(),
            files: Vec::new(),
            errors,
        };
        for path in self.needed() {
            walk.enter(tidy(path));
        }
        walk.files
    }

    /// Whether a run would read the document at the absolute path `file`, once that is saved.
    pub fn would_read(&self, file: &Path) -> bool {
        match file.canonicalize() {
            Ok(real) => (self.files(&mut Vec::new()).iter()).any(|found| found.real == real),
            Err(_) => {
                let folder = file.parent().and_then(|it| it.canonicalize().ok());
                let mut roots = self.paths.iter().map(|path| self.base.join(path));
                folder.is_some_and(|folder| {
                    roots.any(|root| root.canonicalize().is_ok_and(|it| folder.starts_with(it)))
                })
            }
        }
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
            _ => self.paths.iter().map(String::as_str).collect(),
        }
    }

    /// The place of the document at `path`.
    pub(super) fn place(&self, path: &str) -> String {
        tidy(&self.prefix.join(path).to_string_lossy())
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
    parts.to_string_lossy().replace(MAIN_SEPARATOR_STR, "/")
}

/// Whether a search of a folder leaves out this entry. Editors keep their locks and copies in hidden files, and
/// Cargo marks what it built.
pub fn is_passed_over(entry: &DirEntry, is_folder: bool) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
        || (is_folder && entry.path().join("CACHEDIR.TAG").exists())
}

struct Walk<'a> {
    roots: &'a Roots,
    seen: HashSet<PathBuf>,
    files: Vec<File>,
    errors: &'a mut Vec<Error>,
}

impl Walk<'_> {
    /// Visits a root or a link, for which only the system knows where it really is.
    fn enter(&mut self, path: String) {
        match Path::new(".")
            .join(&self.roots.base)
            .join(&path)
            .canonicalize()
        {
            Ok(real) => self.visit(path, real.is_dir(), real),
            Err(error) => self.refuse(&path, error),
        }
    }

    fn visit(&mut self, path: String, is_folder: bool, real: PathBuf) {
        if !self.seen.insert(real.clone()) {
            return;
        }
        if !is_folder {
            self.files.push(File {
                place: self.roots.place(&path),
                path,
                real,
            });
        } else if let Err(error) = self.search(&path, &real) {
            self.refuse(&path, error);
        }
    }

    fn search(&mut self, folder: &str, real: &Path) -> io::Result<()> {
        let mut entries = fs::read_dir(real)?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_cached_key(DirEntry::file_name);
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            let kind = entry.file_type()?;
            let is_folder = kind.is_dir() || (kind.is_symlink() && entry.path().is_dir());
            if is_passed_over(&entry, is_folder) || !(is_folder || Format::of(&name).is_some()) {
                continue;
            }
            let path = if folder.is_empty() {
                name
            } else {
                format!("{folder}/{name}")
            };
            if kind.is_symlink() {
                self.enter(path);
            } else {
                self.visit(path, is_folder, entry.path());
            }
        }
        Ok(())
    }

    fn refuse(&mut self, path: &str, error: io::Error) {
        self.errors.push(Error::Inaccessible(
            self.roots.base.join(path).display().to_string(),
            error,
        ));
    }
}
