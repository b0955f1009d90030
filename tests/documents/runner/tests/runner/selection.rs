//! Filters, places, tags, rerun files, shards and order.

use crate::{Project, THREE, listed};

#[test]
fn filters_match_names_and_titles() {
    let project = Project::of(&THREE);
    assert_eq!(project.names("::t"), ["two", "three"]);
    assert_eq!(project.names("Three ::one"), ["one", "three"]);
    assert_eq!(project.names("--skip ::tw --skip=Three"), ["one"]);
    assert_eq!(project.names("--exact two"), [""; 0]);
}

#[test]
fn a_name_for_another_binary_runs_nothing_and_says_so() {
    let run = Project::of(&THREE).run("--tags @nowhere elsewhere::test");
    run.exits(0)
        .shows_in_order(&["running 0 tests", "No scenario ran", "ok. 0 passed"]);
}

const PLACES: &str = "\
Feature: A
  Background:
    Given a start

  @tagged
  Scenario: One
    Then it holds
      | a |

  Rule: R
    Scenario Outline: Two
      Then it <does>
      Examples:
        | does  |
        | holds |
        | holds |
      Examples:
        | does  |
        | holds |
";

#[test]
fn a_line_selects_what_it_is_part_of() {
    let project = Project::empty()
        .file("features/a.feature", PLACES)
        .file("features/b.feature", "unread");
    let all = [
        "one",
        "r::two::example_1",
        "r::two::example_2",
        "r::two::example_3",
    ];
    let cases = [
        (1..=3, 0..4),
        (5..=8, 0..1),
        (10..=12, 1..4),
        (13..=14, 1..3),
        (16..=16, 2..3),
        (17..=19, 3..4),
    ];
    for (lines, selected) in cases {
        for line in lines {
            assert_eq!(
                project.names(&format!("features/a.feature:{line}")),
                all[selected.clone()],
                "{line}"
            );
        }
    }
    for path in [
        "./features/a.feature",
        "a.feature",
        "features/../features/a.feature",
    ] {
        assert_eq!(
            project.names(&format!("{path}:6:19")),
            [all[0], all[3]],
            "{path}"
        );
    }
    assert_eq!(project.names("features/a.feature"), all);
}

#[test]
fn a_line_selects_a_scenario_in_code() {
    let line = include_str!("../../src/main.rs")
        .lines()
        .position(|line| line.contains("then(it_breaks())"))
        .unwrap();
    let run = Project::of(&THREE)
        .whole(&format!("--list --format terse src/main.rs:{}", line + 1))
        .run();
    assert_eq!(listed(&run), ["code::broken"]);
}

#[test]
fn a_place_with_no_scenario_is_an_error_even_beside_one_that_has() {
    let project = Project::empty().file("features/a.feature", PLACES);
    for place in [
        "features/a.feature:9",
        "features/a.feature:0",
        "features/a.feature:99",
        "features/b.feature",
    ] {
        project
            .run(&format!("features/a.feature:6 {place}"))
            .fails()
            .shows(&format!("no scenario at `{place}`"));
    }
}

#[test]
fn tags_select() {
    let project = Project::of(&THREE);
    assert_eq!(project.names("--tags @fast"), ["one", "three"]);
    let run = project
        .launch("--tags @fast")
        .args(&["--tags", "not @gpu or @slow"])
        .env("BDD_TAGS", "@gpu")
        .run();
    run.passes()
        .shows("::one ... ok")
        .shows("1 scenario: 1 passed; 2 left out by tags");
    project
        .run("--tags @fats")
        .fails()
        .shows("no scenario matches the tags `@fats`");
    project
        .launch("")
        .env("BDD_TAGS", "@fats")
        .run()
        .exits(0)
        .shows("No scenario ran");
    project
        .run("--tags (@fast")
        .exits(101)
        .shows("`--tags` cannot be `(@fast`");
}

#[test]
fn tags_that_an_extension_adds_select_too() {
    let tagged = |tags| {
        Project::of(&THREE)
            .launch(tags)
            .env("FIXTURE", "tagger")
            .run()
    };
    tagged("--tags @added")
        .passes()
        .shows("::one ... ok")
        .shows("::two ... ignored, left out by tags");
    tagged("--tags @never")
        .fails()
        .shows("no scenario matches the tags");
}

#[test]
fn a_rerun_file_selects_what_failed() {
    let project = Project::of(&[("", "One", "it holds"), ("", "Two", "it breaks")]);
    project
        .whole("--include-ignored --report rerun:rerun.txt")
        .run()
        .fails();
    assert_eq!(
        listed(&project.whole("--list --format terse @rerun.txt").run()),
        ["two", "code::broken"]
    );

    let project = project.file(
        "saved.txt",
        "\u{feff}features/a.feature:3\r\r\nother/b.feature:3\rfeatures/a.feature::two\nother::test\r\n",
    );
    assert_eq!(project.names("@saved.txt"), ["one", "two"]);
}

#[test]
fn a_rerun_file_may_be_empty_but_not_missing_or_stale() {
    let project = Project::of(&THREE)
        .file("empty", "")
        .file("foreign", "other::test\n");
    let project = project.file("stale", "features/a.feature:3\nfeatures/gone.feature:3\n");
    project.run("@empty").exits(0).shows("No scenario ran");
    project
        .run("@missing")
        .fails()
        .shows("could not read the rerun file `missing`");
    project
        .run("@stale")
        .fails()
        .shows("no scenario at `features/gone.feature:3`");
    project.run("@foreign").exits(0).shows("No scenario ran");
}

#[test]
fn shards_share_out_every_test_once_whatever_their_order() {
    let project = Project::of(&[("", "Same", "it holds"); 10]);
    let shards = [1, 2, 3]
        .map(|number| project.names(&format!("--shard {number}/3 --order random:{number}")));
    assert_eq!(shards.each_ref().map(Vec::len), [4, 3, 3]);
    let (mut dealt, mut all) = (shards.concat(), project.names(""));
    dealt.sort();
    all.sort();
    assert_eq!(dealt, all);
    project
        .run("--shard 11/11")
        .fails()
        .shows("the shard 11/11 has no scenario to run");
    // A name may be meant for another binary.
    project.run("--shard 1/2 elsewhere").exits(0);
}

#[test]
fn the_printed_seed_repeats_an_order() {
    assert_eq!(
        Project::of(&THREE).names("--order reverse"),
        ["three", "two", "one"]
    );
    let project = Project::of(&[("", "Same", "it holds"); 20]);
    let run = project.run("--order random --test-threads 1");
    let (_, rest) = run
        .passes()
        .stdout
        .split_once("running 20 tests (")
        .expect("the seed is shown");
    let again = project.names(rest.split_once(')').unwrap().0);
    assert_ne!(again, project.names(""));
    let lines: Vec<_> = again
        .iter()
        .map(|name| format!("::{name} ... ok"))
        .collect();
    run.shows_in_order(&lines.iter().map(String::as_str).collect::<Vec<_>>());
}
