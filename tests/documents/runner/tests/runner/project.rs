//! The documents that a test writes.

use std::fs;
use std::path::PathBuf;

/// A package folder with documents, removed when dropped.
pub struct Project(pub PathBuf);

impl Project {
    pub fn empty() -> Self {
        Self(support::unique_folder())
    }

    /// With `features/a.feature`, whose scenarios are each given as tags, a title and the last step.
    pub fn of(scenarios: &[(&str, &str, &str)]) -> Self {
        let scenario = |(tags, title, last): &(_, _, _)| {
            format!("{tags}\nScenario: {title}\nGiven a start\nThen {last}\n")
        };
        Self::empty().file(
            "features/a.feature",
            &format!(
                "Feature: A\n{}",
                scenarios.iter().map(scenario).collect::<String>()
            ),
        )
    }

    pub fn file(self, path: &str, text: &str) -> Self {
        support::write(&self.0.join(path), text);
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).expect("the file was written")
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
