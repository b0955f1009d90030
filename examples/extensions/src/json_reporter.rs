use std::fs;
use std::path::PathBuf;

use bdd::{Error, Processor, Record, Run};
use serde_json::{Value, json};

/// Writes all stories to this file when the run ends.
pub struct JsonReporter(pub PathBuf);

impl Processor for JsonReporter {
    fn finish(&self, run: &Run) -> Result<(), Error> {
        let scenario = |record: &Record| json!({ "title": record.scenario.title, "outcome": record.outcome().name() });
        let stories = run.stories().into_iter().map(|(story, records)| {
            json!({
                "title": story.map(|story| &story.title),
                "narrative": story.map(|story| &story.narrative),
                "scenarios": records.into_iter().map(scenario).collect::<Value>(),
            })
        });
        Ok(fs::write(
            &self.0,
            serde_json::to_vec_pretty(&stories.collect::<Value>())?,
        )?)
    }
}
