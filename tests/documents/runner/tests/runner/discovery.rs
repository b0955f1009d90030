//! Finding documents, and naming their tests.

use crate::{Project, THREE, listed};

const ONE: &str = "Feature: B\nScenario: One\nGiven a start\nThen it holds\n";

#[test]
fn folders_are_searched_in_order_for_every_format() {
    let project = Project::empty()
        .file("features/z.FEATURE", ONE)
        .file("features/deep/b.md", "## Scenario: One\n- Given a start\n")
        .file("features/c.adoc", "== Scenario: One\n- Given a start\n")
        .file("features/prose.md", "# Notes\n")
        .file("features/notes.txt", "Scenario:")
        .file("features/.#z.feature", "an editor's lock");
    assert_eq!(
        project.names(""),
        [
            "features/c.adoc::one",
            "features/deep/b.md::one",
            "features/z.FEATURE::one"
        ]
    );
}

#[test]
fn documents_that_several_threads_read_keep_their_order_and_their_mistakes() {
    let path = |number| format!("features/{number:03}.feature");
    let project = (0..100).fold(Project::empty(), |project, number| {
        project.file(&path(number), ONE)
    });
    assert_eq!(
        project.names("--test-threads 4"),
        Vec::from_iter((0..100).map(|number| path(number) + "::one"))
    );
    let broken = format!("{ONE}nonsense\n");
    let project = project.file(&path(7), &broken).file(&path(93), &broken);
    project
        .run("--test-threads 4")
        .exits(101)
        .shows_in_order(&["007.feature:5", "093.feature:5"]);
}

#[test]
#[cfg(unix)]
fn a_loop_of_links_ends() {
    let project = Project::of(&THREE[..1]);
    std::os::unix::fs::symlink(".", project.0.join("features/loop")).unwrap();
    assert_eq!(project.names(""), ["one"]);
}

#[test]
fn paths_start_at_the_package_wherever_the_process_does() {
    let (project, elsewhere) = (Project::of(&THREE), Project::empty());
    project
        .launch("")
        .current_dir(&elsewhere.0)
        .run()
        .passes()
        .shows("test features/a.feature::two ... ok");
}

#[test]
fn a_missing_or_empty_folder_is_an_error_even_beside_scenarios_in_code() {
    for arguments in ["", "--list", "another_binarys_test"] {
        Project::empty()
            .whole(arguments)
            .run()
            .exits(101)
            .shows("could not look for documents in");
        let prose = Project::empty().file("features/notes.md", "# Notes\n");
        prose
            .whole(arguments)
            .run()
            .exits(101)
            .shows("there is no scenario in `features`");
    }
}

#[test]
fn the_mistakes_of_all_documents_fail_the_run_and_its_report() {
    let project = Project::of(&[
        ("@retry(often)", "One", "it holds"),
        ("@timeout(5)", "Two", "it holds"),
    ])
    .file(
        "features/b.feature",
        "Feature: B\nScenario: One\nGiven a start\nnonsense\n",
    )
    .file("features/c.feature", "nonsense\n");
    let places = [
        "a.feature:2:1: the tag `@retry(often)`",
        "a.feature:6:1",
        "b.feature:4:1",
        "c.feature:1:1",
    ];
    project
        .run("--report junit:junit.xml")
        .fails()
        .exits(101)
        .shows_in_order(&places)
        .lacks("(a step ran)");
    let report = project.read("junit.xml");
    assert!(
        report.contains("b.feature:4:1") && report.contains("c.feature:1:1"),
        "{report}"
    );
    assert_eq!(project.run("--list --format terse").exits(101).stdout, "");
}

#[test]
fn names_are_distinct_and_each_selects_its_own_test() {
    let titles = [
        "Pay!",
        "pay",
        "Pay 2",
        "pay#2",
        "",
        "?",
        "Ann's Café",
        "支付",
        "付款",
        "किताब",
        "कताब",
        "a\u{1b}[1mb",
    ];
    let project = Project::of(&titles.map(|title| ("", title, "it holds")));
    let names = project.names("");
    let expected =
        "pay pay#2 pay_2 pay_2#2 scenario scenario#2 anns_café 支付 付款 किताब कताब a_1mb";
    assert_eq!(names.join(" "), expected);
    for name in names {
        assert_eq!(
            project.names(&format!("--exact features/a.feature::{name}")),
            [name]
        );
    }
}

#[test]
fn a_whole_name_reads_only_its_document() {
    let project = Project::of(&THREE).file(
        "features/a.feature.md",
        "## Scenario: One\n* And\n  | a |\n  | a | b |\n",
    );
    let project = project.file("features/broken.feature", "nonsense\n");
    project
        .run("--exact features/a.feature::two --nocapture")
        .passes()
        .shows("1 passed")
        .shows("✔ Then it holds");
    project
        .whole("--exact code::rows::example_2")
        .run()
        .passes()
        .shows("1 passed");
    project.run("two").fails().shows("broken.feature:1:1");
}

#[test]
fn scenarios_in_code_keep_their_names_and_their_ignore() {
    let project = Project::of(&THREE[..1]);
    let names = [
        "one",
        "code::rows::example_1",
        "code::rows::example_2",
        "code::broken",
        "code::ignored_here",
    ];
    assert_eq!(listed(&project.whole("--list --format terse").run()), names);
    assert_eq!(
        listed(&project.whole("--list --format terse --ignored").run()),
        names[3..]
    );
    let run = project.whole("").run();
    run.passes()
        .shows("test code::broken ... ignored, fixture\n")
        .shows("ok. 3 passed; 0 failed; 2 ignored");
    project
        .whole("--ignored")
        .run()
        .fails()
        .shows("1 passed; 1 failed; 0 ignored; 0 measured; 3 filtered out");
    project
        .whole("--include-ignored")
        .run()
        .fails()
        .shows("4 passed; 1 failed; 0 ignored");
}

#[test]
fn scenario_sources_run() {
    let project = Project::of(&THREE[..1]);
    project
        .launch("")
        .env("FIXTURE", "source")
        .run()
        .passes()
        .shows("test Made ... ok")
        .shows("test Made#2 ... ok");
}
