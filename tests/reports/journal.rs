//! What a run leaves in the target directory, however it ends.

use std::{fs, thread};

use bdd_reports::journal;
use support::Target;

mod fixture {
    use std::{env, process, thread};

    fn scenario(title: &str, step: fn()) {
        bdd::run(
            bdd::Scenario::builder(title)
                .given("a list", |_: &mut Vec<u8>| {})
                .then("it runs", move |_: &Vec<u8>| step())
                .build(),
        );
    }

    #[test]
    #[ignore = "fixture"]
    fn passes() {
        scenario("Quokka", || {});
    }

    #[test]
    #[ignore = "fixture"]
    fn namesakes() {
        for title in ["One", "Two"] {
            let mut story = bdd::Story::new("shop");
            story.title = title.to_owned();
            bdd::run(
                bdd::Scenario::builder(title)
                    .story(story)
                    .when("it runs", || {})
                    .then("it ran", || {})
                    .build(),
            );
        }
    }

    #[test]
    #[ignore = "fixture"]
    fn crowd() {
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..10).for_each(|_| scenario(&"Crowd".repeat(2000), || {})));
            }
        });
    }

    #[test]
    #[ignore = "fixture"]
    fn dies() {
        scenario("Finished", || {});
        scenario("Dying", || match env::var("DEATH").as_deref() {
            Ok("exit") => process::exit(0),
            Ok("kill") => {
                _ = process::Command::new("sh")
                    .args(["-c", &format!("kill -9 {}", process::id())])
                    .status()
            }
            _ => process::abort(),
        });
    }
}

#[test]
fn threads_and_processes_of_one_run_lose_nothing() {
    let target = Target::new("crowd");
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                _ = target
                    .launch("crowd")
                    .env("BDD_RUN_ID", "one")
                    .run()
                    .passes()
            });
        }
    });
    let report = target.report();
    assert_eq!((report.run.records.len(), report.faults()), (160, vec![]));
}

#[test]
fn stories_that_differ_only_in_title_are_both_kept() {
    let target = Target::new("namesakes");
    target.launch("namesakes").run().passes();
    let report = target.report();
    assert_eq!((report.run.stories().len(), report.faults()), (2, vec![]));
}

#[test]
fn a_line_cut_anywhere_fails_the_run() {
    let target = Target::new("cut");
    target.launch("passes").run().passes();
    let whole = target.journal();
    assert!(target.report().passed());
    for length in (0..whole.len() - 1).rev().step_by(37) {
        assert!(
            !journal::read(&whole[..length]).unwrap().passed(),
            "cut at {length}"
        );
    }
}

#[test]
fn each_start_is_a_run_of_its_own_and_old_journals_go() {
    let target = Target::new("again");
    for _ in 0..6 {
        target
            .launch("passes")
            .run()
            .passes()
            .shows("1 passed. Report: ");
        assert_eq!(target.report().run.records.len(), 1);
    }
    assert_eq!(
        fs::read_dir(target.0.join("bdd/journals")).unwrap().count(),
        3
    );
}

#[test]
fn a_run_that_dies_keeps_its_results_and_does_not_pass() {
    for death in ["abort", "exit"]
        .into_iter()
        .chain(cfg!(unix).then_some("kill"))
    {
        let target = Target::new("death");
        target.launch("passes").run().passes();
        let run = target.launch("dies").env("DEATH", death).run();
        assert!(!run.status.success(), "{death}\n{run}");
        let report = target.report();
        assert!(!report.passed(), "{death}");
        assert_eq!(report.run.records[0].scenario.title, "Finished");
        let faults = report.faults();
        let running = faults.iter().filter(|fault| fault.contains("was running"));
        assert_eq!(running.count(), 1, "{death}: {faults:?}");
        let page = target.read("bdd/report.html");
        assert!(page.contains(r#""title":"Dying""#), "{death}");
        assert!(!page.contains("Quokka"), "{death}");
        assert!(page.contains(r#""title":"Finished""#), "{death}");
    }
}

#[test]
fn a_report_is_replaced_and_not_rewritten() {
    let target = Target::new("atomic");
    target.launch("passes").run().passes();
    let before = target.read("bdd/report.html");
    fs::hard_link(target.0.join("bdd/report.html"), target.0.join("held")).unwrap();
    target.launch("crowd").run().passes();
    assert!(target.read("held") == before && target.read("bdd/report.html") != before);
    assert_eq!(fs::read_dir(target.0.join("bdd")).unwrap().count(), 2);
}

#[test]
fn a_wrong_setting_leaves_no_report_of_the_last_run() {
    let target = Target::new("setting");
    let page = target.choice("html", "chosen.html");
    let unknown = format!("nope,{page}");
    for (name, value, cause) in [
        ("BDD_REPORT", &*unknown, "no report named `nope`"),
        ("BDD_TAGS", "(", "BDD_TAGS"),
    ] {
        let launch = || target.launch("passes").env("BDD_REPORT", &page);
        launch().run().passes();
        launch().env(name, value).run().fails().shows(cause);
        for page in ["bdd/report.html", "chosen.html"].map(|path| target.read(path)) {
            assert!(page.contains(cause) && !page.contains("Quokka"), "{name}");
        }
    }
}

#[test]
fn a_path_that_cannot_be_written_fails_the_run_and_loses_no_result() {
    let target = Target::new("unwritable");
    fs::write(target.0.join("file"), "").unwrap();
    let full = cfg!(target_os = "linux").then(|| "html:/dev/full".to_owned());
    for choice in [
        target.choice("html", "file/page.html"),
        target.choice("html", "debug"),
    ]
    .into_iter()
    .chain(full)
    {
        let run = target.launch("passes").env("BDD_REPORT", &choice).run();
        assert!(!run.status.success(), "{run}");
        run.shows("could not write the `html` report to ")
            .shows(if choice.contains("page.html") {
                "file is a file, where a folder is needed"
            } else {
                "os error"
            });
        let page = target.read("bdd/report.html");
        assert!(page.contains("Quokka") && page.contains("could not write"));
    }
}

#[test]
fn none_writes_no_file() {
    let target = Target::new("none");
    target
        .launch("passes")
        .env("BDD_REPORT", "none")
        .run()
        .passes()
        .lacks("Report:");
    target
        .launch("passes")
        .env("BDD_REPORT", "none,nope")
        .run()
        .fails();
    assert!(!target.0.join("bdd").exists());
}

#[test]
fn other_runs_do_not_push_out_the_journal_of_a_cargo_test() {
    let target = Target::new("between");
    let cargo = target.0.join("bdd/journals/idle.cargo");
    fs::create_dir_all(&cargo).unwrap();
    fs::write(cargo.join("journal.ndjson"), "").unwrap();
    (0..5).for_each(|_| _ = target.launch("passes").run().passes());
    assert!(cargo.exists());
}
