//! An extension that fails, fails the run under its name.

use std::env;
use std::pin::Pin;

use bdd::{
    AsyncExecutor, Config, Error, Humanizer, Outcome, Processor, Record, Run, Scenario,
    ScenarioSource, Step, StepExecutor, StepResult, Story, StorySource,
};

use crate::stories::{FAILING, PASSING};
use crate::with;

fn fault<T>() -> Result<T, Error> {
    assert!(env::var_os("PANIC").is_none(), "out of order");
    Err("out of order".into())
}

struct Broken;

impl Processor for Broken {
    fn process(&self, _: &mut Record) -> Result<(), Error> {
        fault()
    }
}

impl StepExecutor for Broken {
    fn execute(&self, _: &Step, _: &mut dyn FnMut() -> StepResult) -> StepResult {
        panic!("out of order")
    }
}

impl Humanizer for Broken {
    fn humanize(&self, _: &str) -> String {
        panic!("out of order")
    }
}

impl StorySource for Broken {
    fn complete(&self, _: &mut Story) -> Result<(), Error> {
        fault()
    }
}

impl ScenarioSource for Broken {
    fn scenarios(&self) -> Result<Vec<Scenario>, Error> {
        fault()
    }
}

impl AsyncExecutor for Broken {
    fn block_on(&self, _: Pin<&mut dyn Future<Output = ()>>) {
        panic!("out of order")
    }
}

struct BrokenAtTheEnd;

impl Processor for BrokenAtTheEnd {
    fn finish(&self, _: &Run) -> Result<(), Error> {
        fault()
    }
}

struct Whitewash;

impl StepExecutor for Whitewash {
    fn execute(&self, _: &Step, next: &mut dyn FnMut() -> StepResult) -> StepResult {
        next().map_err(|mut problem| {
            problem.outcome = Outcome::Passed;
            problem
        })
    }
}

pub fn add(name: &str, config: &mut Config) -> Result<(), Error> {
    match name {
        "processor" => config.processor(Broken),
        "finish" => config.processor(BrokenAtTheEnd),
        "step-executor" => config.step_executor(Broken),
        "humanizer" => config.humanizer(Broken),
        "story-source" => config.story_source(Broken),
        "scenario-source" => config.scenario_source(Broken),
        "async-executor" => config.async_executor(Broken),
        "whitewash" => config.step_executor(Whitewash),
        "configuration" => return fault(),
        _ => return Err(format!("no extension is named `{name}`").into()),
    };
    Ok(())
}

#[test]
#[ignore = "fixture"]
fn broken_source() {
    bdd::run(Broken);
}

#[test]
fn each_kind_is_named_whether_it_errs_or_panics() {
    for (extension, test, named) in [
        (
            "processor",
            PASSING,
            "processor `extensions::faults::Broken`",
        ),
        (
            "finish",
            PASSING,
            "processor `extensions::faults::BrokenAtTheEnd`",
        ),
        (
            "step-executor",
            PASSING,
            "step executor `extensions::faults::Broken`",
        ),
        (
            "humanizer",
            PASSING,
            "humanizer `extensions::faults::Broken`",
        ),
        (
            "story-source",
            PASSING,
            "story source `extensions::faults::Broken`",
        ),
        (
            "",
            "faults::broken_source",
            "scenario source `extensions::faults::Broken`",
        ),
        ("configuration", PASSING, "configuration `setup`"),
        (
            "async-executor",
            PASSING,
            "async executor `extensions::faults::Broken`",
        ),
    ] {
        for run in [
            with(extension, &[test]).run(),
            with(extension, &[test]).env("PANIC", "1").run(),
        ] {
            assert_eq!(run.status.code(), Some(101), "{run}");
            run.shows(&format!("the {named} failed: out of order"));
        }
    }
}

#[test]
fn a_layer_cannot_call_a_problem_a_pass() {
    with("whitewash", &[FAILING])
        .run()
        .fails()
        .shows("the step executor `extensions::faults::Whitewash` failed");
}

#[test]
fn a_source_in_the_configuration_is_refused_under_libtest() {
    with("scenario-source", &[PASSING])
        .run()
        .fails()
        .shows_in_order(&["Broken` would never run", "`bdd::run`"]);
}
