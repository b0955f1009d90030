//! `bdd report`.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn it_renders_the_latest_journal_and_passes_only_a_finished_run() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bdd-report");
    let _ = fs::remove_dir_all(&target);
    let report = || {
        let mut bdd = Command::new(env!("CARGO_BIN_EXE_bdd"));
        bdd.env_clear().current_dir(std::env::temp_dir());
        bdd.args(["report", "--target-dir"])
            .arg(&target)
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(report(), Some(2));

    let started = r#"{"process":{"version":5,"id":"1","command":"tests","started":1}}
{"scenario":{"name":"a","title":"Quokka","place":"a.rs:1:1","outcome":"passed","attempts":[{"started":1,"duration":1,"steps":[["when","When","it runs",":2:1",null,"passed",1,1,null,null,null,[]]]}]}}
"#;
    let ended =
        r#"{"end":{"id":"1","finished":2,"cut_short":false,"left_out":0,"faults":[],"hooks":[]}}"#;
    fs::create_dir_all(target.join("bdd/journals/run")).unwrap();
    for (journal, status) in [(started.to_owned(), 1), (format!("{started}{ended}\n"), 0)] {
        fs::write(target.join("bdd/journals/run/journal.ndjson"), journal).unwrap();
        assert_eq!(report(), Some(status));
        assert!(
            fs::read_to_string(target.join("bdd/report.html"))
                .unwrap()
                .contains("Quokka")
        );
    }
}

#[test]
#[cfg(unix)]
fn a_run_from_before_the_last_edit_fails_unless_it_is_named() {
    use crate::sandbox::{PASSING, Sandbox};

    let sandbox = Sandbox::with(&[
        ("Cargo.toml", "[workspace]"),
        ("lib.rs", ""),
        ("a.md", PASSING),
    ]);
    let bdd = |arguments: &[&str]| sandbox.command("bdd").args(arguments).output().unwrap();
    assert!(
        sandbox
            .command("bdd")
            .arg("a.md")
            .env("BDD_RUN_ID", "first")
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(bdd(&["report"]).status.success());

    fs::File::create(sandbox.path("lib.rs"))
        .unwrap()
        .set_modified(std::time::SystemTime::now())
        .unwrap();
    let stale = bdd(&["report", "junit:out.xml"]);
    assert_eq!(stale.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&stale.stderr).contains("stale: `lib.rs` has changed"));
    assert!(
        sandbox
            .read("out.xml")
            .contains(r#"tests="2" failures="0" errors="1""#)
    );
    assert!(bdd(&["report", "--run-id", "first"]).status.success());
}
