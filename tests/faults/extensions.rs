//! Settings of the whole run, and extensions that would hide a failure.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;
use std::{env, thread};

use bdd::prelude::*;
use bdd::{
    Error, Outcome, Processor, Record, Stage, Step, StepExecutor, StepResult, Story, StorySource,
};
use support::{Launch, Run};

struct Layer(fn(&mut dyn FnMut() -> StepResult) -> StepResult);

impl StepExecutor for Layer {
    fn execute(&self, _: &Step, next: &mut dyn FnMut() -> StepResult) -> StepResult {
        self.0(next)
    }
}

/// Before a scenario has run its outcome is already skipped, so this seems to change nothing.
struct SkipsEarly;

impl Processor for SkipsEarly {
    fn stage(&self) -> Stage {
        Stage::Scan
    }

    fn process(&self, record: &mut Record) -> Result<(), Error> {
        record.overrule(Outcome::Skipped, "unseen");
        Ok(())
    }
}

struct Tagger;

impl StorySource for Tagger {
    fn complete(&self, story: &mut Story) -> Result<(), Error> {
        story.tags.push("@added".to_owned());
        Ok(())
    }
}

#[bdd::configure]
fn setup(config: &mut Config) {
    match env::var("SETTING").as_deref() {
        Ok("keep going") => config.keep_going = true,
        Ok("retry") => config.retry = 1,
        Ok("timeout") => config.timeout = Some(Duration::from_millis(20)),
        Ok("skip first") => _ = config.step_executor(Layer(|_| bdd::skip("not today"))),
        Ok("skip after") => {
            _ = config.step_executor(Layer(|next| next().or_else(|_| bdd::skip("never mind"))))
        }
        Ok("relabel") => {
            config.step_executor(Layer(|next| {
                next().map_err(|mut failure| {
                    failure.outcome = Outcome::Skipped;
                    failure
                })
            }));
        }
        Ok("pass on") => _ = config.step_executor(Layer(|next| next())),
        Ok("unfinished") => _ = config.step_executor(Layer(|_| todo!("this layer"))),
        Ok("skips early") => _ = config.processor(SkipsEarly),
        Ok("tagger") => _ = config.story_source(Tagger),
        _ => {}
    }
}

#[given]
fn a_start() {}

#[then("it passes from call {first}")]
fn it_passes_from(first: u32) {
    static CALLS: AtomicU32 = AtomicU32::new(1);
    let call = CALLS.fetch_add(1, Ordering::Relaxed);
    assert!(call >= first, "call {call} is too soon");
}

#[then]
fn it_is_slow() {
    thread::sleep(Duration::from_millis(500));
}

#[scenario]
#[ignore = "fixture"]
fn fails_once() {
    given(a_start());
    then(it_passes_from(2));
    and(it_passes_from(1));
}

#[scenario(retry = 0)]
#[ignore = "fixture"]
fn is_never_retried() {
    given(a_start());
    then(it_passes_from(2));
}

#[scenario]
#[ignore = "fixture"]
fn slow() {
    given(a_start());
    then(it_is_slow());
}

#[scenario(timeout = "1m")]
#[ignore = "fixture"]
fn slow_with_leave() {
    given(a_start());
    then(it_is_slow());
}

#[story]
mod told {
    use super::*;

    #[scenario]
    #[ignore = "fixture"]
    fn passes() {
        given(a_start());
        then(it_passes_from(1));
    }
}

fn run(setting: &str, fixture: &str) -> Run {
    Launch::exact(&[&format!("extensions::{fixture}")])
        .env("SETTING", setting)
        .run()
}

#[test]
fn keep_going_holds_for_the_whole_run() {
    run("", "fails_once")
        .fails()
        .shows("- And it passes")
        .lacks("tokio");
    run("keep going", "fails_once")
        .fails()
        .shows("✔ And it passes");
}

#[test]
fn retry_holds_for_the_scenarios_that_state_none() {
    run("retry", "fails_once").passes().shows("flaky");
    run("retry", "is_never_retried").fails();
}

#[test]
fn timeout_holds_for_the_scenarios_that_state_none() {
    run("timeout", "slow").fails().shows("timed out after 20ms");
    run("timeout", "slow_with_leave").passes();
}

#[test]
fn a_layer_may_skip_a_step_but_not_its_failure() {
    run("skip first", "fails_once").passes().shows("1 skipped");
    for layer in ["skip after", "relabel", "pass on"] {
        run(layer, "fails_once")
            .fails()
            .shows("1 scenario: 1 failed")
            .shows("too soon")
            .lacks("step executor");
    }
}

#[test]
fn an_unfinished_layer_is_a_failure_and_is_named_at_its_step() {
    let run = run("unfinished", "fails_once");
    run.fails().shows_in_order(&[
        "✘ Given a start",
        "the step executor `faults::extensions::Layer` failed",
        "- Then",
    ]);
}

#[test]
fn an_outcome_cannot_be_fixed_beforehand_and_no_step_runs_after_the_fault() {
    run("skips early", "fails_once")
        .fails()
        .shows("only `Stage::Verdict` may")
        .lacks("too soon");
}

#[test]
fn the_tags_that_a_story_source_adds_select() {
    let launch = Launch::exact(&["extensions::told::passes"]).env("SETTING", "tagger");
    launch
        .env("BDD_TAGS", "@added")
        .run()
        .passes()
        .shows("1 scenario: 1 passed");
}
