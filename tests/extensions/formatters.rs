//! Formatters from another crate.

use support::Launch;

#[test]
#[ignore = "fixture"]
fn fixture() {
    bdd::run(
        bdd::Scenario::builder("Pushing")
            .given("a list", |_: &mut Vec<u8>| {})
            .then("it starts empty", |list: &Vec<u8>| assert!(list.is_empty()))
            .build(),
    );
}

fn chosen(name: &str) -> Launch {
    crate::with(name, &["formatters::fixture"]).env("BDD_REPORT", format!("none,{name}"))
}

#[test]
fn tally_counts_the_scenarios() {
    chosen("tally").run().passes().shows_once("scenarios: 1\n");
}

#[test]
fn listing_reads_and_checks_its_option() {
    let with = |options| chosen("listing").env("BDD_REPORT_OPTIONS", options).run();
    with("{}").passes().shows_once("- Pushing\n");
    with(r#"{"listing": {"bullet": "=>"}}"#)
        .passes()
        .shows_once("=> Pushing\n");
    assert!(
        !with(r#"{"listing": {"bullet": 1}}"#)
            .shows("`bullet` must be a string")
            .status
            .success()
    );
}
