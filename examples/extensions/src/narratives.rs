use std::fs;
use std::path::PathBuf;

use bdd::{Error, Story, StorySource};

/// Reads narratives from this file. Each is a paragraph whose first line is the story's title.
pub struct Narratives(pub PathBuf);

impl StorySource for Narratives {
    fn complete(&self, story: &mut Story) -> Result<(), Error> {
        let path = self.0.display();
        let text = fs::read_to_string(&self.0).map_err(|error| format!("{path}: {error}"))?;
        let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        let title = lines.find(|line| line.eq_ignore_ascii_case(&story.title));
        title.ok_or_else(|| format!("{path} has no narrative for `{}`", story.title))?;
        story.narrative = lines
            .take_while(|line| !line.is_empty())
            .map(str::to_owned)
            .collect();
        Ok(())
    }
}
