//! The first example of the page on documents, under Cargo and nextest.

use support::Package;

use crate::manual::blocks;

const PAGE: &str = include_str!("../../docs/documents.md");

/// With the documents in a plain test.
fn plain(name: &str) -> Package {
    with_manifest(name, "").file(
        "tests/features.rs",
        &blocks(PAGE, "rust,no_run,test_harness", "")[0],
    )
}

fn with_manifest(name: &str, more: &str) -> Package {
    let manifest = blocks(PAGE, "toml", "")[0].replace("git = \"…\"", "path = CHECKOUT");
    Package::with_manifest(name, &format!("edition = '2024'\n{manifest}\n{more}")).file(
        "tests/features/basket.feature",
        &blocks(PAGE, "gherkin", "")[0],
    )
}

/// The same source with `bdd::main!` in place of its test.
fn with_main() -> String {
    let source = blocks(PAGE, "rust,no_run,test_harness", "").remove(0);
    let (steps, _) = source.split_once("#[test]").expect("it ends with a test");
    format!("{steps}{}", blocks(PAGE, "rust,no_run", "bdd::main!")[0])
}

fn package(name: &str, with_own_harness: bool) -> Package {
    let harness = blocks(PAGE, "toml", "").remove(1);
    with_manifest(name, if with_own_harness { &harness } else { "" })
        .file("tests/features.rs", &with_main())
}

const WRONG: &str = "## Scenario: Wrong\n- Given a basket of 1 apples\n- Then it holds 2 apples\n";

#[test]
fn a_plain_test_needs_no_setting_in_the_manifest() {
    let package = plain("documents-plainly");
    package
        .cargo("test")
        .passes()
        .shows("test features ... ok")
        .lacks("warning");
    let package = package.file("tests/features/wrong.md", WRONG);
    package
        .cargo("test")
        .fails()
        .shows("1 of 2 scenarios failed:\n    tests/features/wrong.md:1: Wrong");
}

#[test]
#[ignore = "needs nextest"]
fn nextest_runs_the_plain_test() {
    let package = plain("documents-plainly-in-nextest");
    package
        .cargo("nextest run")
        .exits(0)
        .shows("1 test run: 1 passed");
    let package = package.file("tests/features/wrong.md", WRONG);
    package
        .cargo("nextest run")
        .fails()
        .shows("1 of 2 scenarios failed");
}

#[test]
fn cargo_runs_it_and_sees_a_new_document_without_compiling() {
    let package = package("documents", true);
    package
        .cargo("test")
        .passes()
        .shows("basket.feature::apples_add_up ... ok")
        .lacks("warning");
    let package = package.file("tests/features/wrong.md", WRONG);
    package
        .cargo("test")
        .fails()
        .shows("1 passed; 1 failed")
        .lacks("Compiling documents");
    package.cargo("test apples_add_up").passes();
}

#[test]
fn under_the_standard_harness_it_fails_with_the_remedy() {
    package("documents-in-libtest", false)
        .cargo("test")
        .fails()
        .shows("`harness = false`");
}

#[test]
fn a_plain_test_that_rustc_would_drop_does_not_compile() {
    let tests = "mod inner { #[test] fn adding() {} }
        #[test] #[scenario] fn a_scenario() { given(a_basket(1)); then(it_holds(1)); }";
    let source = with_main() + tests;
    let package = package("documents-and-plain", true).file("tests/features.rs", &source);
    package
        .cargo("test")
        .is_refused()
        .shows("the test `adding` would never run");
}

#[test]
#[ignore = "needs nextest"]
fn nextest_runs_each_scenario_of_a_document() {
    let package = package("documents-in-nextest", true)
        .file("tests/features/wrong.md", WRONG)
        .file(
            "tests/features/空 白.feature",
            "Feature: F\nScenario: 空\n@ignore\nScenario: Later\nGiven nothing\n",
        );
    let run = package.cargo("nextest run --no-fail-fast");
    run.fails()
        .shows("2 tests run: 1 passed, 1 failed, 2 skipped")
        .shows("✘ Then it holds 2 apples");
    package
        .cargo("nextest run --no-fail-fast --run-ignored only")
        .fails()
        .shows("2 tests run: 0 passed, 2 failed");
}
