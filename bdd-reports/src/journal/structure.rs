//! Turns headings and ignored scenarios into their part of the journal's lines, and back.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use bdd_runtime::{Heading, HeadingKind};

use super::line;
use crate::{Holdings, Ignored};

const KINDS: [(HeadingKind, &str); 4] = [
    (HeadingKind::Rule, "rule"),
    (HeadingKind::Background, "background"),
    (HeadingKind::Outline, "outline"),
    (HeadingKind::Examples, "examples"),
];

impl line::Heading {
    pub(super) fn of(heading: &Heading) -> Self {
        let kind = KINDS.iter().find(|(kind, _)| *kind == heading.kind);
        Self {
            kind: kind.expect("each kind has a name").1.to_owned(),
            line: heading.line,
            keyword: heading.keyword.clone(),
            title: heading.title.clone(),
            description: heading.description.clone(),
            tags: heading.tags.clone(),
        }
    }

    pub(super) fn into_heading(self) -> Option<Heading> {
        Some(Heading {
            kind: KINDS.iter().find(|(_, name)| *name == self.kind)?.0,
            line: self.line,
            keyword: self.keyword,
            title: self.title,
            description: self.description,
            tags: self.tags,
        })
    }
}

impl From<Holdings> for line::Holdings {
    fn from(holdings: Holdings) -> Self {
        let mut stories = BTreeMap::new();
        let records = holdings.ignored.iter().flat_map(|ignored| &ignored.record);
        for story in records.flat_map(|record| &record.scenario.story) {
            stories
                .entry(line::Story::key_of(story))
                .or_insert_with(|| line::Story::of(story));
        }
        let ignored = holdings.ignored.into_iter().map(|ignored| line::Ignored {
            name: ignored.name,
            file: ignored.file,
            reason: ignored.reason,
            scenario: ignored
                .record
                .map(|record| line::Scenario::of(&record, None)),
        });
        Self {
            scenarios: holdings.scenarios,
            stories: stories.into_values().collect(),
            ignored: ignored.collect(),
            places: holdings.places,
        }
    }
}

impl TryFrom<line::Holdings> for Holdings {
    type Error = &'static str;

    fn try_from(line: line::Holdings) -> Result<Self, Self::Error> {
        line.into_holdings().ok_or("an ignored scenario is damaged")
    }
}

impl line::Holdings {
    fn into_holdings(self) -> Option<Holdings> {
        let mut stories = HashMap::new();
        for story in self.stories {
            stories.insert(story.key.clone(), Arc::new(story.into_story()?));
        }
        let mut ignored = Vec::new();
        for line in self.ignored {
            let mut record = None;
            if let Some(scenario) = line.scenario {
                let story = scenario.story.as_ref().and_then(|key| stories.get(key));
                record = Some(scenario.into_record(story.cloned(), None)?);
            }
            ignored.push(Ignored {
                name: line.name,
                file: line.file,
                reason: line.reason,
                record,
            });
        }
        Some(Holdings {
            scenarios: self.scenarios,
            ignored,
            places: self.places,
        })
    }
}
