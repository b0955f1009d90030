//! A suite with two worlds, whose `main` sets up, filters and limits the run.

use std::sync::atomic::{AtomicBool, Ordering};

use cucumber::gherkin::{Feature, Rule, Scenario};
use cucumber::{World, given, then};
use futures::executor::block_on;

static IS_OPEN: AtomicBool = AtomicBool::new(false);
static IGNORED_HAS_RUN: AtomicBool = AtomicBool::new(false);

#[derive(Debug, Default, World)]
struct Cafe {
    is_fresh: bool,
    cups: u32,
}

#[derive(Debug, Default, World)]
struct Kitchen {
    is_clean: bool,
}

#[given("a fresh start")]
fn a_fresh_cafe(cafe: &mut Cafe) {
    cafe.is_fresh = true;
}

#[given("a fresh start")]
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
fn never_reached(_: &mut Cafe) {
    panic!("this step was to be left out");
}

#[then("the ignored scenario was asked for")]
fn was_asked_for(_: &mut Cafe) {
    IGNORED_HAS_RUN.store(true, Ordering::Relaxed);
}

fn is_wanted(_: &Feature, _: Option<&Rule>, scenario: &Scenario) -> bool {
    !scenario.tags.iter().any(|tag| tag == "wip") && !scenario.name.starts_with("Draft")
}

fn main() {
    IS_OPEN.store(true, Ordering::Relaxed);
    let cafe = Cafe::cucumber()
        .max_concurrent_scenarios(1)
        .fail_on_skipped();
    block_on(cafe.filter_run_and_exit("../tests/set_up/cafe.feature", is_wanted));
    assert!(IGNORED_HAS_RUN.load(Ordering::Relaxed));

    let kitchen = Kitchen::cucumber().fail_on_skipped();
    block_on(kitchen.run_and_exit("../tests/set_up/kitchen.feature"));
}
