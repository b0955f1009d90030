//! The tests of a run: found, read, selected and put in order.
//!
//! This knows no command line: [`Suite::find`] discovers and selects, and [`Suite::run`] runs.

mod discover;
mod error;
mod names;
mod order;
mod pool;
mod select;
mod tags;
mod test;

use std::thread;

use bdd_documents::read;
use bdd_reports::{Holdings, Source};

use self::discover::{File, is_within};
pub use self::discover::{Roots, is_passed_over};
pub use self::error::Error;
pub use self::order::{Order, Shard};
pub use self::pool::{Ending, Observer};
use self::select::Filter;
pub use self::select::{Ignored, Selection, read_rerun_file, without_lines};
pub(crate) use self::tags::{is_ignore, set_option};
pub use self::test::Test;
pub(crate) use self::test::provide_each;
use crate::Runner;
use crate::flags::RunFlags;

/// Fewer are read sooner than a thread is started.
const DOCUMENTS_A_THREAD: usize = 8;

pub struct Suite {
    /// In the order that they start.
    pub tests: Vec<Test>,
    /// How many of those that were read are not among them.
    pub(crate) filtered_out: usize,
    /// Those of the filtered out that the tag expression does not match.
    left_out: usize,
    tags_must_match: bool,
    /// All tests that were read.
    holdings: Holdings,
}

/// The tests of a document or of the code, and what is wrong there.
#[derive(Default)]
struct Contents {
    tests: Vec<Test>,
    errors: Vec<Error>,
}

impl Suite {
    /// Reads only the documents that `selection` can match, and reports the errors of all of them.
    /// `wanted` is a front end's own filter.
    pub fn find(
        runner: &Runner,
        roots: &Roots,
        selection: &Selection,
        flags: &RunFlags,
        mut wanted: impl FnMut(&Test) -> bool,
    ) -> Result<Self, Vec<Error>> {
        let mut errors = Vec::new();
        let files = roots.files(&mut errors);
        let mut filter = Filter::new(selection, roots, &files).map_err(|error| vec![error])?;
        // A document is promising if it has a scenario, or was not read.
        let (needed, mut promising): (Vec<_>, Vec<_>) =
            files.iter().partition(|file| filter.needs(file));
        let mut tests = Vec::new();
        for (file, contents) in needed.iter().zip(read_all(&needed, runner, flags)) {
            if !contents.tests.is_empty() {
                promising.push(file);
            }
            tests.extend(contents.tests);
            errors.extend(contents.errors);
        }
        let code = Contents::of_code(roots, runner);
        tests.extend(code.tests);
        errors.extend(code.errors);
        refuse(errors)?;
        refuse(empty_roots(roots, &promising))?;
        if promising.is_empty() && tests.is_empty() {
            return Err(vec![Error::NoScenario]);
        }

        let found = tests.len();
        let mut holdings = Holdings::at(tests.iter().map(Test::place));
        tests.retain(|test| {
            let is_selected = filter.selects(test) && wanted(test);
            if let Some(reason) = test.ignored {
                let is_shown = is_selected && selection.ignored == Ignored::Stay;
                holdings.ignored.push(bdd_reports::Ignored {
                    name: test.name.clone(),
                    file: test.place().0.to_owned(),
                    reason: reason.to_owned(),
                    record: is_shown.then(|| test.unstarted(runner)),
                });
            }
            is_selected
        });
        refuse(filter.unmatched())?;
        let named = tests.len();
        let expression = runner.tags.to_string();
        // An extension that adds tags does so as the scenario runs, so then the runner selects.
        if !expression.is_empty() && !runner.pipeline.extensions.may_change_tags() {
            tests.retain(|test| runner.tags.matches(&test.tags()));
        }
        // The tags of the environment reach every test binary, and may be meant for another. So may a name.
        let is_test_binary = roots.code.is_some() || runner.under_libtest;
        let tags_must_match = flags.tags.is_some() || !is_test_binary;
        if tags_must_match && named > 0 && tests.is_empty() {
            return Err(vec![Error::NothingTagged(expression)]);
        }

        let left_out = named - tests.len();
        arrange(&mut tests, selection.ignored, flags).map_err(|error| vec![error])?;
        Ok(Self {
            filtered_out: found - tests.len(),
            left_out,
            tags_must_match,
            holdings,
            tests,
        })
    }
}

impl Runner {
    /// Fails the run. A document's text is kept, so that messages can give its mistakes as parse errors.
    pub fn refuse(&self, errors: impl IntoIterator<Item = Error>) {
        for error in errors {
            self.fail(&error);
            if let Error::Unreadable(read::FileError {
                path,
                text: Some(text),
                ..
            }) = error
            {
                self.reporter.keep(Source::new(path, text.into()));
            }
        }
    }
}

fn refuse(errors: Vec<Error>) -> Result<(), Vec<Error>> {
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

/// The contents of each file, in order.
fn read_all(files: &[&File], runner: &Runner, flags: &RunFlags) -> Vec<Contents> {
    let read_one = |file: &&File| match read::file_as(&file.real, &file.place) {
        Ok(document) => Contents::of_document(document, &file.path, runner),
        Err(error) => Contents {
            tests: Vec::new(),
            errors: vec![Error::Unreadable(error)],
        },
    };
    let read_part = |part: &[&File]| part.iter().map(read_one).collect::<Vec<_>>();
    let threads = flags.threads_for(files.len() / DOCUMENTS_A_THREAD);
    if threads == 1 {
        return read_part(files);
    }
    thread::scope(|scope| {
        let start = |part| {
            (
                part,
                thread::Builder::new().spawn_scoped(scope, move || read_part(part)),
            )
        };
        let readers: Vec<_> = files
            .chunks(files.len().div_ceil(threads))
            .map(start)
            .collect();
        let mut contents = Vec::new();
        for (part, reader) in readers {
            contents.extend(match reader {
                Ok(reader) => reader.join().expect("reading a document does not panic"),
                // The system has no more threads to give.
                Err(_) => read_part(part),
            });
        }
        contents
    })
}

/// An error for each root in which no document is `promising`.
fn empty_roots(roots: &Roots, promising: &[&File]) -> Vec<Error> {
    let is_empty = |root: &&str| {
        let real = roots.base.join(root).canonicalize().unwrap_or_default();
        !promising
            .iter()
            .any(|file| file.real.starts_with(&real) || is_within(&file.path, root))
    };
    roots
        .needed()
        .into_iter()
        .filter(is_empty)
        .map(|root| Error::Empty(root.to_owned()))
        .collect()
}

/// Applies `--ignored`, the shard and the order. Shards come first, so that each machine may have its own seed.
fn arrange(tests: &mut Vec<Test>, ignored: Ignored, flags: &RunFlags) -> Result<(), Error> {
    if ignored == Ignored::RunAlone {
        // A listing can only say of a scenario without steps that it is ignored, or nextest would pass it.
        tests.retain(|test| test.ignored.is_some() || (!flags.strict && test.has_no_steps()));
    }
    if ignored != Ignored::Stay {
        for test in tests.iter_mut() {
            test.ignored = None;
        }
    }
    if let Some(shard) = flags.shard {
        let total = tests.len();
        *tests = shard.deal(std::mem::take(tests));
        if total > 0 && tests.is_empty() {
            return Err(Error::EmptyShard(shard, total));
        }
    }
    flags.order.arrange(tests);
    Ok(())
}
