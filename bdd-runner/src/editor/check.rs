//! Takes a document as far as a run does before its first hook.

use std::collections::BTreeMap;

use bdd_documents::{At, Binder, Document, Pickle, Section, Stories, read};
use bdd_runtime::{Options, Outcome};

use super::{Definition, Location};
use crate::Runner;
use crate::suite::{self, is_ignore, provide_each, set_option};

/// The rows of an outline may each fail a step in a way of their own. A few are enough to show.
const PROBLEMS_A_PLACE: usize = 3;

/// A text to check.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub path: String,
    pub text: String,
    /// Whether values are parsed by the user's own `FromStr`.
    pub parse_values: bool,
}

/// What only the definitions can tell of a text. Each definition is given as its index in [`definitions`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    pub problems: Vec<Problem>,
    /// The line of a step, and a definition that matches it.
    pub uses: Vec<(u32, usize)>,
}

/// What is wrong with the step, tag or heading at a place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problem {
    pub at: At,
    pub message: String,
    /// For an undefined step: the definition that is most like it.
    pub nearest: Option<usize>,
    /// For an undefined step: code that would define it.
    pub snippet: Option<String>,
}

/// One for each wording and keyword. Their files are as rustc was given them.
pub fn definitions(runner: &Runner) -> Vec<Definition> {
    let wordings = runner.steps.wordings().into_iter();
    wordings
        .map(|wording| {
            let place = &wording.definition.place;
            Definition {
                roles: vec![wording.role],
                pattern: wording.pattern,
                parts: wording.parts,
                doc: wording.doc.to_owned(),
                location: Some(Location {
                    file: (*place.file).into(),
                    line: place.line,
                    column: place.column,
                }),
            }
        })
        .collect()
}

/// Finds what would fail a run, except for the mistakes that the reader finds by itself.
pub fn check(runner: &Runner, question: &Question) -> Findings {
    let (Some(document), errors) = read::despite_errors(&question.path, question.text.clone())
    else {
        return Findings::default();
    };
    let stories = Stories::of(&document);
    let mut check = Check {
        runner,
        binder: Binder::new(&document, &stories, &runner.steps, false),
        parse_values: question.parse_values,
        damaged: damaged_sections(&document, &errors),
        problems: BTreeMap::new(),
        uses: Vec::new(),
    };
    match runner.pickles(&document) {
        Ok(pickles) => pickles.iter().flatten().for_each(|it| check.scenario(it)),
        Err(at) => check.refuse(at, suite::Error::too_many_copies()),
    }
    check.uses.sort_unstable();
    check.uses.dedup();
    let problems = check.problems.into_values().flatten();
    Findings {
        problems: problems.map(Found::into_problem).collect(),
        uses: check.uses,
    }
}

struct Check<'a> {
    runner: &'a Runner,
    binder: Binder<'a>,
    parse_values: bool,
    /// The places of the headings that have a mistake below them, in order.
    damaged: Vec<At>,
    problems: BTreeMap<At, Vec<Found>>,
    uses: Vec<(u32, usize)>,
}

struct Found {
    problem: Problem,
    /// The line of the first example that has it, if the step's text comes from that.
    row: Option<u32>,
}

impl Found {
    fn into_problem(mut self) -> Problem {
        if let Some(line) = self.row {
            self.problem.message += &format!("\nnote: with the example on line {line}");
        }
        self.problem
    }
}

impl Check<'_> {
    fn scenario(&mut self, pickle: &Pickle<'_>) {
        let mut is_ignored = false;
        for tag in pickle.tags() {
            is_ignored |= is_ignore(&tag.name);
            if let Err(remedy) = set_option(&tag.name, &mut Options::default()) {
                self.refuse(tag.at, suite::Error::bad_tag(&tag.name, remedy));
            }
        }
        let (mut scenario, trials) = self.binder.trial(pickle, self.parse_values);
        for trial in &trials {
            let line = trial.source.at.line;
            self.uses
                .extend(trial.wordings.iter().map(|&wording| (line, wording)));
        }
        // What does not run fails no run.
        if is_ignored || !self.runner.tags.matches(&scenario.tags) {
            return;
        }
        provide_each(&mut scenario, pickle, self.runner);
        self.runner.pipeline.check_order(&mut scenario);

        let mut sections = (pickle.backgrounds.iter().copied())
            .chain([pickle.scenario])
            .chain(&pickle.scenario.children);
        let is_damaged = sections.any(|it| self.damaged.binary_search(&it.at).is_ok());
        for (step, trial) in scenario.planned_steps().iter().zip(trials) {
            let Some(problem) = step.obstacle.as_deref().or(trial.misfit.as_ref()) else {
                continue;
            };
            // The reader may have lost a step, a block or an example, and the rest would be blamed for that.
            let is_about_wording =
                matches!(problem.outcome, Outcome::Undefined | Outcome::Ambiguous);
            if is_damaged && (!is_about_wording || trial.source.text.contains('<')) {
                continue;
            }
            let mut message = problem.message.clone();
            let snippet = trial
                .snippet
                .filter(|_| problem.outcome == Outcome::Undefined);
            // An editor offers the snippet as a fix, so the message need not hold it.
            if let Some(rest) = snippet.as_deref().and_then(|it| message.strip_suffix(it)) {
                message = rest.trim_end().trim_end_matches(':').to_owned() + " with the quick fix";
            }
            let is_filled = step.text != trial.source.text;
            self.add(Found {
                row: (pickle.example.filter(|_| is_filled)).map(|example| example.row.at.line),
                problem: Problem {
                    at: trial.source.at,
                    message,
                    nearest: trial.nearest,
                    snippet,
                },
            });
        }
    }

    fn refuse(&mut self, at: At, message: String) {
        let problem = Problem {
            at,
            message,
            ..Problem::default()
        };
        self.add(Found { problem, row: None });
    }

    /// Scenarios share backgrounds, outlines and tags, and what is wrong there is told once.
    fn add(&mut self, found: Found) {
        let known = self.problems.entry(found.problem.at).or_default();
        let is_same = |known: &Found| known.problem.message == found.problem.message;
        if known.len() < PROBLEMS_A_PLACE && !known.iter().any(is_same) {
            known.push(found);
        }
    }
}

/// The place of the last heading above each error.
fn damaged_sections(document: &Document, errors: &[read::Error]) -> Vec<At> {
    fn last_above(sections: &[Section], line: u32) -> Option<At> {
        let above = sections.partition_point(|section| section.at.line <= line);
        let section = sections[..above].last()?;
        last_above(&section.children, line).or(Some(section.at))
    }
    let lines = errors.iter().map(|error| error.at.line);
    lines
        .filter_map(|line| last_above(&document.sections, line))
        .collect()
}
