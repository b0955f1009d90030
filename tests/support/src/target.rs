//! A target directory that holds only the current test binary, so that a run's journal and page are its own.

use std::path::PathBuf;
use std::{env, fs};

use bdd_reports::{Report, journal};

use crate::{Launch, folder};

pub struct Target(pub PathBuf);

impl Target {
    pub fn new(test: &str) -> Self {
        let target = Self(folder(&format!("targets/{test}")));
        fs::create_dir_all(target.0.join("debug/deps")).unwrap();
        fs::write(target.0.join(".rustc_info.json"), "{}").unwrap();
        fs::hard_link(env::current_exe().unwrap(), target.binary()).unwrap();
        target
    }

    pub fn binary(&self) -> PathBuf {
        self.0.join("debug/deps/tests.exe")
    }

    /// A run of the fixtures with `fixture::` and this in their names.
    pub fn launch(&self, fixture: &str) -> Launch {
        let launch = Launch::of(self.binary()).env_remove("BDD_REPORT");
        launch
            .env_remove("BDD_RUN_ID")
            .args(&["--ignored", &format!("fixture::{fixture}")])
    }

    pub fn journal(&self) -> Vec<u8> {
        fs::read(journal::latest(&self.0.join("bdd"), None).expect("there is a journal")).unwrap()
    }

    pub fn report(&self) -> Report {
        journal::read(&self.journal()).unwrap()
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).unwrap()
    }

    pub fn choice(&self, name: &str, path: &str) -> String {
        format!("{name}:{}", self.0.join(path).display())
    }
}
