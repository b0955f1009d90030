//! The tests of a run: found, read, selected and put in order.

use bdd_runtime::Session;

use super::discover::{File, is_within};
use super::select::Filter;
use super::{Ignored, Refusal, Roots, Selection, Settings, Test};
use crate::read;

pub struct Suite {
    /// In the order that they start.
    pub tests: Vec<Test>,
    /// How many of those that were read are not among them.
    pub filtered_out: usize,
    /// Those of the filtered out that the tag expression does not match.
    pub(super) left_out: usize,
}

impl Suite {
    /// Reads only the documents that `selection` can match, and reports the mistakes of all of them.
    /// `wanted` is a front end's own filter.
    pub fn find(
        session: &Session,
        roots: &Roots,
        selection: &Selection,
        settings: &Settings,
        wanted: &dyn Fn(&Test) -> bool,
    ) -> Result<Self, Vec<Refusal>> {
        let mut refusals = Vec::new();
        let files = roots.files(&mut refusals);
        let mut filter = Filter::new(selection, roots, &files).map_err(|refusal| vec![refusal])?;
        let (mut tests, mut promising) = (Vec::new(), Vec::new());
        for file in &files {
            if !filter.needs(file) || add_tests(file, &mut tests, &mut refusals) {
                promising.push(file);
            }
        }
        tests.extend(Test::of_code(roots.code, session, &mut refusals));
        if refusals.is_empty() {
            refusals = empty_roots(roots, &promising);
        }
        if refusals.is_empty() && promising.is_empty() && tests.is_empty() {
            refusals.push(Refusal::NoScenario);
        }

        let found = tests.len();
        tests.retain(|test| filter.selects(test) && wanted(test));
        if refusals.is_empty() {
            refusals = filter.unmatched();
        }
        let (config, named) = (session.config(), tests.len());
        let expression = config.tags.to_string();
        // An extension that adds tags does so as the scenario runs, so then the session selects.
        if !expression.is_empty() && !config.may_change_tags() {
            tests.retain(|test| config.tags.matches(&test.tags()));
        }
        if refusals.is_empty() && named > 0 && tests.is_empty() {
            refusals.push(Refusal::NothingTagged(expression));
        }
        if !refusals.is_empty() {
            return Err(refusals);
        }

        let left_out = named - tests.len();
        arrange(&mut tests, selection.ignored, settings);
        Ok(Self { filtered_out: found - tests.len(), left_out, tests })
    }
}

/// Returns whether the document has a scenario.
fn add_tests(file: &File, tests: &mut Vec<Test>, refusals: &mut Vec<Refusal>) -> bool {
    let before = tests.len();
    match read::file_as(&file.real, &file.path) {
        Ok(document) => Test::of_document(document, tests, refusals),
        Err(unreadable) => refusals.push(Refusal::Unreadable(unreadable)),
    }
    tests.len() > before
}

/// `promising` are the documents that have a scenario, or were not read.
fn empty_roots(roots: &Roots, promising: &[&File]) -> Vec<Refusal> {
    let is_empty = |root: &&String| {
        let real = roots.base.join(root).canonicalize().unwrap_or_default();
        let excused = roots.lenient && !promising.is_empty() && !real.is_dir();
        !excused && !promising.iter().any(|file| file.real.starts_with(&real) || is_within(&file.path, root))
    };
    roots.paths.iter().filter(is_empty).cloned().map(Refusal::Empty).collect()
}

/// Shards come before the order, so that each machine may have its own seed.
fn arrange(tests: &mut Vec<Test>, ignored: Ignored, settings: &Settings) {
    let mut position = 0;
    tests.retain_mut(|test| {
        // A listing can only say of a scenario without steps that it is ignored, or nextest would pass it.
        if ignored == Ignored::RunAlone && test.ignored.is_none() && (settings.strict || !test.has_no_steps()) {
            return false;
        }
        test.ignored.take_if(|_| ignored != Ignored::Stay);
        position += 1;
        settings.shard.is_none_or(|shard| shard.holds(position - 1))
    });
    settings.order.arrange(tests);
}
