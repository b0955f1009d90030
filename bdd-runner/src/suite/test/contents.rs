//! Lists the tests that a document holds, and those of a crate's code.

use std::sync::OnceLock;

use bdd_documents::{At, Document, Pickle};
use bdd_runtime::registry::{self, Plan};
use bdd_runtime::{Options, Scenario};

use super::{Origin, Shared, Test};
use crate::Runner;
use crate::suite::names::{self, Names};
use crate::suite::{Contents, Error, Roots, is_ignore, set_option};

impl Contents {
    /// `path` is what the names of its tests start with.
    pub(in crate::suite) fn of_document(document: Document, path: &str, runner: &Runner) -> Self {
        let mut contents = Self::default();
        let document = &*Box::leak(Box::new(document));
        let shared = &*Box::leak(Box::new(Shared {
            document,
            stories: OnceLock::new(),
            binder: OnceLock::new(),
        }));
        let pickles = named_pickles(document, path, runner).unwrap_or_else(|error| {
            contents.errors.push(error);
            Vec::new()
        });
        // Scenarios inherit tags, and a wrong one is reported once.
        let mut last_refused = None;
        for (name, pickle) in pickles {
            let mut ignored = None;
            for tag in pickle.tags() {
                if is_ignore(&tag.name) {
                    ignored = Some("");
                } else if let Err(remedy) = set_option(&tag.name, &mut Options::default())
                    && last_refused < Some(tag.at)
                {
                    last_refused = Some(tag.at);
                    let place = format!("{}:{}:{}", document.path, tag.at.line, tag.at.column);
                    contents.errors.push(Error::BadTag {
                        place,
                        tag: tag.name.clone(),
                        remedy,
                    });
                }
            }
            contents.tests.push(Test {
                name,
                ignored,
                origin: Origin::Document(shared, pickle),
            });
        }
        contents
    }

    /// The scenarios in the code of the roots' crate, in the order of their source, then those of the sources.
    pub(in crate::suite) fn of_code(roots: &Roots, runner: &Runner) -> Self {
        let mut found = Vec::new();
        let mut errors = Vec::new();
        let is_needed = |plan: &&Plan| {
            roots
                .only
                .as_ref()
                .is_none_or(|name| name.contains(plan.name))
                && plan.module().split("::").next() == roots.code
        };
        for plan in registry::plans().filter(is_needed) {
            for row in 0..plan.tests() {
                match plan.lower(row, &runner.pipeline.extensions) {
                    Ok(scenario) => found.push((scenario, plan.details.ignored)),
                    Err(error) => errors.push(Error::Extension(error)),
                }
            }
        }
        found.sort_by(|(a, _), (b, _)| a.place.cmp(&b.place));
        for source in &runner.scenario_sources {
            match runner.scenarios_of(&**source) {
                Ok(scenarios) => {
                    found.extend(scenarios.into_iter().map(|scenario| (scenario, None)))
                }
                Err(error) => errors.push(Error::Extension(error)),
            }
        }
        let mut names = Names::default();
        let test = |(scenario, ignored): (Scenario, _)| {
            let name = names.distinct(names::one_line(&scenario.name));
            Test {
                name,
                ignored,
                origin: Origin::Code(Box::new(scenario)),
            }
        };
        Self {
            tests: found.into_iter().map(test).collect(),
            errors,
        }
    }
}

/// A pickle for each test of a document, with the name of that test.
fn named_pickles(
    document: &'static Document,
    path: &str,
    runner: &Runner,
) -> Result<Vec<(String, Pickle<'static>)>, Error> {
    let copies = runner
        .pickles(document)
        .map_err(|at| Error::TooManyCopies(format!("{}:{}", document.path, at.line)))?;
    let mut all = Vec::new();
    for pickles in copies {
        all.extend(names::of(path, &pickles).into_iter().zip(pickles));
    }
    if !runner.variants.is_empty() {
        all.sort_by_key(|(_, pickle)| pickle.at());
    }
    Ok(all)
}

impl Runner {
    /// The pickles of a document: one list, or one for each value of `config.each`.
    /// The error is the place of a scenario that would have too many copies.
    pub(crate) fn pickles<'a>(&self, document: &'a Document) -> Result<Vec<Vec<Pickle<'a>>>, At> {
        let with_value = |each: Option<&'static str>| {
            let mut pickles = document.pickles();
            for pickle in &mut pickles {
                pickle.each = each;
            }
            self.steps
                .with_copies(pickles)
                .map_err(|pickle| pickle.at())
        };
        if self.variants.is_empty() {
            return Ok(vec![with_value(None)?]);
        }
        let names = self.variants.iter().map(|it| &*it.name.to_string().leak());
        names.map(Some).map(with_value).collect()
    }
}
