//! A full disk, a folder that cannot be written, a closed pipe, and other runs.

use std::{fs, thread};

use support::Target;

mod fixture {
    #[test]
    #[ignore = "fixture"]
    fn many() {
        let scenario = || {
            bdd::Scenario::builder("Many")
                .when("it acts", || {})
                .then("it holds", || {})
                .build()
        };
        std::thread::scope(|scope| {
            (0..64).for_each(|_| _ = scope.spawn(|| bdd::run(vec![scenario(); 4])))
        });
    }
}

#[test]
fn two_runs_of_64_threads_at_once_each_keep_a_whole_journal() {
    let target = Target::new("two-runs");
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                _ = target
                    .launch("many")
                    .run()
                    .passes()
                    .shows("256 passed. Report: ")
            });
        }
    });
    assert_eq!(
        (target.report().run.records.len(), target.report().passed()),
        (256, true)
    );
    assert_eq!(
        target
            .read("bdd/report.html")
            .matches(r#"{"scenario":{"name":"Many""#)
            .count(),
        256
    );
}

#[test]
fn a_file_in_place_of_the_folder_fails_the_run_and_the_other_reports_have_the_results() {
    let target = Target::new("no-folder");
    fs::write(target.0.join("bdd"), "").unwrap();
    let run = target
        .launch("many")
        .env("BDD_REPORT", target.choice("summary", "summary.txt"))
        .run();
    assert!(
        !run.shows("bdd is a file, where a folder is needed")
            .status
            .success()
    );
    assert!(
        target
            .read("summary.txt")
            .contains("Failed. 256 scenarios: 256 passed")
    );
}

#[test]
#[cfg(unix)]
fn a_disk_that_fills_up_fails_the_run_and_leaves_no_page_of_the_last() {
    let target = Target::new("full-disk");
    target.launch("many").run().passes();
    let limited = support::Launch::of("sh")
        .env_remove("BDD_REPORT")
        .env("BINARY", target.binary());
    let run = limited
        .args(&[
            "-c",
            r#"trap '' XFSZ; ulimit -f 40; exec "$BINARY" --ignored fixture::many"#,
        ])
        .run();
    assert!(
        !run.shows("could not append to")
            .shows("256 passed, but the run failed")
            .status
            .success()
    );
    let report = target.report();
    assert!(!report.passed() && !report.run.records.is_empty());
    assert!(!target.0.join("bdd/report.html").exists());
}

#[test]
fn a_text_report_on_standard_output_gives_the_counts_once() {
    let target = Target::new("counts-once");
    for name in ["pretty", "progress", "summary"] {
        target
            .launch("many")
            .env("BDD_REPORT", name)
            .run()
            .passes()
            .shows_once("256 scenarios")
            .shows("Report: ");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_journal_of_a_living_cargo_outlasts_newer_runs() {
    let target = Target::new("living-cargo");
    // A shell by the name of `cargo` stands in for it.
    std::os::unix::fs::symlink("/bin/sh", target.0.join("cargo")).unwrap();
    let script = r#"one='"$BINARY" --ignored fixture::pair_a; true'
        "$BINARY" --ignored fixture::many; for _ in 1 2 3 4; do "$CARGO" -c "$one"; done
        cat "$FOLDER"/bdd/journals/$$-*.cargo/journal.ndjson"#;
    let cargo = support::Launch::of(target.0.join("cargo"))
        .env_remove("BDD_REPORT")
        .env_remove("BDD_RUN_ID");
    let cargo = cargo
        .env("CARGO", target.0.join("cargo"))
        .env("BINARY", target.binary())
        .env("FOLDER", &target.0);
    cargo
        .args(&["-c", script])
        .run()
        .passes()
        .shows(r#"{"scenario":{"name":"Many""#);
}
