//! Ctrl-C and `SIGTERM`.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::sandbox::{PASSING, Sandbox};

/// The program and its child hold a named pipe open, so its end shows that both are gone.
const PROGRAM: &str = "`sh -c 'exec >\"$PIPE\"; sleep 40 & echo; sleep 40'`";

fn interrupt(signal: &str, code: i32) {
    interrupt_steps(&format!("- When I run {PROGRAM}\n"), signal, code);
}

fn interrupt_steps(steps: &str, signal: &str, code: i32) {
    let waiting = format!("# Scenario: waits\n{steps}");
    let sandbox = Sandbox::with(&[("a.md", &format!("{PASSING}{waiting}"))]);
    sandbox.run("mkfifo", &["pipe"]);
    let mut bdd = sandbox.command("bdd");
    bdd.args(["a.md", "--test-threads", "1", "--report", "junit:out.xml"])
        .env("PIPE", sandbox.path("pipe"));
    let mut bdd = bdd
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();

    // Should `bdd` end before it starts the program, opening the pipe would wait for ever.
    let (path, (opened, open)) = (sandbox.path("pipe"), std::sync::mpsc::channel());
    std::thread::spawn(move || opened.send(File::open(path).unwrap()));
    let mut pipe = open
        .recv_timeout(Duration::from_secs(30))
        .expect("the program should start");
    pipe.read_exact(&mut [0]).unwrap();

    let signalled = Instant::now();
    sandbox.run("sh", &["-c", &format!("kill -{signal} {}", bdd.id())]);
    assert_eq!(bdd.wait().unwrap().code(), Some(code));
    pipe.read_to_end(&mut Vec::new()).unwrap();
    assert!(
        signalled.elapsed() < Duration::from_secs(20),
        "a program outlived the run"
    );
    let report = sandbox.read("out.xml");
    assert!(
        report.contains("Quokka") && report.contains("the run was interrupted"),
        "{report}"
    );
}

#[test]
fn sigint_ends_the_programs_and_leaves_a_partial_report() {
    interrupt("INT", 130);
}

#[test]
fn sigint_ends_a_started_program() {
    let steps =
        format!("- When I start {PROGRAM}\n- And I wait until the output contains `never`\n");
    interrupt_steps(&steps, "INT", 130);
}

#[test]
fn sigterm_does_too() {
    interrupt("TERM", 143);
}

#[test]
fn a_killed_run_without_a_journal_leaves_no_report_of_the_last() {
    let sandbox = Sandbox::with(&[
        ("a.md", PASSING),
        (
            "b.md",
            "# Scenario: b\n- When I run `sh -c 'kill -9 $PPID'`\n",
        ),
    ]);
    sandbox.run("bdd", &["a.md", "--report", "junit:out.xml"]);
    assert!(sandbox.path("out.xml").exists());
    let killed = sandbox
        .command("bdd")
        .args(["b.md", "--report", "junit:out.xml"])
        .output()
        .unwrap();
    assert_eq!(
        (killed.status.code(), sandbox.path("out.xml").exists()),
        (None, false)
    );
}
