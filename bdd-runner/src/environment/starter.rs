//! Who started this process: Cargo, perhaps through a runner such as `timeout`, or a test.

use std::env;
use std::path::{Path, PathBuf};

use crate::processes::{self, ProcessInfo};

/// What the ancestors of a process say of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Ancestry {
    /// The nearest Cargo, as `PROCESS-START`.
    pub(super) cargo: Option<String>,
    /// The ids of the ancestors up to the nearest test, or of them all if none is one.
    pub(super) ids: Vec<u32>,
    /// Whether a test started it, so that what it has inherited was meant for that test.
    pub(super) is_below_test: bool,
    /// Whether it was nextest that started it.
    pub(super) is_of_nextest: bool,
}

impl Ancestry {
    /// What a test starts is no part of that test's run, so the search ends at the nearest test binary.
    pub(super) fn of(binary: &Path) -> Self {
        let own_name = binary.file_stem().unwrap_or_default();
        // Cargo says where its executable is, which a distribution may have renamed.
        let cargo = env::var_os("CARGO").map(PathBuf::from);
        let cargo_name = cargo
            .as_deref()
            .and_then(Path::file_stem)
            .unwrap_or("cargo".as_ref());
        let mut ancestry = Self::default();
        for process in processes::ancestors() {
            if is_test_binary(&process.name)
                || (*own_name == *process.name && ancestry.cargo.is_none())
            {
                ancestry.is_below_test = true;
                break;
            }
            ancestry.ids.push(process.id);
            ancestry.is_of_nextest |= process.name == "cargo-nextest";
            if (process.name == "cargo" || *cargo_name == *process.name) && ancestry.cargo.is_none()
            {
                ancestry.cargo = Some(identity(&process));
            }
        }
        ancestry
    }
}

/// Cargo names a test's executable after its target, with a dash and 16 hexadecimal digits.
pub fn is_test_binary(name: &str) -> bool {
    let hash = name.rsplit_once('-').map_or("", |(_, hash)| hash);
    hash.len() == 16 && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn identity(process: &ProcessInfo) -> String {
    format!("{}-{}", process.id, process.started)
}

/// Whether the process that [`Ancestry::cargo`] once named is still running.
pub(super) fn cargo_is_alive(cargo: &str) -> bool {
    let id = cargo.split_once('-').and_then(|(id, _)| id.parse().ok());
    id.and_then(processes::living)
        .is_some_and(|process| identity(&process) == cargo)
}
