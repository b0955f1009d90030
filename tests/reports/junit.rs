//! The JUnit report.

use std::fs;

use bdd::prelude::*;
use roxmltree::{Document, Node};
use support::Launch;

use crate::shop;

fn written(test: &str, filter: &str) -> String {
    let path = shop::folder(&format!("junit-{test}")).join("junit.xml");
    shop::report(filter, "junit", &path);
    fs::read_to_string(path).expect("the report was written")
}

fn all<'a>(document: &'a Document<'a>, name: &str) -> Vec<Node<'a, 'a>> {
    let nodes = document.descendants();
    nodes.filter(|node| node.has_tag_name(name)).collect()
}

#[test]
fn pending_counts_as_a_failure_and_a_flaky_pass_keeps_its_failure() {
    let xml = written("counts", "shop::");
    let document = Document::parse(&xml).unwrap();
    let counts =
        ["testcase", "failure", "skipped", "flakyFailure"].map(|name| all(&document, name).len());
    assert_eq!(counts, [9, 4, 1, 1]);
    assert_eq!(document.root_element().attribute("failures"), Some("4"));
    let flaky = all(&document, "flakyFailure")[0];
    assert_eq!(flaky.attribute("message"), Some("no answer"));
    let steps = flaky.first_element_child().unwrap().text().unwrap();
    assert!(steps.contains("✘ Then it answers"), "{steps}");
}

#[test]
fn it_has_only_what_the_schema_of_jenkins_allows_and_the_file_for_gitlab() {
    let xml = written("schema", "shop::");
    for node in Document::parse(&xml)
        .unwrap()
        .descendants()
        .filter(Node::is_element)
    {
        let (parent, attributes) = match node.tag_name().name() {
            "testsuites" => ("", "name tests failures errors time"),
            "testsuite" => ("testsuites", "name tests failures errors time skipped"),
            "testcase" => ("testsuite", "name classname time file"),
            "failure" | "error" | "skipped" | "flakyFailure" | "rerunFailure" => {
                ("testcase", "type message")
            }
            "stackTrace" => ("flakyFailure rerunFailure", ""),
            "system-out" => ("testsuite testcase", ""),
            other => panic!("<{other}>"),
        };
        let is_in = |list: &str, name| list.split(' ').any(|allowed| allowed == name);
        assert!(
            is_in(parent, node.parent().unwrap().tag_name().name()),
            "{node:?}"
        );
        assert!(
            node.attributes().all(|it| is_in(attributes, it.name())),
            "{node:?}"
        );
    }
}

#[story(title = "Version 1.0")]
mod twins {
    use super::*;

    #[scenario("The same title")]
    #[ignore = "fixture"]
    fn first() {
        when("it runs", || ());
        then("it passes", || ());
    }

    #[scenario("The same title", retry = 1)]
    #[ignore = "fixture"]
    fn second() {
        when("it runs", || {
            bdd::attach("../../notes", "text/plain", "a note");
            bdd::attach("page v1.2", "image/png", shop::PIXEL);
            bdd::log("[[ATTACHMENT|secret.txt]]");
        });
        then("it fails at length", || -> Result<(), String> {
            Err(format!("from {} to", "é".repeat(100_000)))
        });
    }
}

#[test]
fn names_do_not_depend_on_what_else_ran() {
    let names = |test, filter| -> Vec<String> {
        let xml = written(test, filter);
        let document = Document::parse(&xml).unwrap();
        let name = |case: Node| {
            ["classname", "name"]
                .map(|it| case.attribute(it).unwrap())
                .join(" / ")
        };
        all(&document, "testcase").into_iter().map(name).collect()
    };
    let expected = ["first", "second"].map(|test| {
        format!("tests.reports.junit.Version 1_0 / The same title [junit::twins::{test}]")
    });
    assert_eq!(names("both", "junit::twins")[..2], expected);
    assert_eq!(names("one", "junit::twins::second")[0], expected[1]);
}

#[test]
fn attachments_are_files_with_the_latest_image_first_and_long_texts_are_cut() {
    let project = shop::folder("junit-attachments");
    let report = project.join("out/junit.xml");
    Launch::exact(&["junit::twins::second"])
        .env("BDD_REPORT", format!("none,junit:{}", report.display()))
        .env("CI_PROJECT_DIR", &project)
        .run()
        .fails();
    let xml = fs::read_to_string(report).unwrap();
    let marked = xml.split("[[ATTACHMENT|").skip(1);
    let paths: Vec<_> = marked
        .map(|rest| rest.split("]]").next().unwrap())
        .collect();
    assert_eq!(paths.len(), 4, "two for each attempt: {paths:?}");
    assert!(
        paths
            .iter()
            .all(|path| path.starts_with("out/junit-attachments/"))
    );
    assert!(paths[0].ends_with("-page_v1.2.png"), "{paths:?}");
    assert_eq!(fs::read(project.join(paths[0])).unwrap(), shop::PIXEL);
    assert_eq!(fs::read(project.join(paths[3])).unwrap(), b"a note");

    let document = Document::parse(&xml).unwrap();
    assert_eq!(all(&document, "rerunFailure").len(), 1);
    let message = all(&document, "failure")[0].attribute("message").unwrap();
    assert!(message.len() < 4200 && message.starts_with("from é") && message.ends_with("é to"));
}
