//! A binary's part of the run begins with its process, and ends with its exit status.

use std::{env, fs, process};

use bdd::prelude::*;
use support::{Launch, Target};

mod fixture {
    use super::*;

    #[test]
    #[ignore = "fixture"]
    fn whole_a_plain() {
        match env::var("PLAIN").as_deref() {
            Ok("abort") => process::abort(),
            Ok("exit") => process::exit(0),
            Ok("panic") => panic!("a plain failure"),
            Ok("move") => env::set_current_dir("debug").unwrap(),
            _ => {}
        }
    }

    #[scenario]
    #[ignore = "fixture"]
    fn whole_b_numbat() {
        #[when("it runs")]
        let ran = true;
        #[then("it has run")]
        assert!(ran);
    }

    #[scenario]
    #[ignore = "fixture"]
    fn respawns() {
        #[when("a copy of this test exits with each status")]
        let statuses = [0, 3].map(|status| {
            if let Ok(status) = env::var("STATUS") {
                process::exit(status.parse().unwrap());
            }
            let mut copy = process::Command::new(env::current_exe().unwrap());
            copy.args(["--ignored", "--exact", "whole_run::fixture::respawns"]);
            copy.env("STATUS", status.to_string())
                .output()
                .unwrap()
                .status
                .code()
        });
        #[then("the statuses are its own")]
        assert_eq!(statuses, [Some(0), Some(3)]);
    }

    #[cfg(unix)]
    #[scenario]
    #[ignore = "fixture"]
    #[allow(unsafe_code, reason = "the standard library cannot fork")]
    fn forks() {
        #[when("a forked child exits")]
        let mut status = -1;
        // SAFETY: no other test runs beside this one, and the child only exits.
        unsafe {
            match libc::fork() {
                0 => process::exit(0),
                child => libc::waitpid(child, &mut status, 0),
            }
        };
        #[then("its status is its own")]
        assert_eq!(status, 0);
    }
}

fn launch(target: &Target, plain: &str) -> Launch {
    let launch = target
        .launch("whole")
        .args(&["--test-threads", "1"])
        .current_dir(&target.0);
    launch
        .env("PLAIN", plain)
        .env("BDD_REPORT", "junit:junit.xml")
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_that_ends_before_any_scenario_leaves_the_run_unfinished() {
    for ending in ["abort", "exit"] {
        let target = Target::new(&format!("before-any-{ending}"));
        launch(&target, "").run().passes();
        assert!(!launch(&target, ending).run().status.success(), "{ending}");
        assert_eq!(target.report().unfinished.len(), 1, "{ending}");
        assert!(
            !target.read("bdd/report.html").contains("Whole b numbat"),
            "{ending}"
        );
        let junit = target.read("junit.xml");
        assert!(
            junit.contains("unfinished") && !junit.contains("Whole b numbat"),
            "{junit}"
        );
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_plain_test_that_fails_shows_in_the_reports() {
    let target = Target::new("plain-failure");
    launch(&target, "panic").run().fails();
    assert!(!target.report().passed());
    assert!(
        target
            .read("junit.xml")
            .contains("a test that is no scenario failed")
    );
    // The same where no scenario runs at all.
    launch(&target, "panic")
        .args(&["--skip", "numbat"])
        .run()
        .fails();
    assert!(target.read("junit.xml").contains("exited with status 101"));
}

#[test]
fn a_relative_report_starts_where_the_process_did() {
    let target = Target::new("moved");
    launch(&target, "move").run().passes();
    assert!(target.read("junit.xml").contains("Whole b numbat"));
    assert!(!target.0.join("debug/junit.xml").exists());
}

#[test]
fn a_listing_is_no_run() {
    let target = Target::new("listing");
    assert!(launch(&target, "").args(&["--list"]).run().status.success());
    assert!(!target.0.join("bdd").exists() && !target.0.join("junit.xml").exists());
}

#[test]
fn reports_count_what_did_not_run_and_name_what_is_ignored() {
    let target = Target::new("absent");
    let held: usize = bdd_runtime::registry::plans()
        .map(|plan| plan.tests())
        .sum();
    launch(&target, "").run().passes();
    assert_eq!(target.report().absent.scenarios, held - 1);
    let junit = target.read("junit.xml");
    assert!(
        junit.contains("Ignored: whole_run::fixture::respawns (fixture)"),
        "{junit}"
    );
    assert!(
        !junit.contains("Ignored: whole_run::fixture::whole_b_numbat"),
        "{junit}"
    );
}

#[test]
fn a_child_keeps_its_status_and_leaves_the_run_alone() {
    for fixture in ["respawns"]
        .into_iter()
        .chain(cfg!(unix).then_some("forks"))
    {
        let target = Target::new(fixture);
        target
            .launch(fixture)
            .env("BDD_RUN_ID", "one")
            .run()
            .passes();
        let report = target.report();
        assert_eq!(
            (report.run.records.len(), report.faults()),
            (1, vec![]),
            "{fixture}"
        );
        assert_eq!(
            fs::read_dir(target.0.join("bdd/journals")).unwrap().count(),
            1
        );
    }
}

#[test]
fn junit_that_is_put_together_from_parts_has_every_process_once() {
    let target = Target::new("junit-parts");
    let run = |plain, reports| {
        launch(&target, plain)
            .env("BDD_RUN_ID", "one")
            .env("BDD_REPORT", reports)
            .run()
    };
    let cases = |count: usize| {
        let junit = target.read("junit.xml");
        let document = roxmltree::Document::parse(&junit).unwrap();
        assert_eq!(
            document.root_element().attribute("tests"),
            Some(&*count.to_string())
        );
        assert_eq!(junit.matches("<testcase").count(), count);
        assert!(
            junit.contains(&format!("::whole_b_numbat] #{count}\"")),
            "{junit}"
        );
    };
    for _ in 0..3 {
        run("", "junit:junit.xml").passes();
    }
    cases(3);
    // A process that adds no part is found in the journal.
    run("", "").passes();
    run("", "junit:junit.xml").passes();
    cases(5);
}
