//! The suites that a run's processes have written so far, kept beside its journal.
//!
//! Under `cargo test` no process knows that it is the last, so each writes the whole report. It adds its own suites
//! here and copies the others', since rendering those again would take quadratic time.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use bdd_runtime::{Outcome, Run};

use super::{Attachments, Case, Suites};

/// The index of a case's outcome, and then the hash of its name.
const CASE_BYTES: usize = 1 + size_of::<u64>();

pub(crate) struct Parts {
    cases: PathBuf,
    xml: PathBuf,
}

impl Parts {
    pub(crate) fn beside(journal: &Path) -> Self {
        Self {
            cases: journal.with_file_name("junit.cases"),
            xml: journal.with_file_name("junit.suites"),
        }
    }

    /// The cases so far, and their file, which is locked against other processes until it is dropped.
    fn open(&self) -> io::Result<(File, Vec<Case>)> {
        let mut file = File::options()
            .create(true)
            .read(true)
            .append(true)
            .open(&self.cases)?;
        file.lock()?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let mut cases = Vec::new();
        for &[outcome, ref name @ ..] in bytes.as_chunks::<CASE_BYTES>().0 {
            let outcome = *Outcome::ALL
                .get(usize::from(outcome))
                .ok_or(io::ErrorKind::InvalidData)?;
            cases.push(Case {
                outcome,
                name: u64::from_le_bytes(*name),
            });
        }
        Ok((file, cases))
    }

    pub(crate) fn add(&self, run: &Run, attachments: Option<&Attachments>) -> io::Result<()> {
        let (mut file, earlier) = self.open()?;
        let suites = Suites::of(run, &earlier, attachments)?;
        File::options()
            .create(true)
            .append(true)
            .open(&self.xml)?
            .write_all(&suites.xml)?;
        let mut bytes = Vec::new();
        for case in suites.cases {
            bytes.push(case.outcome as u8);
            bytes.extend(case.name.to_le_bytes());
        }
        file.write_all(&bytes)
    }

    /// All suites, if they have exactly this many scenarios. A process that was killed has not added its own.
    pub(crate) fn read(&self, scenarios: usize) -> Option<Suites> {
        let (_locked, cases) = self.open().ok()?;
        let xml = if cases.is_empty() {
            Vec::new()
        } else {
            fs::read(&self.xml).ok()?
        };
        (cases.len() == scenarios).then_some(Suites { xml, cases })
    }
}
