//! Real programs, run as steps run them.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::{Error, Finished, MAX_OUTPUT, Status, Streams, Supervisor};
use crate::folder::Folder;
use crate::{Settings, words};

/// The tests share one, as the scenarios of a run do, so that none starts a program while another writes one.
static SUPERVISOR: LazyLock<Arc<Supervisor>> = LazyLock::new(Arc::default);

fn folder(adjust: impl FnOnce(&mut Settings)) -> Folder {
    let mut settings = Settings::default();
    adjust(&mut settings);
    Folder::new(&settings, SUPERVISOR.clone(), Arc::default()).unwrap()
}

fn run(folder: &mut Folder, command: &str) -> Result<Finished, Error> {
    folder.run(&words::split(command).unwrap(), b"", &[], Streams::Together)
}

fn output(folder: &mut Folder, command: &str) -> String {
    String::from_utf8(run(folder, command).unwrap().merged).unwrap()
}

/// An orphan may stay a zombie where nothing reaps it.
fn lives(pid: &str) -> bool {
    let zombie = fs::read_to_string(format!("/proc/{}/stat", pid.trim()))
        .is_ok_and(|stat| stat.contains(") Z "));
    !zombie
        && run(&mut folder(|_| ()), &format!("sh -c 'kill -0 {pid}'"))
            .unwrap()
            .status
            == Status::Code(0)
}

fn ends_soon(pid: &str) -> bool {
    (0..250).any(|_| {
        thread::sleep(Duration::from_millis(20));
        !lives(pid)
    })
}

#[test]
fn one_pipe_keeps_the_order_of_writes() {
    let script = "sh -c 'for n in 1 2 3 4 5 6 7 8 9; do echo o$n; echo e$n >&2; done'";
    let expected: String = (1..=9).map(|n| format!("o{n}\ne{n}\n")).collect();
    assert_eq!(output(&mut folder(|_| ()), script), expected);
}

#[test]
fn two_pipes_tell_the_streams_apart() {
    let words = words::split(r"sh -c 'printf a; sleep 0.2; printf \\377\\0 >&2; exit 3'").unwrap();
    let finished = folder(|_| ())
        .run(&words, b"", &[], Streams::Apart)
        .unwrap();
    assert_eq!(
        (finished.stdout.unwrap(), finished.stderr.unwrap()),
        (b"a".to_vec(), b"\xff\0".to_vec())
    );
    assert_eq!(
        (&*finished.merged, finished.status),
        (&b"a\xff\0"[..], Status::Code(3))
    );
}

#[test]
fn large_input_is_passed_on_or_may_be_ignored() {
    let mut folder = folder(|_| ());
    let input = vec![b'x'; MAX_OUTPUT];
    assert!(
        folder
            .run(&["cat".into()], &input, &[], Streams::Together)
            .unwrap()
            .merged
            == input
    );
    assert_eq!(
        folder
            .run(&["true".into()], &input, &[], Streams::Together)
            .unwrap()
            .status,
        Status::Code(0)
    );
    assert_eq!(output(&mut folder, "cat"), "");
}

#[test]
fn a_flood_meets_the_limit() {
    assert!(matches!(
        run(&mut folder(|_| ()), "yes"),
        Err(Error::Flood { .. })
    ));
}

#[test]
fn a_signal_is_no_exit_code() {
    let status = run(&mut folder(|_| ()), "sh -c 'kill $$'").unwrap().status;
    assert_eq!(
        (status, &*status.to_string()),
        (Status::Signal(15), "was ended by signal 15 (SIGTERM)")
    );
}

#[test]
fn a_timeout_ends_children_too_even_with_the_pipes_closed() {
    let mut folder = folder(|settings| settings.timeout = Duration::from_millis(700));
    let result = run(
        &mut folder,
        "sh -c 'trap \"\" TERM; sleep 60 >&- 2>&- & echo $!; exec >&- 2>&-; wait'",
    );
    let Err(Error::Timeout { last_output, .. }) = result else {
        panic!("{result:?}")
    };
    assert!(!last_output.is_empty() && ends_soon(&last_output));
}

#[test]
fn a_background_child_lives_as_long_as_its_scenario() {
    let mut folder = folder(|_| ());
    let started = Instant::now();
    let child =
        "until [ -e go ]; do sleep 0.02; done; head -c 999999 /dev/zero && : > wrote; sleep 60";
    let pid = output(&mut folder, &format!("sh -c '({child}) & echo $!'"));
    assert!(started.elapsed() < Duration::from_secs(20));
    run(
        &mut folder,
        "sh -c ': > go; until [ -e wrote ]; do sleep 0.02; done'",
    )
    .unwrap();
    assert!(lives(&pid));
    drop(folder);
    assert!(ends_soon(&pid));
}

#[test]
fn no_shell_is_called_in() {
    let mut folder = folder(|_| ());
    assert_eq!(
        output(&mut folder, "echo $HOME * > out; `id`"),
        "$HOME * > out; `id`\n"
    );
    folder.write("script", b"echo > ran\n", true).unwrap();
    assert!(matches!(
        run(&mut folder, "./script"),
        Err(Error::NeedsShell(_))
    ));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn programs_are_found_here_then_at_the_start_then_on_the_path() {
    let start = folder(|_| ());
    let mut here = folder(|settings| settings.start = start.path().to_owned());
    here.write("echo", b"data", false).unwrap();
    assert_eq!(output(&mut here, "echo path"), "path\n");
    assert!(matches!(
        run(&mut here, "./echo"),
        Err(Error::NotExecutable(_))
    ));
    assert!(matches!(
        run(&mut here, "./cat"),
        Err(Error::NotFound { on_path: false, .. })
    ));
    start
        .write("echo", b"#!/bin/sh\necho start\n", true)
        .unwrap();
    assert_eq!(
        [output(&mut here, "echo"), output(&mut here, "./echo")],
        ["start\n"; 2]
    );
    here.write("echo", b"#!/bin/sh\necho $0\n", true).unwrap();
    assert_eq!(output(&mut here, "echo"), "./echo\n");
}

#[test]
fn the_environment_is_the_scenarios() {
    let mut folder = folder(|_| ());
    assert_eq!(
        output(&mut folder, "printenv PWD").trim(),
        folder.path().to_str().unwrap()
    );
    folder
        .write("bin/tool", b"#!/bin/sh\necho $MOOD\n", true)
        .unwrap();
    let environment =
        [("MOOD", "old"), ("MOOD", "new"), ("PATH", "bin")].map(|(a, b)| (a.into(), b.into()));
    assert_eq!(
        folder
            .run(&["tool".into()], b"", &environment, Streams::Together)
            .unwrap()
            .merged,
        b"new\n"
    );
}

#[test]
fn a_fresh_executable_is_never_busy() {
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                let mut folder = folder(|_| ());
                for number in 0..40 {
                    folder
                        .write(&number.to_string(), b"#!/bin/sh\necho ran\n", true)
                        .unwrap();
                    // Through `env`, so that no retry can help.
                    assert_eq!(output(&mut folder, &format!("env ./{number}")), "ran\n");
                }
            });
        }
    });
}

#[test]
fn ending_a_run_ends_its_programs_and_starts_no_more() {
    let supervisor = Arc::<Supervisor>::default();
    let mut ended = Folder::new(&Settings::default(), supervisor.clone(), Arc::default()).unwrap();
    let mark = ended.path().join("running");
    thread::spawn(move || {
        while !mark.exists() {
            thread::sleep(Duration::from_millis(10));
        }
        supervisor.end_all();
    });
    // These programs must not start while another test writes an executable.
    SUPERVISOR.while_none_starts(|| {
        let started = Instant::now();
        for command in ["sh -c ': > running; sleep 50'", "touch later"] {
            let result = run(&mut ended, command);
            assert!(matches!(result, Err(Error::Interrupted)), "{result:?}");
        }
        assert!(started.elapsed() < Duration::from_secs(30));
    });
    assert!(!ended.path().join("later").exists());
    assert_eq!(
        output(&mut folder(|_| ()), "echo another run"),
        "another run\n"
    );
}
