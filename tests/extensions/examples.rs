//! The extensions in `src`.

use std::{env, fs};

use extensions::Withdrawals;
use serde_json::{Value, json};
use support::Run;

use crate::stories::{FAILING, FLAKY, KNOWN_BUG, PASSING, PENDING};
use crate::{scratch, with};

#[test]
fn the_text_reporter_replaces_the_console() {
    with("no-console text", &[FAILING]).run().fails().lacks("Scenario:").shows_in_order(&[
        "[failed] Wrong balance\n  [passed] Given an account holding 100\n  [failed] Then the balance is 1\n",
        "  because it is 100\n",
    ]);
}

fn with_json(extensions: &str, tests: &[&str]) -> (Run, Value) {
    let file = scratch(&format!("{extensions}.json"));
    let run = with(extensions, tests).env("JSON_FILE", &file).run();
    let report = fs::read(&file).unwrap_or_else(|error| panic!("{error}\n{run}"));
    fs::remove_file(file).unwrap();
    (run, serde_json::from_slice(&report).unwrap())
}

#[test]
fn the_json_reporter_gets_all_stories_also_after_a_failure() {
    let (run, report) = with_json("json", &[PASSING, FAILING]);
    run.fails();
    let scenarios = json!([{ "title": "Enough funds", "outcome": "passed" }, { "title": "Wrong balance", "outcome": "failed" }]);
    assert_eq!(
        report,
        json!([{ "title": "Withdraw cash", "narrative": [], "scenarios": scenarios }])
    );
}

#[test]
fn layers_stack_with_the_first_outermost() {
    const TIMED: &str = "`When the bank is called` took";
    with("timing", &[FLAKY]).run().fails();
    with("timing retry", &[FLAKY])
        .run()
        .passes()
        .shows_once(TIMED)
        .shows_in_order(&["call 1", "call 2", TIMED]);
    with("retry timing", &[FLAKY])
        .run()
        .passes()
        .shows_in_order(&[TIMED, "call 1", TIMED, "call 2", TIMED]);
}

#[test]
fn retrying_gives_up_and_leaves_pending_steps_alone() {
    let run = with("retry", &[FAILING]).run();
    assert_eq!(run.fails().output().matches("retrying").count(), 2, "{run}");
    with("retry", &[PENDING]).run().fails().lacks("retrying");
}

#[test]
fn the_humanizer_changes_names_but_no_given_text() {
    with("upper-case", &[PASSING])
        .run()
        .passes()
        .shows_in_order(&[
            "Story: WITHDRAW CASH",
            "Scenario: ENOUGH FUNDS",
            "Given an account holding 100",
            "When THE HOLDER TAKES 20",
        ]);
}

#[test]
fn a_narrative_comes_from_a_file() {
    let story = "Story: Withdraw cash\n  As a bank customer\n  I want to withdraw cash\n  So that I can pay at the market\n\n";
    with("narratives", &[PASSING]).run().passes().shows(story);
}

#[test]
fn only_a_known_failure_is_quarantined() {
    with("", &[KNOWN_BUG]).run().fails();
    with("quarantine", &[FAILING]).run().fails();
    with("quarantine", &[KNOWN_BUG])
        .run()
        .passes()
        .shows_in_order(&[
            "Counted as skipped: quarantined by @known_bug",
            "1 scenario: 1 skipped",
        ]);
}

const CSV: &str = "examples::withdrawals";

#[test]
fn withdrawals() {
    bdd::run(Withdrawals(
        env::var_os("CSV_FILE")
            .unwrap_or("tests/extensions/data/withdrawals.csv".into())
            .into(),
    ));
}

fn with_rows(name: &str, text: &str) -> Run {
    let file = scratch(name);
    fs::write(&file, text).unwrap();
    let run = with("", &[CSV]).env("CSV_FILE", &file).run();
    fs::remove_file(file).unwrap();
    run
}

#[test]
fn each_csv_row_runs_also_after_one_that_fails() {
    with_rows(
        "wrong.csv",
        "\u{feff}balance,amount,left\r\n9,1,7\r\n\r\n9,\t2,7\r\n",
    )
    .fails()
    .shows_in_order(&[
        "Scenario: Withdrawing 1 of 9",
        "✘ Then 7 is left",
        "2 scenarios: 1 passed, 1 failed",
    ]);
}

#[test]
fn a_source_that_errs_or_makes_nothing_fails_and_is_named() {
    const NAMED: &str = "the scenario source `extensions::withdrawals::Withdrawals` failed: ";
    with_rows("empty.csv", "balance,amount,left\n")
        .fails()
        .shows(&format!("{NAMED}it made no scenario"));
    with_rows("bad.csv", "balance,amount,left\n1,x\n")
        .fails()
        .shows(&format!("{NAMED}the row `1,x` is not"));
}

#[test]
fn all_of_them_work_in_one_configuration() {
    let all = "no-console text json timing retry upper-case narratives quarantine";
    let (run, report) = with_json(all, &[FLAKY, KNOWN_BUG, CSV]);
    run.passes()
        .lacks("Scenario:")
        .shows("4 scenarios: 3 passed, 1 skipped");
    assert_eq!(
        report[0]["scenarios"][1],
        json!({ "title": "Withdrawing 50 of 50", "outcome": "passed" })
    );
    assert_eq!(report[1]["title"], "WITHDRAW CASH");
    assert_eq!(report[1]["narrative"][0], "As a bank customer");
    assert_eq!(
        report[1]["scenarios"],
        json!([{ "title": "KNOWN BUG", "outcome": "skipped" }, { "title": "SLOW BANK", "outcome": "passed" }])
    );
}
