//! The runner under test. `FIXTURE` turns on one of its extensions.

mod orders;
mod waiting;

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{env, process, thread};

use bdd::prelude::*;
use bdd::{Error, Processor, Record, Scenario, Stage};
use support::misdeeds;

bdd::main!("features");

fn is(fixture: &str) -> bool {
    env::var("FIXTURE").is_ok_and(|chosen| chosen == fixture)
}

#[given("a start")]
fn a_start() {
    println!("(a step ran)");
}

#[when("it acts")]
#[then("it holds")]
fn nothing() {}

#[then("it breaks")]
fn it_breaks() {
    panic!("broken on purpose");
}

#[then("it is to do")]
fn it_is_to_do() {
    todo!();
}

#[then("it is skipped")]
fn it_is_skipped() {
    bdd::skip("no printer");
}

#[then("it exits")]
fn it_exits() {
    process::exit(0);
}

#[then("it misbehaves")]
fn it_misbehaves() {
    misdeeds::commit("step");
}

#[then("it hangs")]
fn it_hangs() {
    thread::sleep(Duration::from_secs(64));
}

#[then("it holds on attempt {wanted}")]
fn holds_on(wanted: usize) {
    static ATTEMPTS: AtomicUsize = AtomicUsize::new(1);
    assert_eq!(ATTEMPTS.fetch_add(1, SeqCst), wanted);
}

#[then("{count} run at once")]
fn run_at_once(count: usize) {
    static ARRIVED: AtomicUsize = AtomicUsize::new(0);
    ARRIVED.fetch_add(1, SeqCst);
    let clock = Instant::now();
    while ARRIVED.load(SeqCst) < count {
        assert!(clock.elapsed().as_secs() < 20, "the others never came");
        thread::yield_now();
    }
}

/// Through a folder, so that it also holds between processes.
#[then("it is alone")]
fn it_is_alone() -> std::io::Result<()> {
    std::fs::create_dir("occupied")?;
    thread::sleep(Duration::from_millis(30));
    std::fs::remove_dir("occupied")
}

#[after_all]
fn take_down() {
    assert!(!is("after-all-fails"), "could not take down");
    if is("after-all-exits") {
        process::exit(0);
    }
}

struct Tagger;

impl Processor for Tagger {
    fn stage(&self) -> Stage {
        Stage::Scan
    }

    fn process(&self, record: &mut Record) -> Result<(), Error> {
        record
            .scenario
            .tags
            .extend((record.scenario.title == "One").then(|| "@added".to_owned()));
        Ok(())
    }
}

#[bdd::configure]
fn setup(config: &mut Config) {
    if is("source") {
        let made = || {
            Scenario::builder("Made")
                .when("it acts", || {})
                .then("it holds", || {})
                .build()
        };
        config.scenario_source(vec![made(), made()]);
    } else if is("each") {
        config.each("memory", || orders::Store::Memory);
        config.each("postgres", || orders::Store::Postgres);
        if let Ok(name) = env::var("THIRD_STORE") {
            config.each(&name, || orders::Store::Memory);
        }
    } else if is("tagger") {
        config.processor(Tagger);
    } else if is("configure-exits") {
        process::exit(0);
    }
}

#[story]
mod code {
    use super::*;

    #[scenario]
    #[example(number = 1)]
    #[example(number = 2)]
    fn rows(number: u32) {
        #[when("{number} is doubled")]
        let doubled = number * 2;
        #[then("it is even")]
        assert_eq!(doubled % 2, 0);
    }

    #[scenario]
    #[ignore = "fixture"]
    fn broken() {
        given(a_start());
        then(it_breaks());
    }

    #[scenario]
    #[cfg_attr(not(target_os = "none"), ignore)]
    fn ignored_here() {
        when(nothing());
        then(nothing());
    }
}
