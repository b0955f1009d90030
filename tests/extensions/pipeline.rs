//! The stages, and what a processor may do at each.

use bdd::{Config, Error, Outcome, Processor, Record, Run, Stage};

use crate::stories::{FAILING, PASSING};
use crate::with;

const STAGES: [Stage; 6] = [
    Stage::Scan,
    Stage::Execute,
    Stage::Report,
    Stage::Verdict,
    Stage::Store,
    Stage::Dispose,
];

struct Trace(Stage);

impl Processor for Trace {
    fn stage(&self) -> Stage {
        self.0
    }

    fn process(&self, record: &mut Record) -> Result<(), Error> {
        println!("{:?} after {} attempts", self.0, record.attempts.len());
        Ok(())
    }

    fn finish(&self, run: &Run) -> Result<(), Error> {
        println!("{:?} ends with {}", self.0, run.counts());
        Ok(())
    }
}

/// Turns a failure into a pass, and anything else into a failure.
struct Invert(Stage);

impl Processor for Invert {
    fn stage(&self) -> Stage {
        self.0
    }

    fn process(&self, record: &mut Record) -> Result<(), Error> {
        record.overrule(
            if record.outcome().is_failure() {
                Outcome::Passed
            } else {
                Outcome::Failed
            },
            "inverted",
        );
        Ok(())
    }
}

/// Returns whether `name` is one of this module's.
pub fn add(name: &str, config: &mut Config) -> bool {
    if name == "trace" {
        for stage in STAGES.into_iter().rev() {
            config.processor(Trace(stage));
        }
        return true;
    }
    let stage = STAGES
        .into_iter()
        .find(|stage| name == format!("invert-{stage:?}"));
    stage.map(|stage| config.processor(Invert(stage))).is_some()
}

#[test]
fn processors_go_in_stage_order() {
    with("trace", &[PASSING])
        .args(&["--nocapture"])
        .run()
        .passes()
        .shows_in_order(&[
            "Scan after 0",
            "Execute after 1",
            "Scenario: Enough funds",
            "Report after 1",
            "Verdict after 1",
            "Store after 1",
            "Dispose after 1",
            "Scan ends",
            "Dispose ends",
        ]);
}

#[test]
fn the_run_ends_once_whatever_its_outcome() {
    with("trace", &[PASSING])
        .run()
        .passes()
        .shows_once("Report ends with 1 scenario: 1 passed");
    with("trace", &[PASSING, FAILING])
        .run()
        .fails()
        .shows_once("Report ends with 2 scenarios: 1 passed, 1 failed");
}

#[test]
fn an_outcome_changes_at_the_verdict_stage_alone() {
    for stage in STAGES {
        let run = with(&format!("invert-{stage:?}"), &[FAILING]).run();
        if stage == Stage::Verdict {
            run.passes().shows("Counted as passed: inverted");
        } else {
            run.fails()
                .shows("Invert` failed: it changed an outcome, which only `Stage::Verdict` may do");
        }
    }
}

#[test]
fn a_pass_that_is_counted_as_a_failure_says_why() {
    with("invert-Verdict", &[PASSING])
        .run()
        .fails()
        .shows_once("Counted as failed: inverted");
}

#[test]
fn the_console_can_be_turned_off() {
    with("no-console", &[PASSING])
        .run()
        .passes()
        .lacks("Enough funds")
        .shows("1 scenario: 1 passed");
    with("no-console", &[FAILING])
        .run()
        .fails()
        .lacks("Wrong balance");
    with("no-console no-console", &[PASSING])
        .run()
        .fails()
        .shows("no processor is named `console`");
}
