//! Which `console` blocks are steps.

use crate::{assert_reads, assert_refuses};

const BLOCK: &str = "```console\n$ a\n```\n";
const STEP: &str = r#"Then the terminal shows console"$ a""#;

#[test]
fn each_is_a_step_under_a_scenario_that_has_none() {
    let text =
        format!("# Scenario: s\nProse.\n{BLOCK}\n```sh\nb\n```\nMore.\n\n{BLOCK}# Usage\n{BLOCK}");
    assert_reads("md", &text, &[&format!("s: {STEP}; {STEP}")]);
    let text = format!(
        "= Scenario: s\n\n[source,console]\n----\n$ a\n----\n\n[,console]\n----\n$ a\n----\n\n{BLOCK}"
    );
    assert_reads("adoc", &text, &[&format!("s: {STEP}; {STEP}; {STEP}")]);
}

#[test]
fn examples_fill_one_in() {
    let text = "# Scenario: s\n```console\n$ <p>\n```\n## Examples:\n| p |\n|---|\n| a |\n";
    assert_reads("md", text, &[&format!("s: {STEP}")]);
}

#[test]
fn any_other_is_prose() {
    let text = format!(
        "{BLOCK}# Feature: f\n{BLOCK}## Background\n{BLOCK}## Example: e\n{BLOCK}\
         ## Scenario: s\n{BLOCK}- When x\n## Scenario: t\n### Notes\n{BLOCK}## Scenarios\n{BLOCK}"
    );
    assert_reads("md", &text, &["e: ", "s: When x", "t: "]);
}

#[test]
fn one_that_would_be_lost_is_refused() {
    for (steps, error) in [
        ("- Given x\n\n", "4:1 IdleTranscript"),
        ("- Given x\n- And y\n  ```\n  ```\n", "6:1 IdleTranscript"),
    ] {
        assert_refuses("md", &format!("# Scenario: s\n{steps}{BLOCK}"), &[error]);
    }
}
