//! The HTML report, as a file and in a browser.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shop;

fn page(test: &str) -> PathBuf {
    let path = shop::folder(test).join("report.html");
    shop::report("shop::", "html", &path).fails();
    path
}

#[test]
fn the_page_holds_the_journal_and_no_markup_from_it() {
    let page = std::fs::read_to_string(page("html_file")).unwrap();
    let (script, journal) = page.split_once("id=\"journal\">").unwrap();
    let journal = journal.strip_suffix("</script>\n").unwrap();
    assert!(!journal.contains('<'));
    assert_eq!(
        journal
            .lines()
            .filter(|line| line.starts_with("{\"scenario\""))
            .count(),
        9
    );
    assert_eq!(script.matches("</script").count(), 1);
    assert!(page.contains("default-src 'none'") && page.contains("<noscript>"));
}

#[test]
fn the_page_holds_the_source_around_a_failed_assertion() {
    let page = std::fs::read_to_string(page("html_excerpt")).unwrap();
    let scenario = |name: &str| {
        let mut lines = page.lines().filter(|it| it.starts_with("{\"scenario\""));
        lines.find(|line| line.contains(name)).unwrap()
    };
    let source = include_str!("shop.rs");
    let assertion = source.lines().position(|it| it.contains("\"the total\")"));
    // Three lines come before it, and the first line of a file is 1.
    let excerpt = format!("\"excerpt\":[{},", assertion.unwrap() - 2);
    assert!(scenario("a_wrong_total").contains(&excerpt));
    assert!(scenario("a_wrong_total").contains("assert_eq!(basket.0.iter()"));
    assert!(scenario("a_slow_till").contains("assert!(awake"));
    assert!(!scenario("two_items").contains("excerpt"));
}

fn use_in(browser: &str) {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/node/html-report.mjs");
    let status = Command::new("node")
        .arg(script)
        .arg(page(&format!("html_{browser}")))
        .env("BROWSER_UNDER_TEST", browser)
        .status()
        .expect("node is installed");
    assert!(status.success());
}

#[test]
#[ignore = "needs node and Chromium"]
fn the_page_works_in_chromium() {
    use_in("chromium");
}

#[test]
#[ignore = "needs node and Firefox"]
fn the_page_works_in_firefox() {
    use_in("firefox");
}
