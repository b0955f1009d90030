//! The documents of a run, in one file beside its journal: each as `LENGTH LENGTH\n`, its path and its text.
//! An entry without a path is a describer's note.
//!
//! Nothing is escaped or hashed, so a run that never asks for them pays one write a document.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use bdd_runtime::lean::Keys;

use super::Journal;
use crate::{Process, Report, Source};

const FILE: &str = "sources";

/// One process's part.
#[derive(Default)]
pub(crate) struct Sources {
    pub(crate) kept: Vec<Arc<Source>>,
    file: Option<File>,
}

impl Sources {
    pub(crate) fn keep(
        &mut self,
        source: Arc<Source>,
        journal: Option<&Journal>,
        process: &Process,
    ) {
        let key = || format!("{} {}", process.package, source.path);
        let crowded = process.nextest_attempt.is_some();
        self.append(
            journal.filter(|journal| !crowded || journal.claim(&key())),
            &source.path,
            &source.text,
        );
        self.kept.push(source);
    }

    /// In one write, as for the journal. No result depends on it, so it may fail.
    pub(crate) fn append(&mut self, journal: Option<&Journal>, path: &str, text: &str) {
        let Some(journal) = journal else { return };
        let open = || {
            File::options()
                .create(true)
                .append(true)
                .open(journal.path.with_file_name(FILE))
                .ok()
        };
        self.file = self.file.take().or_else(open);
        if let Some(file) = &mut self.file {
            let _ =
                file.write_all(format!("{} {}\n{path}{text}", path.len(), text.len()).as_bytes());
        }
    }
}

/// Adds each entry once, up to the first that was cut short. The reports make up the documents that are missing.
pub(crate) fn read(journal: &Path, report: &mut Report) {
    let bytes = fs::read(journal.with_file_name(FILE)).unwrap_or_default();
    let (mut rest, mut seen) = (
        bytes.utf8_chunks().next().map_or("", |whole| whole.valid()),
        Keys::default(),
    );
    while let Some([path, text, after]) = first(rest) {
        match seen.insert(&rest[..rest.len() - after.len()]) {
            true if path.is_empty() => report.notes.push(text.to_owned()),
            true => report
                .sources
                .push(Source::new(path.to_owned(), text.into())),
            false => {}
        }
        rest = after;
    }
}

/// The first entry's path and text, and the other entries.
fn first(entries: &str) -> Option<[&str; 3]> {
    let (lengths, rest) = entries.split_once('\n')?;
    let (of_path, of_text) = lengths.split_once(' ')?;
    let (path, rest) = rest.split_at_checked(of_path.parse().ok()?)?;
    let (text, rest) = rest.split_at_checked(of_text.parse().ok()?)?;
    Some([path, text, rest])
}

#[cfg(test)]
mod tests {
    use std::time::UNIX_EPOCH;

    use super::*;
    use crate::RunId;

    #[test]
    fn entries_come_back_once_each_and_never_in_part() {
        let scratch = std::env::temp_dir().join(format!("bdd-sources-{}", fastrand::u64(..)));
        let process = Process {
            run: RunId::Alone,
            id: "1".into(),
            command: String::new(),
            binary: "test".into(),
            nextest_attempt: None,
            package: String::new(),
            scratch: None,
            cargo_is_alive: |_| false,
        };
        let journal = Journal::open(&scratch, &process).unwrap();
        let (file, mut sources) = (journal.path.with_file_name(FILE), Sources::default());
        for (path, text) in [
            ("é 1\n", "1 1\nab"),
            ("", "{}"),
            ("é 1\n", "1 1\nab"),
            ("b", "\u{feff}🦀\r\n"),
        ] {
            sources.append(Some(&journal), path, text);
        }
        let whole = fs::read(&file).unwrap();
        for lost in 0..12 {
            fs::write(&file, &whole[..whole.len() - lost]).unwrap();
            let mut report = Report::of(Default::default(), UNIX_EPOCH, UNIX_EPOCH);
            read(&journal.path, &mut report);
            let sources: Vec<_> = report
                .sources
                .iter()
                .map(|source| (&*source.path, &*source.text))
                .collect();
            assert_eq!(
                sources,
                [("é 1\n", "1 1\nab"), ("b", "\u{feff}🦀\r\n")][..if lost == 0 { 2 } else { 1 }]
            );
            assert_eq!(report.notes, ["{}"]);
        }
        drop((journal, sources));
        fs::remove_dir_all(scratch).unwrap();
    }
}
