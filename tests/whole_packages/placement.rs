//! Scenarios inside `src/`, beside the private code that they test.

use support::Package;

pub const UNIT_TESTS: &str = include_str!("fixtures/unit_tests.rs");

#[test]
fn a_library_tests_its_private_functions() {
    Package::new("in-library")
        .file("src/lib.rs", UNIT_TESTS)
        .cargo("test --lib")
        .passes()
        .shows("test tests::doubles ... ok")
        .shows("  ✔ When 2 is doubled\n  ✔ Then it makes 4\n");
}

#[test]
fn a_program_does_too_and_a_failure_fails_cargo() {
    Package::new("in-program")
        .file(
            "src/main.rs",
            &format!("{UNIT_TESTS}\nfn main() {{ println!(\"{{}}\", quadruple(1)); }}"),
        )
        .cargo("test -- --include-ignored")
        .fails()
        .shows("1 passed; 1 failed")
        .shows("✘ Then it makes 6");
}
