//! `bdd cargo`, and the runs of a real workspace.

use std::fs;

use support::{Launch, Package, Run};

const STEPS: &str = r#"
#[bdd::given] fn a_start() {}
#[bdd::then("it is {word}")]
fn it_is(word: String) { assert!(word == "sound" || std::env::var_os("MENDED").is_some()); }
"#;

/// A workspace whose member `shop` has a document that fails, and whose root has tests in code.
fn workspace(name: &str) -> Package {
    let manifest = "edition = '2024'\n[dev-dependencies]\nbdd-story = { path = CHECKOUT, features = ['documents'] }";
    let in_code = format!(
        "{STEPS}\n#[bdd::scenario(tags(\"code\"))] fn quokka() {{ given(a_start()); then(it_is(\"sound\".into())); }}\n\
         #[test] fn plain() {{ assert!(std::env::var_os(\"PLAIN_FAILS\").is_none()); }}"
    );
    let feature = "Feature: Shop\n  Scenario: Wombat\n    Given a start\n    Then it is broken\n  \
                   Scenario: Numbat\n    Given a start\n    Then it is sound\n";
    Package::with_manifest(name, manifest)
        .member(
            "shop",
            &format!("{manifest}\n[[test]]\nname = 'documents'\nharness = false"),
        )
        .file("tests/code.rs", &in_code)
        .file(
            "shop/tests/documents.rs",
            &format!("{STEPS}\nbdd::main!(\"my features\");"),
        )
        .file("shop/my features/shop.feature", feature)
}

fn bdd(package: &Package, arguments: &str) -> Launch {
    package.launch(env!("CARGO_BIN_EXE_bdd"), arguments)
}

fn read(package: &Package, path: &str) -> String {
    fs::read_to_string(package.root().join(path)).unwrap()
}

#[test]
fn it_fails_if_cargo_or_a_scenario_does_or_none_ran() {
    let package = workspace("owner");
    let run = |more: &str, variable: &str| -> Run {
        let arguments =
            format!("--report junit:junit.xml cargo test --workspace --no-fail-fast{more}");
        bdd(&package, &arguments).env(variable, "1").run()
    };
    run("", "MENDED")
        .exits(0)
        .shows("3 scenarios: 3 passed. Report: ");
    assert!(read(&package, "junit.xml").contains(r#"tests="3" failures="0" errors="0""#));

    run("", "NOTHING")
        .exits(1)
        .shows("3 scenarios: 2 passed, 1 failed");
    let junit = read(&package, "junit.xml");
    assert!(
        junit.contains(r#"file="shop/my features/shop.feature""#)
            && junit.contains("failed with exit"),
        "{junit}"
    );

    run(" --test code", "PLAIN_FAILS")
        .exits(1)
        .shows("but the run failed");
    run(" no_such_name", "MENDED")
        .exits(1)
        .shows("no scenario ran");
    assert!(read(&package, "junit.xml").contains("3 other scenarios did not run"));

    let package = package.file("tests/code.rs", "fn");
    bdd(&package, "--report=junit:junit.xml cargo test")
        .run()
        .exits(1);
    let junit = read(&package, "junit.xml");
    assert!(
        junit.contains("`cargo test` failed") && !junit.contains("Quokka"),
        "{junit}"
    );
}

#[test]
fn what_selects_only_in_one_binary_passes_in_the_other() {
    let package = workspace("selecting");
    let cargo = |arguments: &str| package.launch(env!("CARGO"), arguments);
    cargo("test --workspace")
        .env("BDD_TAGS", "@code")
        .run()
        .exits(0);
    cargo("test -p shop-selecting --test documents -- --tags @code")
        .run()
        .exits(101);

    let list = package.root().join("failed.txt");
    cargo("test --workspace")
        .env("BDD_REPORT", format!("rerun:{}", list.display()))
        .run()
        .exits(101);
    let failed = read(&package, "failed.txt");
    assert_eq!(failed, "shop/my features/shop.feature:2\n");
    let again = cargo("test --workspace -- --exact")
        .args(&[failed.trim_end()])
        .env("MENDED", "1")
        .run();
    again
        .exits(0)
        .shows("test my features/shop.feature::wombat ... ok")
        .lacks("numbat");

    // The first version's lists start at the package.
    for (lines, tests) in [
        ("my features/shop.feature:5\n", 1),
        ("quokka\nelsewhere/a.feature:1\n", 0),
    ] {
        fs::write(&list, lines).unwrap();
        let listed = cargo("test -p shop-selecting --test documents --")
            .args(&[&format!("@{}", list.display())]);
        listed
            .run()
            .exits(0)
            .shows(&format!("test result: ok. {tests} passed"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_runner_between_cargo_and_its_tests_does_not_split_the_run() {
    let package = workspace("wrapped").file(
        ".cargo/config.toml",
        "[target.'cfg(all())']\nrunner = 'timeout 60'",
    );
    let report = format!("junit:{}", package.root().join("junit.xml").display());
    package
        .launch(env!("CARGO"), "test --workspace --no-fail-fast")
        .env("BDD_REPORT", report)
        .run()
        .exits(101);
    assert!(read(&package, "junit.xml").contains(r#"tests="3" failures="1" errors="0""#));
}

#[test]
#[ignore = "needs nextest"]
fn it_owns_a_run_of_nextest_also_from_an_archive() {
    let package = workspace("archive");
    package
        .cargo("nextest archive --workspace --archive-file tests.tar.zst")
        .exits(0);
    for source in ["--workspace", "--archive-file tests.tar.zst"] {
        let arguments =
            format!("--report junit:junit.xml cargo nextest run --no-fail-fast {source}");
        bdd(&package, &arguments)
            .run()
            .exits(1)
            .shows("3 scenarios: 2 passed, 1 failed");
        assert!(read(&package, "junit.xml").contains(r#"failures="1""#));
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_under_the_standard_harness_ends_the_programs() {
    let manifest = "edition = '2024'\n[dev-dependencies]\nbdd-story = { path = CHECKOUT, features = ['commands'] }";
    // The program holds a named pipe open, so `cat` ends when the program does.
    let test = r#"#[test]
        fn waits() {
            let script = "exec >\"$PIPE\"; kill -INT $PPID; sleep 40; echo survived";
            let run = move |commands: &mut bdd::Commands| commands.run_program("sh", &["-c", script]);
            bdd::run(bdd::Scenario::builder("Waits").when("it runs", run).then("it ends", || {}).build());
        }"#;
    let package = Package::with_manifest("interrupted", manifest).file("tests/waits.rs", test);
    package.cargo("test --no-run").exits(0);
    let script = format!(
        "mkfifo pipe; PIPE=$PWD/pipe '{}' test & cat pipe; wait",
        env!("CARGO")
    );
    let run = package.launch("sh", "-c").args(&[&script]).run();
    run.shows("the run was interrupted").lacks("\nsurvived");
    assert!(!run.stdout.starts_with("survived"), "{run}");
}
