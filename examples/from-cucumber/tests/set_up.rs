//! A suite with two worlds, whose hooks and configuration do what its `main` did.

use std::sync::atomic::{AtomicBool, Ordering};

use bdd::prelude::*;
use bdd::{Error, Processor, Record, Scenario, Stage};

static IS_OPEN: AtomicBool = AtomicBool::new(false);

#[derive(Default, State)]
#[state(new = Cafe::default)]
struct Cafe {
    is_fresh: bool,
    cups: u32,
}

#[derive(Default)]
struct Kitchen {
    is_clean: bool,
}

#[given("a fresh start", tags = "@cafe")]
fn a_fresh_cafe(cafe: &mut Cafe) {
    cafe.is_fresh = true;
}

#[given("a fresh start", tags = "@kitchen")]
fn a_fresh_kitchen(kitchen: &mut Kitchen) {
    kitchen.is_clean = true;
}

#[then("the cafe has been opened")]
fn has_been_opened(cafe: &mut Cafe) {
    assert!(cafe.is_fresh && IS_OPEN.load(Ordering::Relaxed));
}

#[then("no cup is sold")]
fn no_cup_is_sold(cafe: &mut Cafe) {
    assert_eq!(cafe.cups, 0);
}

#[then("the kitchen is clean")]
fn is_clean(kitchen: &mut Kitchen) {
    assert!(kitchen.is_clean);
}

#[then("this is never reached")]
fn never_reached() {
    panic!("this step was to be left out");
}

#[then("the ignored scenario was asked for")]
fn was_asked_for() {
    assert!(std::env::args().any(|word| word == "--ignored" || word == "--include-ignored"));
}

#[before_all]
async fn opening() {
    IS_OPEN.store(true, Ordering::Relaxed);
}

#[before]
fn skipping_drafts(scenario: &Scenario) {
    if scenario.title.starts_with("Draft") {
        bdd::skip("it is a draft");
    }
}

struct AllowSkipped;

impl Processor for AllowSkipped {
    fn stage(&self) -> Stage {
        Stage::Verdict
    }

    fn process(&self, record: &mut Record) -> Result<(), Error> {
        let is_allowed = record
            .scenario
            .tags
            .iter()
            .any(|tag| tag == "@allow.skipped");
        if is_allowed && record.outcome() == Outcome::Undefined {
            record.overrule(Outcome::Skipped, "a step is not written yet");
        }
        Ok(())
    }
}

#[bdd::configure]
fn setup(config: &mut Config) -> Result<(), Error> {
    config.threads = Some(1);
    config.tags = "not @wip".parse()?;
    config.processor(AllowSkipped);
    Ok(())
}

bdd::main!("tests/set_up");
