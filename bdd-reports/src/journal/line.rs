//! The journal's lines, as they are both written and read.
//!
//! Moments are microseconds since 1970, durations are nanoseconds, and a place is `file:line:column`.

use std::collections::BTreeMap;

use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};

use super::plain_text::{self, Plain};
use crate::{Glossary, StepMatch, TagLink};

/// Raise it with any change to the lines, here and in `formats/html/journal.js`.
pub(crate) const VERSION: u32 = 5;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Line {
    /// A process has begun.
    Process(Process),
    /// The definitions of a binary.
    Glossary(Glossary),
    /// Scenarios that could run.
    Holdings(crate::Holdings),
    /// Where tags lead.
    TagLinks(Vec<TagLink>),
    /// It comes before the first of its scenarios.
    Story(Story),
    /// It tells what was running, if its process never ends.
    Began(Began),
    Scenario(Scenario),
    /// A process without one is unfinished. A second one adds faults.
    End(End),
}

impl Line {
    /// The line with its line break. It holds no `<`, so it can stand in a page's `<script>`.
    pub(crate) fn to_json(&self) -> String {
        let mut json = plain_text::to_json(self);
        json.push('\n');
        // JSON has a `<` only inside strings, where the escape means the same.
        json.replace('<', r"\u003c")
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Process {
    pub version: u32,
    pub id: String,
    pub command: String,
    pub started: u64,
    pub nextest_attempt: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Began {
    /// The id of its process.
    #[serde(serialize_with = "plain_text::serialize")]
    pub process: String,
    #[serde(serialize_with = "plain_text::serialize")]
    pub name: String,
    #[serde(serialize_with = "plain_text::serialize")]
    pub title: String,
    #[serde(serialize_with = "plain_text::serialize")]
    pub place: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Story {
    /// What its scenarios know it by.
    pub key: String,
    pub name: String,
    pub prefix: String,
    pub title: String,
    pub narrative: Vec<String>,
    pub description: String,
    pub url: Option<String>,
    pub image: Option<String>,
    pub tags: Vec<String>,
    pub place: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub headings: Vec<Heading>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Heading {
    pub kind: String,
    pub line: u32,
    pub keyword: String,
    pub title: String,
    pub description: String,
    pub tags: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Holdings {
    pub scenarios: usize,
    /// Those of the ignored scenarios.
    pub stories: Vec<Story>,
    pub ignored: Vec<Ignored>,
    pub places: BTreeMap<String, Vec<u32>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Ignored {
    pub name: String,
    pub file: String,
    pub reason: String,
    pub scenario: Option<Scenario>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Scenario {
    #[serde(serialize_with = "plain_text::serialize")]
    pub name: String,
    #[serde(serialize_with = "plain_text::serialize")]
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// The key of its story.
    #[serde(serialize_with = "plain_text::optional")]
    pub story: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(serialize_with = "plain_text::serialize")]
    pub place: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<Example>,
    /// The lines of its story's headings that it stands under.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub under: Vec<u32>,
    /// How many of its first steps come from backgrounds, if any do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    /// It follows from the other fields, and saves the page from working it out.
    pub outcome: String,
    /// An outcome and its reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overruled: Option<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nextest_attempt: Option<u64>,
    pub attempts: Vec<Attempt>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Example {
    pub outline: String,
    pub number: usize,
    /// The name and value of each column.
    pub values: Vec<(String, String)>,
    pub step_templates: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Origin {
    /// The key of a document in the file of sources.
    pub source: u64,
    pub matches: Vec<StepMatch>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub started: u64,
    pub duration: u64,
    pub steps: Vec<Step>,
}

/// An array of its fields in this order, which the derived reader takes as it would an object.
///
/// The steps of a composite follow it in the same list, since readers of JSON limit its nesting.
#[derive(Deserialize)]
pub(crate) struct Step {
    pub kind: String,
    pub keyword: String,
    pub text: String,
    /// Its file is left empty if it is the scenario's.
    pub place: String,
    pub definition: Option<String>,
    pub outcome: String,
    pub started: u64,
    pub duration: u64,
    pub problem: Option<Problem>,
    pub table: Option<Vec<Vec<String>>>,
    pub doc_string: Option<String>,
    pub attachments: Vec<Attachment>,
    /// How many composites are around it. It is left out if none is.
    #[serde(default)]
    pub depth: usize,
}

// Tests are built without optimisation, where writing the names of the fields adds a fifth to a large run.
impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_seq(None)?;
        fields.serialize_element(&Plain(&self.kind))?;
        fields.serialize_element(&Plain(&self.keyword))?;
        fields.serialize_element(&Plain(&self.text))?;
        fields.serialize_element(&Plain(&self.place))?;
        fields.serialize_element(&self.definition.as_deref().map(Plain))?;
        fields.serialize_element(&Plain(&self.outcome))?;
        fields.serialize_element(&self.started)?;
        fields.serialize_element(&self.duration)?;
        fields.serialize_element(&self.problem)?;
        fields.serialize_element(&self.table)?;
        fields.serialize_element(&self.doc_string)?;
        fields.serialize_element(&self.attachments)?;
        if self.depth > 0 {
            fields.serialize_element(&self.depth)?;
        }
        fields.end()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Problem {
    pub message: String,
    pub place: Option<String>,
    pub backtrace: Option<String>,
    /// The source around its place: the number of the first line, and the lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<(u32, Vec<String>)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Attachment {
    pub name: String,
    pub media_type: String,
    #[serde(serialize_with = "plain_text::serialize")]
    pub base64: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct End {
    /// That of the process.
    pub id: String,
    pub finished: u64,
    /// The process exited while tests were still to run.
    pub cut_short: bool,
    pub left_out: usize,
    pub faults: Vec<String>,
    pub hooks: Vec<Step>,
}

/// A line of the file beside the journal.
#[derive(Serialize, Deserialize)]
pub(crate) struct Source {
    pub key: u64,
    pub path: String,
    /// Its text is these with a line break between each two. Apart, most have nothing to escape.
    #[serde(serialize_with = "plain_text::each")]
    pub lines: Vec<String>,
}

impl Source {
    pub(super) fn json_of(source: &crate::Source) -> String {
        let line = Self {
            key: source.key,
            path: source.path.clone(),
            lines: source.text.split('\n').map(str::to_owned).collect(),
        };
        plain_text::to_json(&line) + "\n"
    }

    pub(super) fn into_source(self) -> crate::Source {
        crate::Source {
            key: self.key,
            path: self.path,
            text: self.lines.join("\n").into(),
        }
    }
}
