//! The scenarios that a command line selects.

use std::collections::BTreeMap;
use std::path::Path;

use bdd_commands::grammar::Step;
use bdd_documents::{At, Format};
use bdd_runner::Runner;
use bdd_runner::suite::{Roots, Selection, Suite, Test, read_rerun_file, without_lines};
use bdd_runtime::console::counted;

use crate::Error;
use crate::options::Options;

/// The scenarios that a command line asks for.
pub struct Chosen {
    pub suite: Suite,
    /// How many the filters left out.
    pub left_out: usize,
    /// Whether steps are read as bbt reads them.
    pub bbt: bool,
}

impl Options {
    /// It is an error if they select no scenario.
    pub fn choose(&self, runner: &Runner) -> Result<Chosen, Error> {
        let (roots, selection) = self.places()?;
        let mut left_out = 0;
        let wanted = |test: &Test| {
            if is_prose(test) {
                return false;
            }
            let kept = self.filters.keep(test);
            left_out += usize::from(!kept);
            kept
        };
        let suite =
            Suite::find(runner, &roots, &selection, &self.run, wanted).map_err(Error::Suite)?;
        match (suite.tests.is_empty(), left_out, self.filters.fruitless()) {
            (false, left_out, None) => Ok(Chosen {
                suite,
                left_out,
                bbt: runner.commands.settings().bbt,
            }),
            (false, _, Some(text)) => Err(Error::NothingHolds(text.to_owned())),
            (true, 0, _) => Err(Error::NothingToRun),
            (true, left_out, _) => Err(Error::AllFilteredOut(left_out)),
        }
    }

    /// Unlike a test binary, the command has no documents but those that its arguments point into.
    fn places(&self) -> Result<(Roots, Selection), Error> {
        let mut paths = Vec::new();
        let mut filters = Vec::new();
        // Whether any argument selects less than a whole file or folder.
        let mut narrowed = false;
        for word in self.paths() {
            let path = Path::new(word);
            match word.strip_prefix('@').filter(|_| !path.exists()) {
                Some(rerun_file) => {
                    let places =
                        read_rerun_file(rerun_file).map_err(|error| Error::Suite(vec![error]))?;
                    let files = places.iter().map(|place| without_lines(place));
                    paths.extend(
                        files
                            .filter(|file| Format::of(file).is_some())
                            .map(str::to_owned),
                    );
                    filters.push(word.clone());
                    narrowed = true;
                }
                None if path.exists() => {
                    paths.push(word.clone());
                    filters.push(
                        Path::new(".").join(word).display().to_string()
                            + if path.is_dir() { "/" } else { "" },
                    );
                }
                None => {
                    // A folder has no lines, so `docs:3` is only a path that does not exist.
                    let file = Some(without_lines(word)).filter(|file| !Path::new(file).is_dir());
                    paths.push(file.unwrap_or(word).to_owned());
                    filters.push(word.clone());
                    narrowed = true;
                }
            }
        }
        if paths.is_empty() {
            return Err(Error::NothingListed(self.paths().join(" ")));
        }
        paths.dedup();
        if !narrowed {
            filters.clear();
        }
        let selection = Selection {
            filters,
            ignored: self.ignored,
            ..Selection::default()
        };
        Ok((
            Roots {
                paths,
                ..Roots::default()
            },
            selection,
        ))
    }
}

/// Many a README has the heading `Example` above some prose. One that says `Scenario` still lacks its steps.
fn is_prose(test: &Test) -> bool {
    test.has_no_steps()
        && test.written().is_some_and(|(document, pickle)| {
            document.format.is_prose()
                && !pickle
                    .scenario
                    .keyword
                    .to_ascii_lowercase()
                    .starts_with("scenario")
        })
}

impl Chosen {
    /// The command has no steps but its sentences, so any other is a mistake in its document.
    pub fn check_sentences(&self) -> Result<(), Error> {
        // Example rows and the scenarios below a background share their lines.
        let mut errors = BTreeMap::new();
        for (document, pickle) in self
            .suite
            .tests
            .iter()
            .filter(|test| test.ignored.is_none())
            .filter_map(Test::written)
        {
            for step in pickle.steps() {
                if let Err(error) = Step::of(&step, self.bbt).read() {
                    let path = &document.path;
                    let At { line, column } = step.source.at;
                    let shown = format!("{}{}", step.source.keyword, step.text);
                    let describe = || format!("{path}:{line}:{column}: {shown}\n{error}");
                    errors.entry((path, line)).or_insert_with(describe);
                }
            }
        }
        if errors.is_empty() {
            Ok(())
        } else {
            Err(Error::Undefined(errors.into_values().collect()))
        }
    }

    /// A line, unless there are none. The closing line of a run does not count them.
    pub fn left_out_by_filters(&self) -> String {
        left_out(self.left_out, "filters")
    }

    /// A line for each kind of scenario that would not run.
    pub fn omissions(&self) -> String {
        let tests = self.suite.tests.iter();
        let ignored = tests.filter(|test| test.ignored.is_some()).count();
        self.left_out_by_filters() + &left_out(ignored, "`@ignore`")
    }
}

fn left_out(count: usize, cause: &str) -> String {
    match count {
        0 => String::new(),
        _ => format!("{} left out by {cause}\n", counted(count, "scenario")),
    }
}
