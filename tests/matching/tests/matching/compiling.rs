//! What needs a compiler: patterns that are refused, and snippets that must not be.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::document;

#[test]
fn a_bad_pattern_is_an_error_on_its_literal() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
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
    let scenarios: String = UNDEFINED.iter().map(|step| format!("Scenario: S\n{step}\n")).collect();
    let feature = format!("Feature: F\n{scenarios}");
    let run = document("a.feature", &feature, &["--skip", "from_code", "--report", "message"]);
    let messages = run.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let snippets =
        messages.filter_map(|message| Some(message["suggestion"]["snippets"][0]["code"].as_str()?.to_owned()));
    let snippets: Vec<_> = snippets.collect();
    assert_eq!(snippets.len(), UNDEFINED.len(), "{run}");

    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("snippets");
    let manifest = format!(
        "[workspace]\n[package]\nname = 'snippets'\nedition = '2021'\n[[bin]]\nname = 'snippets'\npath = 'main.rs'\n\
         [dependencies]\nbdd-story = {{ path = {}, features = ['documents'] }}\n",
        serde_json::Value::from(checkout.to_str()),
    );
    let source = format!(
        "#![deny(warnings)]\nbdd::main!(\"a.feature\");\n#[bdd::given(\"taken\")]\nfn a_price() {{}}\n{}",
        snippets.concat()
    );
    fs::create_dir_all(&package).unwrap();
    for (name, text) in [("Cargo.toml", manifest), ("main.rs", source), ("a.feature", feature)] {
        fs::write(package.join(name), text).unwrap();
    }
    fs::copy(checkout.join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--offline", "--target-dir=target", "--", "--report", "none"]).current_dir(&package);
    let output =
        cargo.env_remove("NEXTEST").env_remove("NEXTEST_RUN_ID").env("BDD_RUN_ID", "snippets").output().unwrap();
    let output = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.contains(&format!("{} pending", UNDEFINED.len())), "{output}");
}
