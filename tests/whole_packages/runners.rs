//! nextest, which lists the tests and then gives each a process of its own.

use support::Package;

use crate::placement::UNIT_TESTS;

#[test]
#[ignore = "needs nextest"]
fn nextest_lists_runs_and_fails_scenarios() {
    let package = Package::new("nextest").file("src/lib.rs", UNIT_TESTS);
    package
        .cargo("nextest run --success-output final")
        .passes()
        .shows("1 test run: 1 passed, 1 skipped")
        .shows_once("✔ Then it makes 4");
    package
        .cargo("nextest run --run-ignored all --no-fail-fast")
        .fails()
        .shows("2 tests run: 1 passed, 1 failed")
        .shows("✘ Then it makes 6")
        .lacks("✔ Then it makes 4");
}
