//! Composites and the copies that `each` makes, in every report.

use std::fs;

use bdd::serde_json::{self, Value};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::shop;

mod refunds {
    use bdd::prelude::*;

    #[derive(State)]
    enum Store {
        Memory,
        Postgres,
    }

    #[given("{user} signs in")]
    fn signs_in(user: &str) {
        bdd::log(format!("welcome, {user}"));
    }

    #[when("{user} pays")]
    fn pays(user: &str) {
        bdd::attach("slip", "text/plain", "no funds");
        assert!(user.is_empty(), "the card was *declined*");
    }

    #[then]
    fn the_till_rings() {}

    #[when("{user} checks out")]
    fn checks_out(user: &str) {
        when(pays(user));
        then(the_till_rings());
    }

    #[given("{user} has bought tea")]
    fn has_bought_tea(user: &str) {
        given(signs_in(user));
        when(checks_out(user));
    }

    #[then]
    fn all_is_settled() {
        then(the_till_rings());
        when(pays("Bob"));
    }

    #[scenario]
    #[ignore = "fixture"]
    fn a_declined_card() {
        given(has_bought_tea("Ann"));
        then(the_till_rings());
    }

    #[scenario]
    #[ignore = "fixture"]
    fn a_long_wait() {
        given(signs_in("Ann"));
        then(within("10ms", all_is_settled()));
    }

    #[story(each(postgres = Store::Postgres, memory = Store::Memory))]
    mod copied {
        use super::*;

        #[scenario]
        #[example(user = "Ann")]
        #[example(user = "Bob")]
        #[ignore = "fixture"]
        fn rows(user: &str) {
            given(signs_in(user));
            then(the_till_rings());
        }
    }
}

fn written(scenario: &str, name: &str) -> String {
    let path = support::unique_folder().join("report");
    shop::report(&format!("refunds::{scenario}"), name, &path);
    fs::read_to_string(path).expect("the report was written")
}

/// The messages of one kind.
fn messages(stream: &str, kind: &str) -> Vec<Value> {
    let envelopes = stream.lines().map(serde_json::from_str::<Value>);
    envelopes
        .filter_map(|envelope| envelope.unwrap().get(kind).cloned())
        .collect()
}

#[test]
fn text_shows_a_failure_once_with_the_calls_that_led_to_it() {
    let text = written("a_declined_card", "pretty");
    let without_places: Vec<_> = text
        .lines()
        .map(|line| line.split(" tests").next().unwrap().trim_end())
        .collect();
    let expected = "
  ✘ Given Ann has bought tea
    ✔ Given Ann signs in
        welcome, Ann
    ✘ When Ann checks out
      ✘ When Ann pays
          attached: slip (text/plain, 8 bytes)
          the card was *declined*
          scenario:
          composite:
          composite:
          step:
          assertion:
      - Then the till rings
  - Then the till rings
";
    assert!(without_places.join("\n").contains(expected), "{text}");

    let source: Vec<_> = include_str!("nesting.rs").lines().collect();
    let line_at = |line: &str| {
        let number: usize = line
            .split_once("nesting.rs:")?
            .1
            .split(':')
            .next()?
            .parse()
            .ok()?;
        Some(source[number - 1].trim())
    };
    let calls: Vec<_> = text.lines().filter_map(line_at).take(3).collect();
    assert_eq!(
        calls,
        [
            r#"given(has_bought_tea("Ann"));"#,
            "when(checks_out(user));",
            "when(pays(user));"
        ]
    );
    assert!(written("a_declined_card", "junit").contains("\n      ✘ When Ann pays\n"));
}

#[test]
fn a_composite_keeps_what_it_adds_to_a_failure() {
    let text = written("a_long_wait", "pretty");
    assert!(
        text.contains("all is settled (within 10ms)\n      still failing after 10ms\n"),
        "{text}"
    );
    assert_eq!(text.matches("*declined*").count(), 1, "{text}");
}

#[test]
fn markdown_nests_its_lists() {
    let markdown = written("a_declined_card", "markdown");
    let mut depth = 0;
    let mut items = Vec::new();
    for event in Parser::new(&markdown) {
        match event {
            Event::Start(Tag::List(_)) => depth += 1,
            Event::End(TagEnd::List(_)) => depth -= 1,
            Event::Start(Tag::Item) => items.push(depth),
            Event::Start(Tag::Emphasis) => panic!("{markdown}"),
            _ => {}
        }
    }
    assert_eq!(items, [1, 2, 2, 3, 3, 1], "{markdown}");
    assert_eq!(markdown.matches("*declined*").count(), 1, "{markdown}");
}

#[test]
fn cucumber_sees_one_step_with_all_that_is_inside() {
    let stream = written("a_declined_card", "message");
    let finished = messages(&stream, "testStepFinished");
    assert_eq!(finished.len(), 2);
    let message = finished[0]["testStepResult"]["message"].as_str().unwrap();
    assert!(
        message.starts_with("the card was *declined*\nin: When Ann pays ("),
        "{message}"
    );
    let attachments = messages(&stream, "attachment");
    let bodies: Vec<_> = attachments.iter().map(|it| &it["body"]).collect();
    assert_eq!(bodies, ["welcome, Ann", "no funds"]);
    assert!(
        attachments
            .iter()
            .all(|it| it["testStepId"] == finished[0]["testStepId"])
    );

    let json: Value = serde_json::from_str(&written("a_declined_card", "json")).unwrap();
    let steps = json[0]["elements"][0]["steps"].as_array().unwrap();
    assert_eq!(
        (steps.len(), &steps[0]["result"]["status"]),
        (2, &"failed".into())
    );
    assert_eq!(steps[0]["embeddings"][1]["name"], "slip");
}

#[test]
fn usage_counts_what_only_composites_use() {
    let text = written("a_declined_card", "usage");
    let used = text.split_once("Not used").unwrap().0;
    assert!(
        used.contains("{user} pays") && !used.contains("settled"),
        "{text}"
    );
}

#[test]
fn copies_stay_apart_and_in_order() {
    let titles = [
        "Rows (memory)",
        "Rows (memory)",
        "Rows (postgres)",
        "Rows (postgres)",
    ];
    for name in ["pretty", "markdown", "junit", "json"] {
        let text = written("copied", name);
        let last_of_memory = text.rfind("Rows (memory").expect(name);
        assert!(
            last_of_memory < text.find("Rows (postgres").expect(name),
            "{text}"
        );
        assert!(
            !text.contains(" #2") && !text.contains("(memory) ("),
            "{text}"
        );
    }
    let stream = written("copied", "message");
    let pickles = messages(&stream, "pickle");
    assert_eq!(
        pickles
            .iter()
            .map(|pickle| &pickle["name"])
            .collect::<Vec<_>>(),
        titles
    );
    assert_eq!(pickles[3]["tags"][0]["name"], "@postgres");
    let source = messages(&stream, "source")[0]["data"].to_string();
    assert_eq!(source.matches("Scenario Outline: ").count(), 2, "{source}");
}
