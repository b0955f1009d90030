//! The tests of a run: found, read, selected and put in order.

use std::sync::Mutex;
use std::thread;

use bdd_runtime::lean::Listed;
use bdd_runtime::{Session, lock};

use super::discover::{File, is_within};
use super::select::Filter;
use super::{Ignored, Refusal, Roots, Selection, Settings, Test};
use crate::read;

/// Fewer are read sooner than a thread is started.
const DOCUMENTS_A_THREAD: usize = 8;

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
        let mut documents = files
            .iter()
            .map(|file| (file, filter.needs(file).then(Contents::default)))
            .listed();
        read_all(&mut documents, settings);
        for (file, contents) in documents {
            if contents
                .as_ref()
                .is_none_or(|contents| !contents.tests.is_empty())
            {
                promising.push(file);
            }
            let mut contents = contents.unwrap_or_default();
            tests.append(&mut contents.tests);
            refusals.append(&mut contents.refusals);
        }
        tests.extend(Test::of_code(roots, session, &mut refusals));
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
        arrange(&mut tests, selection.ignored, settings).map_err(|refusal| vec![refusal])?;
        Ok(Self {
            filtered_out: found - tests.len(),
            left_out,
            tests,
        })
    }
}

/// What a document holds.
#[derive(Default)]
struct Contents {
    tests: Vec<Test>,
    refusals: Vec<Refusal>,
}

/// Reads each document that has a place for its contents.
fn read_all(documents: &mut [(&File, Option<Contents>)], settings: &Settings) {
    let threads = settings
        .threads_for(documents.iter().filter(|it| it.1.is_some()).count() / DOCUMENTS_A_THREAD);
    let queue = Mutex::new(documents.iter_mut());
    let next = || lock(&queue).next();
    let work = || {
        while let Some((file, contents)) = next() {
            let Some(Contents { tests, refusals }) = contents else {
                continue;
            };
            match read::file_as(&file.real, &file.path) {
                Ok(document) => Test::of_document(document, tests, refusals),
                Err(unreadable) => refusals.push(Refusal::Unreadable(unreadable)),
            }
        }
    };
    thread::scope(|scope| {
        // If the system has no more threads to give, those that there are do the work.
        (1..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
        work();
    });
}

/// `promising` are the documents that have a scenario, or were not read.
fn empty_roots(roots: &Roots, promising: &[&File]) -> Vec<Refusal> {
    let is_empty = |root: &&str| {
        let real = roots.base.join(root).canonicalize().unwrap_or_default();
        let excused = roots.lenient && !promising.is_empty() && !real.is_dir();
        !excused
            && !promising
                .iter()
                .any(|file| file.real.starts_with(&real) || is_within(&file.path, root))
    };
    roots
        .needed()
        .into_iter()
        .filter(is_empty)
        .map(|root| Refusal::Empty(root.to_owned()))
        .listed()
}

/// Shards come before the order, so that each machine may have its own seed.
fn arrange(tests: &mut Vec<Test>, ignored: Ignored, settings: &Settings) -> Result<(), Refusal> {
    let mut position = 0;
    tests.retain_mut(|test| {
        // A listing can only say of a scenario without steps that it is ignored, or nextest would pass it.
        if ignored == Ignored::RunAlone
            && test.ignored.is_none()
            && (settings.strict || !test.has_no_steps())
        {
            return false;
        }
        test.ignored.take_if(|_| ignored != Ignored::Stay);
        position += 1;
        settings.shard.is_none_or(|shard| shard.holds(position - 1))
    });
    settings.order.arrange(tests);
    match settings.shard {
        Some(shard) if position > 0 && tests.is_empty() => {
            Err(Refusal::EmptyShard(shard, position))
        }
        _ => Ok(()),
    }
}
