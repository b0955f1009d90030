//! The documents of a run: those that its scenarios were read from, and one made up for each story in code.

use std::rc::Rc;
use std::time::SystemTime;

use bdd_runtime::generated::Definition;
use bdd_runtime::lean::Keys;
use bdd_runtime::{Error, Place, Record, Run, Story};
use serde_json::Value;

use super::json::Ids;
use super::synthesis;
use crate::Report;

/// Reads a run's documents again when messages are wanted, so that the run need keep only their text.
pub trait Describer: Sync {
    /// Whether the definition's pattern is a regular expression.
    fn is_regex(&self, definition: &'static Definition) -> bool;

    /// What only this process can say of its run, such as how steps matched. It comes back in a report's `notes`.
    fn note(&self, run: &Run) -> String;

    /// Passes on each document, with the records that it takes out of `stories`, and returns the envelopes that come
    /// before the definitions. `uri` gives a path a URI of its own. No id is a plain number.
    fn documents<'a>(
        &self,
        report: &Report,
        stories: &mut [(Option<&Story>, Vec<&'a Record>)],
        uri: &mut dyn FnMut(&str) -> String,
        take: &mut dyn FnMut(Document<'a>) -> Result<(), Error>,
    ) -> Result<Vec<Value>, Error>;
}

/// What Cucumber knows of a document before anything runs.
pub struct Document<'a> {
    pub uri: String,
    pub source: String,
    pub media_type: &'static str,
    /// The `gherkinDocument`, unless there are errors.
    pub tree: Value,
    /// Its `parseError`s.
    pub errors: Vec<Value>,
    pub pickles: Vec<Pickle<'a>>,
}

/// A scenario or an example row of a document.
pub struct Pickle<'a> {
    pub record: &'a Record,
    pub message: Value,
    pub keyword: String,
    pub step_lines: Vec<Value>,
    /// When it started, if its place in the run was the user's choice.
    pub turn: Option<SystemTime>,
    /// For each step, as far as it is known.
    pub matches: Vec<Option<Matches>>,
}

/// The definitions that match a step's text.
pub struct Matches {
    /// The place of each, and its `stepMatchArguments`.
    pub candidates: Rc<[(Place, Value)]>,
    /// The `snippets` that would define the step, if there is no candidate.
    pub snippets: Option<Value>,
}

/// Passes on each document, and returns the describer's other envelopes. Every record is in exactly one document.
pub(crate) fn each<'a>(
    report: &'a Report,
    describer: Option<&dyn Describer>,
    ids: &mut Ids,
    take: &mut dyn FnMut(Document<'a>) -> Result<(), Error>,
) -> Result<Vec<Value>, Error> {
    let (mut uris, mut stories, mut envelopes) =
        (Keys::default(), report.run.stories(), Vec::new());
    if let Some(describer) = describer {
        envelopes = describer.documents(
            report,
            &mut stories,
            &mut |path| unique(path, &mut uris),
            take,
        )?;
    }
    for (story, records) in stories {
        if !records.is_empty() {
            take(synthesis::document(story, &records, &mut uris, ids))?;
        }
    }
    Ok(envelopes)
}

/// `wanted`, with a number before its extension if it is taken. Two packages may use the same path.
pub(super) fn unique(wanted: &str, taken: &mut Keys) -> String {
    let (stem, extension) = wanted.split_at(
        wanted
            .rfind(".feature")
            .or(wanted.rfind('.'))
            .unwrap_or(wanted.len()),
    );
    let (mut uri, mut number) = (wanted.to_owned(), 1);
    while !taken.insert(&uri) {
        number += 1;
        uri = format!("{stem}-{number}{extension}");
    }
    uri
}
