//! Composites, the order rules, `(within 3s)` and steps with tags, from documents.

use support::Run;

use crate::Project;

fn tagged(tags: &str, steps: &str) -> Run {
    let text = format!("Feature: A\n{tags}\nScenario: S\nGiven a start\n{steps}\n");
    let project = Project::empty().file("features/a.feature", &text);
    project.run("--nocapture")
}

fn scenario(steps: &str) -> Run {
    tagged("", steps)
}

/// It fails with all of these words, and no step has run.
#[track_caller]
fn is_refused(steps: &str, words: &[&str]) {
    let run = scenario(steps);
    run.fails().lacks("(a step ran)").shows_in_order(words);
}

#[test]
fn a_composite_gives_what_its_steps_return() {
    scenario("And Ann has bought tea\nThen the receipt names tea")
        .passes()
        .shows_in_order(&[
            "\n  ✔ And Ann has bought tea",
            "\n    ✔ When tea is ordered",
            "\n    ✔ And Ann checks out",
            "\n      ✔ Given Ann signs in\n          welcome, Ann",
            "\n      ✔ When Ann pays",
            "\n  ✔ Then the receipt names tea",
        ]);
}

#[test]
fn an_inner_failure_leads_back_to_the_document() {
    scenario("And Bob has bought tea\nThen the receipt names tea")
        .fails()
        .shows_in_order(&[
            "✘ When Bob pays\n          the card was declined",
            "scenario:  features/a.feature:5:1",
            "composite: ",
            "composite: ",
            "step:      ",
            "assertion: ",
            "- Then the receipt names tea",
        ]);
}

#[test]
fn state_is_taken_and_replaced() {
    scenario("And Ann signs in\nWhen tea is ordered\nAnd Ann pays\nThen the receipt names tea")
        .passes();
    scenario("And a reply of 200\nAnd a reply of 404\nThen the status is 404").passes();
}

#[test]
fn a_broken_rule_fails_before_the_first_step() {
    is_refused(
        "And Ann has bought tea\nWhen Ann pays",
        &["✘ When Ann pays", "`Draft`", "`pays`"],
    );
    is_refused(
        "When tea is ordered\nAnd Ann pays",
        &["✘ And Ann pays", "`pays`", "`signs_in`"],
    );
    is_refused(
        "When Ann checks out",
        &["✘ When Ann checks out", "`pays`", "`Draft`"],
    );
    is_refused(
        "Then the store is Memory",
        &["`the_store_is` needs `Store`"],
    );
}

#[test]
fn within_repeats_a_step_and_shows_its_last_try() {
    scenario("Then poll 3 finds tea (within 1m)")
        .passes()
        .shows("✔ Then poll 3 finds tea (within 1m)\n      found [tea] at poll 3")
        .lacks("at poll 2")
        .lacks("not there yet");
    scenario("Then poll 3 finds tea").fails();
    scenario("Then it breaks (within 20ms)")
        .fails()
        .shows("still failing after 20ms: broken on purpose");
}

#[test]
fn within_goes_with_fails_in_either_order() {
    scenario("Then the poll is answered (fails) (within 1m)").passes();
    scenario("Then the poll is answered (within 1m) (fails)").passes();
    scenario("Then the poll is answered (fails)").fails();
}

#[test]
fn within_needs_a_duration_and_a_then() {
    for time in ["3", "3 seconds", "0s", "-1s"] {
        let message = format!("`{time}` is not a duration");
        scenario(&format!("Then poll 1 finds tea (within {time})"))
            .fails()
            .shows(&message)
            .lacks("found [");
    }
    scenario("Then it holds (within a while)")
        .fails()
        .shows("`a while` is not a duration");
    is_refused(
        "When it acts (within 1s)",
        &["✘ When it acts", "repeats only a `then`"],
    );
}

#[test]
fn brackets_may_still_be_part_of_a_value() {
    scenario("Then poll 1 finds tea (within reason)")
        .passes()
        .shows("[tea (within reason)]");
    scenario("Then poll 1 finds \"tea (within 3s)\"")
        .passes()
        .shows("[tea (within 3s)]");
}

#[test]
fn the_snippet_leaves_within_out() {
    scenario("Then the kettle boils (within 3s)")
        .fails()
        .shows("#[bdd::then(\"the kettle boils\")]");
}

#[test]
fn tags_choose_among_definitions() {
    let warm = |tags| tagged(tags, "Then the cache is warm");
    warm("@client").passes().shows("asked the client");
    warm("@server").passes().shows("asked the server");
    warm("@client @server").fails().shows("2 definitions match");
    for tags in ["", "@client @cold"] {
        warm(tags).fails().lacks("or define it:").shows_in_order(&[
            "(undefined)",
            "is only for `@client and not @cold`",
            "is only for `@server or @postgres`",
        ]);
    }
}
