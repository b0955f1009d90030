//! The documents of a run, in one file beside its journal: each as `LENGTH LENGTH\n`, its path and its text.
//!
//! Nothing is escaped or hashed, so a run that never asks for them pays one write a document.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use bdd_runtime::lean::Keys;

use crate::Source;

const FILE: &str = "sources";

pub(crate) fn open(journal: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(journal.with_file_name(FILE))
}

/// In one write, as for the journal.
pub(crate) fn append(mut file: &File, Source { path, text }: &Source) -> io::Result<()> {
    file.write_all(format!("{} {}\n{path}{text}", path.len(), text.len()).as_bytes())
}

/// Each document once, up to the first that was cut short. The reports make up those that are missing.
pub(crate) fn read(journal: &Path) -> Vec<Arc<Source>> {
    let bytes = fs::read(journal.with_file_name(FILE)).unwrap_or_default();
    let mut rest = bytes.utf8_chunks().next().map_or("", |whole| whole.valid());
    let (mut seen, mut sources) = (Keys::default(), Vec::new());
    while let Some((source, after)) = first(rest) {
        if seen.insert(&rest[..rest.len() - after.len()]) {
            sources.push(Arc::new(source));
        }
        rest = after;
    }
    sources
}

fn first(entries: &str) -> Option<(Source, &str)> {
    let (lengths, rest) = entries.split_once('\n')?;
    let (of_path, of_text) = lengths.split_once(' ')?;
    let (path, rest) = rest.split_at_checked(of_path.parse().ok()?)?;
    let (text, rest) = rest.split_at_checked(of_text.parse().ok()?)?;
    Some((Source { path: path.to_owned(), text: text.to_owned() }, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn documents_come_back_once_each_and_never_in_part() {
        let folder = std::env::temp_dir().join(format!("bdd-sources-{}", crate::journal::process_id()));
        fs::create_dir(&folder).unwrap();
        let (journal, source) =
            (folder.join("journal"), |text: &str| Source { path: "é 1\n".into(), text: text.into() });
        let file = open(&journal).unwrap();
        for text in ["1 1\nab", "1 1\nab", "\u{feff}🦀\r\n"] {
            append(&file, &source(text)).unwrap();
        }
        assert_eq!(read(&journal), [source("1 1\nab"), source("\u{feff}🦀\r\n")].map(Arc::new));
        let whole = fs::read(folder.join(FILE)).unwrap();
        for lost in 1..10 {
            fs::write(folder.join(FILE), &whole[..whole.len() - lost]).unwrap();
            assert_eq!(read(&journal), [Arc::new(source("1 1\nab"))], "{lost} bytes lost");
        }
        fs::remove_dir_all(folder).unwrap();
    }
}
