//! A step's call in rust-analyzer. The checks share one server, since its start takes the longest.

mod client;

use serde_json::Value;
use support::Package;

use self::client::Client;

const SOURCE: &str = include_str!("../fixtures/editing.rs");

/// Each way to name the step `pays`. The `$` is the cursor.
const CALLS: [&str; 9] = [
    r#"p$ays("alone""#,
    r#"p$ays("composite""#,
    r#"p$ays("background""#,
    r#"p$ays("within""#,
    r#"p$ays("row""#,
    r#"steps::p$ays("path""#,
    "fails(p$ays",
    "after(p$ays",
    r#"h$ands_over("renamed""#,
];

#[test]
fn the_edited_scenarios_are_correct() {
    Package::new("edited")
        .file("tests/editing.rs", SOURCE)
        .cargo("test")
        .shows("6 passed; 0 failed");
}

#[test]
#[ignore = "needs rust-analyzer"]
fn a_step_is_like_a_function() {
    let package = Package::new("analyzed").file("tests/editing.rs", SOURCE);
    let client = &mut Client::open(package.root(), "tests/editing.rs", SOURCE);
    hover_and_definition_are_the_function(client);
    references_and_rename_find_every_use(client);
    a_story_of_steps_names_its_functions(client);
    signature_help_has_only_the_arguments(client);
    half_typed_steps_complete(client);
    only_mistakes_get_diagnostics(client);
}

fn hover_and_definition_are_the_function(client: &mut Client) {
    let plain_call = client.ask("hover", "p$ays(&mut Till");
    assert!(plain_call.to_string().contains("Puts money into the till."));
    for call in CALLS {
        assert_eq!(
            client.ask("hover", call)["contents"],
            plain_call["contents"],
            "{call}"
        );
        assert_eq!(
            lines(&client.ask("definition", call)),
            lines_with("fn pays("),
            "{call}"
        );
    }
}

fn references_and_rename_find_every_use(client: &mut Client) {
    let mut uses = [lines_with("pays("), lines_with("after(pays)")].concat();
    uses.sort_unstable();
    for call in CALLS {
        assert_eq!(lines(&client.ask("references", call)), uses, "{call}");
    }

    uses.extend(lines_with("use steps::"));
    uses.sort_unstable();
    assert_eq!(lines(&client.ask("references", "fn p$ays(")), uses);
    // rust-analyzer renames no alias.
    let calls = CALLS.into_iter().filter(|call| !call.contains("renamed"));
    for place in calls.chain(["fn p$ays("]) {
        assert_eq!(renamed(client, place), uses, "{place}");
    }
}

fn a_story_of_steps_names_its_functions(client: &mut Client) {
    for name in ["swings", "lights"] {
        let place = format!("after(${name}");
        let hover = client.ask("hover", &place).to_string();
        assert!(
            hover.contains(&format!("fn {name}(")) && !hover.contains("struct"),
            "{hover}"
        );
        assert_eq!(
            lines(&client.ask("definition", &place)),
            lines_with(&format!("fn {name}"))
        );
        assert_eq!(renamed(client, &place), lines_with(name));
        assert_eq!(renamed(client, &format!("fn ${name}")), lines_with(name));
    }
}

fn signature_help_has_only_the_arguments(client: &mut Client) {
    for payer in [
        "alone",
        "composite",
        "background",
        "within",
        "row",
        "path",
        "renamed",
    ] {
        for (active, place) in [format!("($\"{payer}\""), format!("\"{payer}\", $")]
            .iter()
            .enumerate()
        {
            let help = client.ask("signatureHelp", place);
            assert_eq!(
                help["signatures"][0]["label"], "fn step(payer: &str, amount: u32)",
                "{place}"
            );
            assert_eq!(help["activeParameter"], active, "{place}");
        }
    }
    let help = client.ask("signatureHelp", "tosses($Coin");
    assert_eq!(
        help["signatures"][0]["label"],
        "fn step(r#type: Coin, _: (u8, u8))"
    );
}

fn half_typed_steps_complete(client: &mut Client) {
    let mut completes = |old: &str, new: &str, expected: &str| {
        client.edit(SOURCE.replace(old, &new.replace('$', "")));
        let offered = client.ask("completion", new);
        let items = offered["items"].as_array();
        let is_offered = items
            .into_iter()
            .flatten()
            .any(|item| item["textEdit"]["newText"] == expected);
        assert!(
            is_offered,
            "`{new}` in place of `{old}` should offer `{expected}`"
        );
    };
    for payer in ["alone", "composite", "background"] {
        let old = format!("given(pays(\"{payer}\", 1));");
        for new in [
            "given($)",
            "given(pa$);",
            "given(steps::$);",
            "given(fails(pa$));",
            "given(within(\"1s\", pa$));",
            "given(pa$(\"Ann\", 1));",
        ] {
            completes(&old, new, "pays");
        }
        completes(&old, "given(steps::tosses(Coin::$));", "Gold$0");
    }
    completes("when(fails(pays(\"\", 0)));", "when(pa$)", "pays");
    completes("after(pays)", "after(pa$)", "pays");
    completes("after(lights)", "after(li$)", "lights");
}

fn only_mistakes_get_diagnostics(client: &mut Client) {
    let mut diagnostics = |text: String| {
        client.edit(text);
        client.ask("diagnostic", "$")["items"].take()
    };
    for correct in [SOURCE, include_str!("../fixtures/every_form.rs")] {
        let found = diagnostics(correct.to_owned());
        let mut found = found.as_array().unwrap().iter();
        assert_eq!(found.find(|one| one["code"] != "inactive-code"), None);
    }
    for wrong in [
        "pays(\"alone\", true)",
        "pays(\"alone\")",
        "unknown(\"alone\", 1)",
    ] {
        let mut found = lines(&diagnostics(SOURCE.replace("pays(\"alone\", 1)", wrong)));
        found.dedup();
        assert_eq!(found, lines_with("\"alone\""), "{wrong}");
    }
}

/// The lines that a rename from `place` changes.
fn renamed(client: &mut Client, place: &str) -> Vec<usize> {
    lines(&client.ask("rename", place)["documentChanges"][0]["edits"])
}

/// The line of each of these things with a range.
fn lines(list: &Value) -> Vec<usize> {
    let line = |one: &Value| serde_json::from_value(one["range"]["start"]["line"].clone()).unwrap();
    let mut lines: Vec<_> = list.as_array().into_iter().flatten().map(line).collect();
    lines.sort_unstable();
    lines
}

fn lines_with(part: &str) -> Vec<usize> {
    let lines = SOURCE.lines().enumerate();
    lines
        .filter_map(|(index, line)| line.contains(part).then_some(index))
        .collect()
}
