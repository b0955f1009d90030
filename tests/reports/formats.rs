//! The text, Markdown and badge reports.

use pulldown_cmark::{Event, Options, Parser, Tag};
use roxmltree::Document;

use crate::shop;

fn written(filter: &str, name: &str) -> String {
    let path = shop::folder(&format!("format-{name}-{}", filter.replace(':', ""))).join("report");
    shop::report(filter, name, &path);
    std::fs::read_to_string(path).expect("the report was written")
}

#[test]
fn text_reports_show_failures_and_no_control_codes() {
    for name in ["pretty", "progress", "summary"] {
        let text = written("shop::", name);
        assert!(
            text.contains("✘ Then the total is 4") && text.contains("flaky: passed on attempt 2"),
            "{text}"
        );
        assert!(
            text.contains("Failed. 9 scenarios") && !text.contains('\u{1b}'),
            "{text}"
        );
        assert_eq!(text.contains("Two items"), name == "pretty");
    }
}

#[test]
fn markdown_keeps_text_as_text() {
    let markdown = written("shop::markup", "markdown");
    let mut text = String::new();
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(words) => text += &words,
            Event::Html(_) | Event::InlineHtml(_) | Event::Code(_) => panic!("{event:?}"),
            Event::Start(Tag::Link { .. } | Tag::Emphasis) => panic!("{event:?}"),
            _ => {}
        }
    }
    assert!(
        text.contains("<img src=x onerror=alert(1)>") && text.contains("`a|b` *c* [d](e)"),
        "{text}"
    );
}

#[test]
fn usage_lists_the_unused_apart() {
    let text = written("shop::", "usage");
    let (used, unused) = text.split_once("Not used").unwrap();
    assert!(
        used.contains("the total is {total}") && unused.contains("nobody uses this"),
        "{text}"
    );
}

#[test]
fn rerun_names_the_failed_tests() {
    let text = written("shop::", "rerun");
    assert_eq!(
        (text.lines().next(), text.lines().count()),
        (Some("shop::checkout::a_wrong_total"), 4)
    );
}

#[test]
fn the_badge_is_green_only_for_a_pass() {
    for (filter, colour) in [
        ("shop::", "#cf222e"),
        ("two_items", "#1a7f37"),
        ("card_payment", "#6e7781"),
    ] {
        let svg = written(filter, "badge");
        assert_eq!(
            Document::parse(&svg)
                .unwrap()
                .descendants()
                .find_map(|node| node.attribute("fill")),
            Some(colour)
        );
    }
}
