//! One test, from whichever source. A document's scenario is made only when its turn comes.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use bdd_runtime::registry::{self, Plan};
use bdd_runtime::{Options, Record, Scenario, Variant};

use super::names::{self, Names};
use super::{Contents, Error, Roots};
use crate::Runner;
use crate::flags::RunFlags;

use bdd_documents::{Argument, At, Binder, Document, Pickle, Section, Stories};

pub struct Test {
    pub name: String,
    /// Why it is ignored, if it is. The reason may be empty.
    pub ignored: Option<&'static str>,
    origin: Origin,
}

enum Origin {
    Document(&'static Shared, Pickle<'static>),
    Code(Box<Scenario>),
}

/// What the tests of one document share. Like their records, it lives as long as the process.
struct Shared {
    document: &'static Document,
    stories: OnceLock<Stories>,
    binder: OnceLock<Binder<'static>>,
}

impl Shared {
    fn stories(&self) -> &Stories {
        self.stories.get_or_init(|| Stories::of(self.document))
    }
}

impl Contents {
    /// `path` is what the names of its tests start with.
    pub(super) fn of_document(document: Document, path: &str, runner: &Runner) -> Self {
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
    pub(super) fn of_code(roots: &Roots, runner: &Runner) -> Self {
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

impl Test {
    pub fn title(&self) -> String {
        match &self.origin {
            Origin::Document(_, pickle) => match pickle.each {
                Some(name) => format!("{} ({name})", pickle.title()),
                None => pickle.title(),
            },
            Origin::Code(scenario) => scenario.title.clone(),
        }
    }

    pub fn tags(&self) -> Cow<'_, [String]> {
        match &self.origin {
            Origin::Document(_, pickle) => Cow::Owned(pickle.all_tags()),
            Origin::Code(scenario) => Cow::Borrowed(&scenario.tags),
        }
    }

    /// Its file and line.
    pub fn place(&self) -> (&str, u32) {
        match &self.origin {
            Origin::Document(shared, pickle) => (&shared.document.path, pickle.at().line),
            Origin::Code(scenario) => (&scenario.place.file, scenario.place.line),
        }
    }

    /// The document and the pickle that it is, unless it is in code.
    pub fn written(&self) -> Option<(&Document, &Pickle<'_>)> {
        match &self.origin {
            Origin::Document(shared, pickle) => Some((shared.document, pickle)),
            Origin::Code(_) => None,
        }
    }

    pub fn has_no_steps(&self) -> bool {
        self.written()
            .is_some_and(|(_, pickle)| !pickle.has_steps())
    }

    /// The lines of its file that are part of it, or of a heading or background above it.
    pub(super) fn lines(&self) -> Vec<RangeInclusive<u32>> {
        let (file, own) = self.place();
        let mut lines = vec![RangeInclusive::new(own, own)];
        match &self.origin {
            Origin::Document(_, pickle) => {
                let examples = pickle.example.map(|example| example.section);
                let sections = [
                    &pickle.parents,
                    &pickle.backgrounds,
                    &[pickle.scenario][..],
                    examples.as_slice(),
                ];
                lines.extend(sections.concat().into_iter().map(own_lines));
            }
            Origin::Code(scenario) => {
                let steps = scenario
                    .planned_steps()
                    .iter()
                    .filter(|step| step.place.file == file);
                lines.extend(steps.map(|step| step.place.line..=step.place.line));
            }
        }
        lines
    }

    /// What the reports show of it if it is ignored.
    pub(super) fn unstarted(&self, runner: &Runner) -> Record {
        Record::unstarted(match &self.origin {
            Origin::Document(shared, pickle) => {
                let mut scenario = shared.stories().unbound(pickle, self.name.clone());
                provide_each(&mut scenario, pickle, runner);
                scenario
            }
            Origin::Code(made) => Scenario::clone(made),
        })
    }

    /// Matches its steps to their definitions.
    pub(super) fn scenario(&self, runner: &'static Runner, flags: &RunFlags) -> Scenario {
        let mut scenario = match &self.origin {
            Origin::Document(shared, pickle) => {
                let binder = shared.binder.get_or_init(|| {
                    Binder::new(
                        shared.document,
                        shared.stories(),
                        &runner.steps,
                        flags.strict,
                    )
                });
                let mut scenario = binder.scenario(pickle, self.name.clone());
                for tag in pickle.tags() {
                    // A malformed one has kept the run from starting.
                    let _ = set_option(&tag.name, &mut scenario.options);
                }
                provide_each(&mut scenario, pickle, runner);
                scenario
            }
            Origin::Code(made) => {
                let mut scenario = Scenario::clone(made);
                scenario.name.clone_from(&self.name);
                scenario
            }
        };
        scenario.options.dry_run |= flags.dry_run;
        scenario
    }
}

/// Gives the scenario its value of `config.each`, if it has one.
pub(crate) fn provide_each(scenario: &mut Scenario, pickle: &Pickle<'_>, runner: &Runner) {
    let is_its_value = |variant: &&Variant| pickle.each == Some(&*variant.name);
    if let Some(variant) = runner.variants.iter().find(is_its_value) {
        scenario.provide(variant);
    }
}

/// From its first tag to its last step or its table's header, without its children.
fn own_lines(section: &Section) -> RangeInclusive<u32> {
    let mut last = section
        .rows
        .first()
        .map_or(section.at.line, |header| header.at.line);
    if let Some(step) = section.steps.last() {
        last = match step.arguments.last() {
            Some(Argument::Table(rows)) => rows.last().map_or(step.at.line, |row| row.at.line),
            Some(Argument::DocString(block)) => {
                block.at.line + block.content.lines().count() as u32 + 1
            }
            None => step.at.line,
        };
    }
    section
        .tags
        .first()
        .map_or(section.at.line, |tag| tag.at.line.min(section.at.line))..=last
}

pub(crate) fn is_ignore(tag: &str) -> bool {
    tag.eq_ignore_ascii_case("@ignore")
}

/// Applies a tag that stands for an option, such as `@serial` or `@retry(2).after(1s)`. Any other is the user's.
/// The error says how to write the tag.
pub(crate) fn set_option(tag: &str, options: &mut Options) -> Result<(), &'static str> {
    if let Some((retry, pause)) = tag.to_ascii_lowercase().split_once(".after(")
        && (retry == "@retry" || retry.starts_with("@retry("))
    {
        let pause = bdd_syntax::duration::parse(pause.strip_suffix(')').unwrap_or_default());
        options.retry_after = pause
            .map_err(|_| "give a time in `ms`, `s`, `m` or `h`, as in `@retry(2).after(1s)`")?;
        return set_option(retry, options);
    }
    let (name, value) = tag
        .split_once('(')
        .map_or((tag, None), |(name, rest)| (name, Some(rest)));
    let inside = || {
        value
            .and_then(|rest| rest.strip_suffix(')'))
            .unwrap_or_default()
    };
    match (&*name.to_ascii_lowercase(), value) {
        ("@serial", None) => options.serial = true,
        ("@start_paused", None) => options.start_paused = true,
        ("@keep_going", None) => options.keep_going = true,
        ("@retry", None) => options.retry = Some(1),
        ("@retry", Some(_)) => {
            options.retry = Some(
                inside()
                    .parse()
                    .map_err(|_| "give the number of further attempts, as in `@retry(2)`")?,
            );
        }
        ("@timeout", Some(_)) => {
            let limit = bdd_syntax::duration::parse(inside());
            options.timeout = Some(
                limit.map_err(|_| "give a time in `ms`, `s`, `m` or `h`, as in `@timeout(5s)`")?,
            );
        }
        _ => {}
    }
    Ok(())
}
