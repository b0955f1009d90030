//! Which processes of Cargo's and nextest's make one run.

use std::fs;

use bdd_reports::{Report, journal};
use support::Package;

/// A test binary with one scenario. Cargo's target directory is shared, so the results go to a report of its own.
fn binary(title: &str, step: &str) -> String {
    format!(
        r#"#[bdd::configure]
        fn setup(config: &mut bdd::Config) {{ config.report("html:page.html"); }}
        #[test]
        fn {title}() {{ bdd::run(bdd::Scenario::builder("{title}").given("a list", |_: &mut Vec<u8>| ()).then("it runs", |_: &Vec<u8>| {step}).build()); }}"#
    )
}

fn read(path: &str) -> String {
    fs::read_to_string(support::scratch_folder().join("packages").join(path)).unwrap()
}

#[test]
fn a_report_covers_every_binary_of_the_latest_cargo_test_and_no_more() {
    let package = Package::new("journal").file("tests/a.rs", &binary("quokka", "()"));
    let package = package.file("tests/b.rs", &binary("wombat", "()"));
    let shown = || ["quokka", "wombat"].map(|title| read("journal/page.html").contains(title));
    package.cargo("test").passes();
    assert_eq!(shown(), [true, true]);
    assert!(package.cargo("test wombat").status.success());
    assert_eq!(shown(), [false, true]);
}

#[test]
#[ignore = "needs nextest"]
fn a_test_that_nextest_retries_is_one_scenario_with_two_attempts() {
    let flaky = r#"{
        std::fs::write("id", std::env::var("NEXTEST_RUN_ID").unwrap()).unwrap();
        assert_eq!(std::env::var("NEXTEST_ATTEMPT").unwrap(), "2");
    }"#;
    let package = Package::new("journal-nextest").file("tests/a.rs", &binary("flaky", flaky));
    package.cargo("nextest run --retries 1").passes();
    let scratch = support::scratch_folder().join("packages/target/bdd");
    let path = journal::latest(&scratch, Some(&read("journal-nextest/id"))).unwrap();
    let report: Report = journal::read(&fs::read(path).unwrap()).unwrap();
    assert!(report.passed(), "{:?}", report.faults());
    assert_eq!(
        report
            .run
            .records
            .iter()
            .map(|record| record.attempts.len())
            .collect::<Vec<_>>(),
        [2]
    );
}
