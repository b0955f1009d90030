//! Selects tests by name, by `path:line` and by rerun file.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::discover::{File, is_within, tidy};
use super::{Error, Roots, Test, names};
use bdd_documents::Format;

/// Which tests the command line asks for. Without any filter, all.
#[derive(Debug, Default)]
pub struct Selection {
    /// Parts of names or titles, `path`, `path:line` and `@rerun-file`. A test needs to match one.
    pub filters: Vec<String>,
    /// Parts of names or titles to leave out.
    pub skip: Vec<String>,
    /// Names must be whole.
    pub exact: bool,
    pub ignored: Ignored,
}

/// What becomes of ignored tests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ignored {
    #[default]
    Stay,
    Run,
    RunAlone,
}

/// Splits `path:3:9` into its path and its lines.
fn split_lines(word: &str) -> (&str, Vec<Option<u32>>) {
    let mut path = word;
    let mut lines = Vec::new();
    while let Some((before, line)) = path.rsplit_once(':')
        && !line.is_empty()
        && line.bytes().all(|byte| byte.is_ascii_digit())
    {
        lines.insert(0, Some(line.parse().unwrap_or(u32::MAX)));
        path = before;
    }
    (path, lines)
}

/// The file of `path:line`.
pub fn without_lines(place: &str) -> &str {
    split_lines(place).0
}

/// The places and names that it lists.
pub fn read_rerun_file(path: &str) -> Result<Vec<String>, Error> {
    let text =
        fs::read_to_string(path).map_err(|error| Error::RerunUnreadable(path.to_owned(), error))?;
    let lines = text
        .trim_start_matches('\u{feff}')
        .split(['\r', '\n'])
        .map(str::trim);
    Ok(lines
        .filter(|line| !line.is_empty())
        .map(str::to_owned)
        .collect())
}

/// A selection with its rerun files read and its paths resolved.
pub(super) struct Filter<'a> {
    selection: &'a Selection,
    roots: &'a Roots,
    files: &'a [File],
    parts: Vec<&'a str>,
    whole: HashSet<String>,
    /// Each start of a whole name that ends in `::`. One of them may be the path of a document.
    prefixes: HashSet<String>,
    places: Vec<Place>,
    /// The indices of the places in each document, by line.
    by_document: HashMap<&'a str, Vec<usize>>,
    /// Those of the places that are in no document, and may be in code.
    elsewhere: Vec<usize>,
}

struct Place {
    path: String,
    line: Option<u32>,
    /// Whether it is an error if it selects nothing.
    required: bool,
}

impl<'a> Filter<'a> {
    pub(super) fn new(
        selection: &'a Selection,
        roots: &'a Roots,
        files: &'a [File],
    ) -> Result<Self, Error> {
        let mut filter = Self {
            selection,
            roots,
            files,
            parts: Vec::new(),
            whole: HashSet::new(),
            prefixes: HashSet::new(),
            places: Vec::new(),
            by_document: HashMap::new(),
            elsewhere: Vec::new(),
        };
        for word in &selection.filters {
            match word.strip_prefix('@').filter(|_| !word.contains("::")) {
                Some(path) => filter.add_rerun_file(path)?,
                None if filter.add_place(word, true) => {}
                None if selection.exact => filter.add_name(word),
                None => filter.parts.push(word),
            }
        }
        for indices in filter
            .by_document
            .values_mut()
            .chain([&mut filter.elsewhere])
        {
            indices.sort_by_key(|&index| filter.places[index].line);
        }
        Ok(filter)
    }

    fn add_rerun_file(&mut self, path: &'a str) -> Result<(), Error> {
        for line in &read_rerun_file(path)? {
            if !self.add_place(line, false) {
                self.add_name(line);
            }
        }
        Ok(())
    }

    fn add_name(&mut self, name: &str) {
        self.whole.insert(name.to_owned());
        for (end, _) in name.match_indices("::") {
            self.prefixes.insert(name[..end + "::".len()].to_owned());
        }
    }

    /// Returns whether `word` is a place: a document, a folder with a `/`, or a file with `:line`s.
    fn add_place(&mut self, word: &str, typed: bool) -> bool {
        let (path, mut lines) = split_lines(word);
        let is_place = match lines[..] {
            _ if word.contains("::") => false,
            [] => {
                Format::of(path).is_some()
                    || (path.contains(std::path::is_separator) && Path::new(path).is_dir())
            }
            // A source may give a scenario any name.
            _ if self.selection.exact && typed => {
                Format::of(path).is_some() || path.ends_with(".rs")
            }
            _ => Path::new(path).extension().is_some(),
        };
        if !is_place {
            return false;
        }
        if lines.is_empty() {
            lines.push(None);
        }
        let documents = self.documents_at(path, typed);
        // A rerun list has the failures of other binaries too, also when it is given as words after `--exact`.
        let is_listed = !typed || self.selection.exact;
        let is_ours = |root: &String| is_within(path, &self.roots.place(root));
        let required =
            !is_listed || (Format::of(path).is_some() && self.roots.paths.iter().any(is_ours));
        for line in lines {
            for document in &documents {
                self.by_document
                    .entry(&document.place)
                    .or_default()
                    .push(self.places.len());
            }
            self.elsewhere
                .extend(documents.is_empty().then_some(self.places.len()));
            self.places.push(Place {
                path: tidy(path),
                line,
                required,
            });
        }
        true
    }

    /// A path starts at the workspace or at the package. One that is typed may also be only the end of a path.
    fn documents_at(&self, path: &str, by_end: bool) -> Vec<&'a File> {
        let from_workspace = self.files.iter().find(|file| file.place == path);
        if let Some(file) =
            from_workspace.or_else(|| self.files.iter().find(|file| file.path == path))
        {
            return vec![file];
        }
        let real = self
            .roots
            .base
            .join(path)
            .canonicalize()
            .or_else(|_| Path::new(path).canonicalize());
        let end = PathBuf::from(tidy(path));
        let is_at = |file: &&File| match &real {
            Ok(real) => file.real.starts_with(real),
            Err(_) => by_end && file.real.ends_with(&end),
        };
        self.files.iter().filter(is_at).collect()
    }

    /// Whether a selected test may be in this document.
    pub(super) fn needs(&self, file: &File) -> bool {
        self.selection.filters.is_empty()
            || !self.parts.is_empty()
            || self.by_document.contains_key(file.place.as_str())
            || self.prefixes.contains(&names::prefix(&file.path))
    }

    pub(super) fn selects(&mut self, test: &Test) -> bool {
        let Selection {
            filters,
            skip,
            exact,
            ..
        } = self.selection;
        let holds = |part: &str| test.name.contains(part) || test.title().contains(part);
        let wanted = filters.is_empty()
            || (self.is_at_a_place(test)
                || self.whole.contains(&test.name)
                || self.parts.iter().any(|part| holds(part)));

        wanted
            && !skip.iter().any(|part| {
                if *exact {
                    test.name == *part
                } else {
                    holds(part)
                }
            })
    }

    fn is_at_a_place(&mut self, test: &Test) -> bool {
        let (file, _) = test.place();
        let in_code = test.written().is_none();
        let mut found = false;
        let candidates = if in_code {
            Some(&self.elsewhere)
        } else {
            self.by_document.get(file)
        };
        let Some(candidates) = candidates.filter(|candidates| !candidates.is_empty()) else {
            return false;
        };
        let lines = test
            .lines()
            .into_iter()
            .map(|lines| (Some(*lines.start()), Some(*lines.end())));
        for (first, last) in lines.chain([(None, None)]) {
            for &index in
                &candidates[candidates.partition_point(|&index| self.places[index].line < first)..]
            {
                let Place {
                    path,
                    line,
                    required,
                } = &mut self.places[index];
                if *line > last {
                    break;
                }
                if !in_code || Path::new(file).ends_with(&path) || Path::new(path).ends_with(file) {
                    *required = false;
                    found = true;
                }
            }
        }
        found
    }

    /// What should have selected something, and did not. A name may be meant for another binary.
    pub(super) fn unmatched(&self) -> Vec<Error> {
        let nothing_at = |Place { path, line, .. }: &Place| {
            Error::NothingAt(line.map_or_else(|| path.clone(), |line| format!("{path}:{line}")))
        };
        self.places
            .iter()
            .filter(|place| place.required)
            .map(nothing_at)
            .collect()
    }
}
