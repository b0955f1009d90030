//! Where a scenario of a document came from, and how its steps matched.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use bdd_runtime::{Place, Record};
use serde::{Deserialize, Serialize, Serializer};

use crate::journal::place_text;

/// The text of a document, as it was when its scenarios ran.
#[derive(Debug)]
pub struct Source {
    /// A hash of the path and the text. The path is not enough, since two packages may share it.
    pub(crate) key: u64,
    pub path: String,
    pub text: Arc<str>,
}

impl Source {
    pub fn new(path: String, text: Arc<str>) -> Arc<Self> {
        let mut hasher = DefaultHasher::new();
        (&path, &text).hash(&mut hasher);
        let key = hasher.finish();
        Arc::new(Self { key, path, text })
    }
}

/// The `origin` of a scenario that was read from a document.
#[derive(Debug)]
pub struct Origin {
    pub source: Arc<Source>,
    /// One for each of the scenario's steps.
    pub matches: Vec<StepMatch>,
}

impl Origin {
    /// A scenario in code has none.
    pub(crate) fn of(record: &Record) -> Option<&Self> {
        record.scenario.origin.as_ref()?.downcast_ref()
    }
}

/// What was found for a step's text when the step was bound.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepMatch {
    /// The step's `definition` matched, with these arguments.
    Defined(Box<[StepArgument]>),
    /// Several definitions matched.
    Ambiguous(Box<[Candidate]>),
    /// No definition matched. Each of these snippets would be one.
    Undefined(Box<[String]>),
    /// No definition is to be named, as for a ready-made command step.
    Other,
}

impl StepMatch {
    /// Whether no definition matched, or several did.
    pub(crate) fn is_unresolved(&self) -> bool {
        matches!(self, Self::Undefined(_) | Self::Ambiguous(_))
    }
}

/// One of the definitions that match an ambiguous step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    #[serde(with = "place_text")]
    pub definition: Place,
    pub arguments: Box<[StepArgument]>,
}

/// What a placeholder or a capture group took from a step's text.
#[derive(Clone, Debug, Deserialize)]
pub struct StepArgument {
    /// The name of the placeholder's type, such as `int`. A capture group has none.
    pub parameter_type: Option<Cow<'static, str>>,
    /// Its first byte and its end in the text, unless it took no part in the match.
    pub span: Option<(u32, u32)>,
    /// The capture groups inside it.
    pub children: Box<[StepArgument]>,
}

// An array of its fields, as for the journal's steps and for the same reason.
impl Serialize for StepArgument {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.parameter_type, self.span, &self.children).serialize(serializer)
    }
}
