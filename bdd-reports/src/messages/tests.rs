//! Results that no step has must still reach a consumer, which looks only at steps and hooks.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bdd_runtime::{Attempt, Example, Outcome, Place, Record, Role, Run, Scenario, Step, StepKind};
use serde_json::Value;

use crate::{Origin, Report, Source, StepMatch, formats};

fn entry(kind: StepKind, text: &str, outcome: Outcome) -> Step {
    let mut step = Step::new(kind, "Given ".into(), text.to_owned(), Place::caller());
    step.outcome = outcome;
    step
}

fn attempt(steps: Vec<Step>) -> Attempt {
    Attempt {
        steps,
        started: SystemTime::UNIX_EPOCH,
        duration: Duration::ZERO,
    }
}

fn passing(text: &str) -> Record {
    let mut record = Record::new(Scenario::default());
    record.attempts.push(attempt(vec![entry(
        StepKind::Step(Role::Given),
        text,
        Outcome::Passed,
    )]));
    record
}

fn report(records: Vec<Record>) -> Report {
    let mut run = Run::default();
    let now = SystemTime::UNIX_EPOCH;
    run.records = records;
    Report::of(run, now, now)
}

fn written(format: &str, report: &Report) -> String {
    let mut out = Vec::new();
    formats::write(format, report, formats::Setting::default(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[track_caller]
fn assert_shows(report: &Report, status: &str, reason: &str) {
    for (format, status) in [
        ("message", status.to_uppercase()),
        ("json", status.to_owned()),
    ] {
        let text = written(format, report);
        assert!(
            text.contains(&format!(r#""status":"{status}""#)) && text.contains(reason),
            "{text}"
        );
    }
}

#[test]
fn a_fault_or_a_verdict_is_a_result() {
    let mut faulty = passing("a till");
    faulty.faults.push("the processor panicked".to_owned());
    assert_shows(&report(vec![faulty]), "failed", "the processor panicked");

    let mut overruled = passing("a till");
    overruled.overrule(Outcome::Failed, "too slow");
    assert_shows(&report(vec![overruled]), "failed", "too slow");

    assert_shows(
        &report(vec![Record::new(Scenario::default())]),
        "skipped",
        "Verdict",
    );
}

#[test]
fn a_fault_of_the_run_is_a_result() {
    let mut unfinished = report(vec![passing("a till")]);
    unfinished.unfinished.push("shop".to_owned());
    assert_shows(&unfinished, "failed", "`shop` has not ended");

    let mut faulty = report(Vec::new());
    faulty.run.faults.push("no report".to_owned());
    assert_shows(&faulty, "failed", "no report");
}

#[test]
fn a_test_case_lists_the_entries_of_all_its_attempts() {
    let mut record = passing("a till");
    record.attempts.insert(
        0,
        attempt(vec![entry(StepKind::SetUp, "", Outcome::Failed)]),
    );
    record.attempts[1]
        .steps
        .push(entry(StepKind::CleanUp, "", Outcome::Failed));
    let text = written("message", &report(vec![record]));
    let case: Value = serde_json::from_str(
        text.lines()
            .find(|line| line.contains("testSteps"))
            .unwrap(),
    )
    .unwrap();
    let steps = case["testCase"]["testSteps"].as_array().unwrap();
    let hooks: Vec<_> = steps
        .iter()
        .map(|step| step.get("hookId").is_some())
        .collect();
    assert_eq!(hooks, [true, false, true]);
}

#[test]
fn rows_that_no_outline_gives_are_scenarios_of_their_own() {
    let rows = [("1", "one item"), ("2", "two items")].map(|(count, text)| {
        let mut row = passing(text);
        row.scenario.example = Some(Example {
            values: vec![("count".into(), count.into())],
            ..Example::default()
        });
        row
    });
    let text = written("message", &report(rows.into()));
    assert!(
        text.contains("Given one item")
            && text.contains("Given two items")
            && !text.contains("Outline"),
        "{text}"
    );
}

#[test]
fn an_outline_has_the_placeholders_of_its_template_and_no_others() {
    let rows = ["1 of 1", "2 of 1"].map(|text| {
        let mut row = passing(text);
        row.scenario.step_templates = vec!["<count> of 1".to_owned()];
        row.scenario.example = Some(Example {
            values: vec![
                ("all".into(), "1".into()),
                ("count".into(), text[..1].into()),
            ],
            ..Example::default()
        });
        row
    });
    let text = written("message", &report(rows.into()));
    assert!(text.contains(r"Given <count> of 1\n"), "{text}");
}

#[test]
fn a_skipped_step_gets_a_definition_only_if_it_could_have_run() {
    for (found, is_defined) in [
        (StepMatch::Other, true),
        (StepMatch::Undefined([].into()), false),
        (StepMatch::Ambiguous([].into()), false),
    ] {
        let mut record = passing("a till");
        record.attempts[0].steps[0].outcome = Outcome::Skipped;
        record.scenario.origin = Some(Arc::new(Origin {
            source: Source::new("a.feature".to_owned(), "".into()),
            matches: vec![found],
        }));
        let text = written("message", &report(vec![record]));
        assert_eq!(text.contains(r#"{"stepDefinition":"#), is_defined, "{text}");
    }
}
