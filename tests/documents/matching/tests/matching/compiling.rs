//! What needs a compiler: patterns that are refused, and snippets that must not be.

use support::Package;

use crate::document;

#[rustversion::attr(
    not(stable(1.95)),
    ignore = "needs Rust 1.95, whose wording the snapshots hold"
)]
#[test]
fn a_bad_pattern_is_an_error_on_its_literal() {
    trybuild::TestCases::new().compile_fail("tests/compile_errors/*.rs");
}

const UNDEFINED: [&str; 16] = [
    "Given I sell 3 \"figs\" and 'dates' for -1.5",
    "Given I sell for",
    "Given I-sell for",
    "When type",
    "When self",
    "Then 42",
    "Then 3rd of 1.2.3 isn't Bob's",
    "* either/or (perhaps) {this} }{ \\ and \\( \"open",
    "Given 一只猫",
    "Given 一只狗",
    "Given 99999999999999999999 grains, \"a \\\" b\"",
    "Given 1 2 3 4 5 6 7 8 9 in a row",
    "Given both 1\n| a |\n```\nb\n```",
    "Given a price",
    "When it breaks 2 times (fails)",
    "Given \u{202e} a\ttab",
];

#[test]
fn snippets_compile_when_pasted_and_define_their_steps() {
    let scenarios: String = UNDEFINED
        .iter()
        .map(|step| format!("Scenario: S\n{step}\n"))
        .collect();
    let feature = format!("Feature: F\n{scenarios}");
    let run = document(
        "a.feature",
        &feature,
        &["--skip", "from_code", "--report", "message"],
    );
    let messages = run
        .stdout
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let snippets = messages.filter_map(|message| {
        Some(
            message["suggestion"]["snippets"][0]["code"]
                .as_str()?
                .to_owned(),
        )
    });
    let snippets: Vec<_> = snippets.collect();
    assert_eq!(snippets.len(), UNDEFINED.len(), "{run}");

    let manifest = "edition = '2021'\n[dependencies]\nbdd-story = { path = CHECKOUT, features = ['documents'] }";
    let source = format!(
        "#![deny(warnings)]\nbdd::main!(\"a.feature\");\n#[bdd::given(\"taken\")]\nfn a_price() {{}}\n{}",
        snippets.concat()
    );
    Package::with_manifest("snippets", manifest)
        .file("src/main.rs", &source)
        .file("a.feature", &feature)
        .cargo("run -- --report none")
        .shows(&format!("{} pending", UNDEFINED.len()));
}
