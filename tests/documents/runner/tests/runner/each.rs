//! `config.each`: one test for each value.

use bdd_reports::serde_json::{self, Value};
use support::Run;

use crate::{Project, listed};

const STORES: &str = "\
Feature: A
Scenario: One
Then the store is Memory
Scenario Outline: Rows
Then the store is <store>
Examples:
| store |
| Postgres |
";

const ALL: [&str; 4] = [
    "one::memory",
    "one::postgres",
    "rows::example_1::memory",
    "rows::example_1::postgres",
];

fn project() -> Project {
    Project::empty().file("features/a.feature", STORES)
}

fn run(project: &Project, arguments: &str) -> Run {
    project.launch(arguments).env("FIXTURE", "each").run()
}

#[test]
fn copies_are_selected_like_any_test() {
    let project = project();
    for (arguments, chosen) in [
        ("", &[0, 1, 2, 3][..]),
        ("::memory", &[0, 2]),
        ("(postgres)", &[1, 3]),
        ("--tags @postgres", &[1, 3]),
        ("features/a.feature:2", &[0, 1]),
        ("features/a.feature:8 --tags @memory", &[2]),
        ("--exact features/a.feature::one::postgres", &[1]),
        ("--shard 1/3", &[0, 3]),
    ] {
        let names = listed(&run(
            &project,
            &format!("--list --format terse {arguments}"),
        ));
        let expected: Vec<_> = chosen.iter().map(|&index| ALL[index]).collect();
        assert_eq!(names, expected, "{arguments}");
    }
}

#[test]
fn a_rerun_list_names_only_the_copies_that_failed() {
    let project = project();
    run(&project, "--report rerun:failed.txt")
        .fails()
        .shows("4 scenarios: 2 passed, 2 failed");
    let names = listed(&run(&project, "--list --format terse @failed.txt"));
    assert_eq!(names, [ALL[1], ALL[2]]);
}

#[test]
fn messages_have_a_pickle_for_each_copy() {
    let project = project();
    run(&project, "--order reverse --report message:out.ndjson").fails();
    let pickles: Vec<Value> = project
        .read("out.ndjson")
        .lines()
        .filter_map(|line| {
            serde_json::from_str::<Value>(line)
                .unwrap()
                .get("pickle")
                .cloned()
        })
        .collect();
    let names: Vec<_> = pickles.iter().map(|pickle| &pickle["name"]).collect();
    assert_eq!(
        names,
        [
            "One (memory)",
            "One (postgres)",
            "Rows (memory)",
            "Rows (postgres)"
        ]
    );
    assert_ne!(pickles[0]["id"], pickles[1]["id"]);
}

#[test]
fn the_tag_of_a_value_chooses_definitions() {
    let project = Project::of(&[("", "One", "the cache is warm")]);
    run(&project, "--tags @postgres").passes();
    run(&project, "--tags @memory")
        .fails()
        .shows("is only for `@server or @postgres`");
}

#[test]
fn a_wrong_name_fails_the_run() {
    for (name, message) in [
        ("memory", "two values of `each` are named `memory`"),
        ("in memory", "\"in memory\" cannot name a value"),
        ("@disk", "\"@disk\" cannot name a value"),
        ("", "\"\" cannot name a value"),
    ] {
        let project = project();
        let launch = project
            .launch("")
            .env("FIXTURE", "each")
            .env("THIRD_STORE", name);
        launch.run().exits(101).shows(message).lacks("✔");
    }
}
