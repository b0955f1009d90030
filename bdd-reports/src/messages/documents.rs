//! The documents of a run: those that its scenarios were read from, and one made up for each story in code.

use std::collections::{HashMap, HashSet};
use std::ptr;

use bdd_runtime::registry::Definition;
use bdd_runtime::{Error, Record};
use serde_json::Value;

use super::{Ids, synthesis};
use crate::{Origin, ParameterType, Report, Source};

/// What the reports need from the crate that reads and matches documents.
pub trait Describer: Sync {
    /// Whether the definition's pattern is a regular expression.
    fn is_regex(&self, definition: &'static Definition) -> bool;

    /// The user's types that this binary's definitions take.
    fn parameter_types(&self) -> Vec<ParameterType>;

    /// Describes a document, with a pickle for each of `records` that it holds. Every id starts with `id_prefix`.
    fn document<'a>(
        &self,
        source: &Source,
        uri: String,
        id_prefix: &str,
        records: &[&'a Record],
    ) -> Document<'a>;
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
}

/// Passes on each document. Every record is in exactly one.
pub(crate) fn each<'a>(
    report: &'a Report,
    describer: Option<&dyn Describer>,
    ids: &mut Ids,
    take: &mut dyn FnMut(Document<'a>) -> Result<(), Error>,
) -> Result<(), Error> {
    let stories = report.run.stories();
    let mut uris = HashSet::new();
    let mut described = HashSet::new();
    if let Some(describer) = describer {
        let mut by_source: HashMap<u64, Vec<&Record>> = HashMap::new();
        for &record in stories.iter().flat_map(|(_, records)| records) {
            if let Some(origin) = Origin::of(record) {
                by_source.entry(origin.source.key).or_default().push(record);
            }
        }
        let mut sources = report.sources.clone();
        sources.sort_by(|a, b| a.path.cmp(&b.path));
        for (number, source) in sources.iter().enumerate() {
            let uri = unique(&source.path.replace('\\', "/"), &mut uris);
            let records = by_source.remove(&source.key).unwrap_or_default();
            let document = describer.document(source, uri, &format!("{number}-"), &records);
            described.extend(
                document
                    .pickles
                    .iter()
                    .map(|pickle| ptr::from_ref(pickle.record)),
            );
            take(document)?;
        }
    }
    for (story, mut records) in stories {
        records.retain(|&record| !described.contains(&ptr::from_ref(record)));
        if !records.is_empty() {
            take(synthesis::document(story, &records, &mut uris, ids))?;
        }
    }
    Ok(())
}

/// `wanted`, with a number before its extension if it is taken. Two packages may use the same path.
pub(super) fn unique(wanted: &str, taken: &mut HashSet<String>) -> String {
    let dot = wanted.rfind(".feature").or(wanted.rfind('.'));
    let (stem, extension) = wanted.split_at(dot.unwrap_or(wanted.len()));
    let mut uri = wanted.to_owned();
    let mut number = 1;
    while !taken.insert(uri.clone()) {
        number += 1;
        uri = format!("{stem}-{number}{extension}");
    }
    uri
}
