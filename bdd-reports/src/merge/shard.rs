//! Finds the run in a shard's folder, and says what is wrong with it.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crate::{Error, Report, journal};

/// The run of one machine.
pub(super) struct Shard {
    pub(super) report: Report,
    /// The command line of each of its processes.
    pub(super) commands: Vec<String>,
}

/// Why a shard fails the whole run, whatever became of its scenarios.
pub(super) enum Trouble {
    Missing,
    NoFolder,
    NoRun(Option<String>),
    SeveralRuns(usize),
    OtherVersion,
    Unreadable(String),
    Unfinished,
    NothingRan,
    FailedHook,
    /// A fault of its own run.
    Fault(String),
}

/// The folders and journals that have been read.
#[derive(Default)]
pub(super) struct Seen {
    folders: HashSet<PathBuf>,
    /// Their hashes. A journal has the ids of its processes, so only its copies are equal to it.
    journals: HashSet<u64>,
    hasher: RandomState,
}

/// Whether `folder` holds the journal of a run.
pub fn is_shard(folder: &Path) -> bool {
    journal::all(&scratch_in(folder), None).is_ok_and(|journals| !journals.is_empty())
}

/// Some artifact tools keep the path of what they copy, and others drop it.
fn scratch_in(folder: &Path) -> PathBuf {
    ["target/bdd", "bdd"]
        .into_iter()
        .map(|inner| folder.join(inner))
        .find(|inner| inner.join("journals").is_dir() && !folder.join("journals").is_dir())
        .unwrap_or_else(|| folder.to_owned())
}

impl Shard {
    /// `None` if it has been read before, under any name.
    pub(super) fn read(
        folder: &Path,
        run_id: Option<&str>,
        seen: &mut Seen,
    ) -> Result<Option<Self>, Trouble> {
        let real = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        if !seen.folders.insert(real) {
            return Ok(None);
        }
        let unreadable = |cause: io::Error| Trouble::Unreadable(cause.to_string());
        match folder.metadata() {
            Ok(found) if found.is_dir() => {}
            Ok(_) => return Err(Trouble::NoFolder),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Err(Trouble::Missing),
            Err(cause) => return Err(unreadable(cause)),
        }
        let journals = journal::all(&scratch_in(folder), run_id).map_err(unreadable)?;
        // The newest of several could hide an older one's failure, and all of them could include a cached run.
        let path = match &journals[..] {
            [] => return Err(Trouble::NoRun(run_id.map(str::to_owned))),
            [path] => path,
            several => return Err(Trouble::SeveralRuns(several.len())),
        };
        let bytes = fs::read(path).map_err(unreadable)?;
        if !bytes.is_empty() && !seen.journals.insert(seen.hasher.hash_one(&bytes)) {
            return Ok(None);
        }
        match journal::read_beside(path, &bytes) {
            Ok(report) => Ok(Some(Self {
                report,
                commands: journal::commands(&bytes),
            })),
            Err(Error::OtherVersion) => Err(Trouble::OtherVersion),
            Err(other) => Err(Trouble::Unreadable(other.to_string())),
        }
    }
}

/// It continues the words "the shard `name`".
impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => f.write_str(
                "is missing: there is no such folder\n\
                 help: have its job upload `target/bdd`, also when it fails",
            ),
            Self::NoFolder => f.write_str(
                "is a file\nhelp: name a copy of the folder `target/bdd`, and unpack an archive first",
            ),
            Self::NoRun(None) => f.write_str(
                "holds no run\n\
                 help: name a copy of `target/bdd` for each shard, as in `bdd report shards/*`",
            ),
            Self::NoRun(Some(id)) => write!(
                f,
                "holds no run with the id `{id}`\nhelp: set `BDD_RUN_ID` to that id in its job"
            ),
            Self::SeveralRuns(count) => write!(
                f,
                "holds {count} runs, so its results are left out\n\
                 help: give the commands of its job one `BDD_RUN_ID`, \
                 and remove `target/bdd` before them or choose that run with `--run-id`"
            ),
            Self::OtherVersion => f.write_str(
                "was written by another version of bdd, so its results are left out\n\
                 help: use one version for all shards and for the `bdd` command",
            ),
            Self::Unreadable(cause) => write!(f, "could not be read: {cause}"),
            Self::Unfinished => f.write_str("is unfinished\nhelp: run its job again"),
            Self::NothingRan => f.write_str(
                "ran no scenario\nhelp: check its build, its filters and its tags, or use fewer shards",
            ),
            Self::FailedHook => f.write_str("has a hook that failed"),
            Self::Fault(fault) => write!(f, "failed: {fault}"),
        }
    }
}
