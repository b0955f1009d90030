//! Under libtest the run ends as the process exits. Its last hooks still have their threads and sockets then.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::{env, process, thread};

use bdd::prelude::*;
use support::{Launch, Run};

/// A connection to a thread that echoes one byte.
#[derive(State)]
#[state(shared = start_server)]
struct Server(TcpStream);

fn start_server() -> Server {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (mut connection, _) = listener.accept().unwrap();
    thread::spawn(move || {
        let mut byte = [0];
        connection.read_exact(&mut byte).unwrap();
        connection.write_all(&byte).unwrap();
    });
    Server(client)
}

impl Drop for Server {
    fn drop(&mut self) {
        let mut byte = [0];
        self.0.write_all(&[7]).unwrap();
        self.0.read_exact(&mut byte).unwrap();
        eprintln!("the server answered {}", byte[0]);
    }
}

fn is_told_to(misdeed: &str) -> bool {
    env::var("MISDEED").is_ok_and(|told| told == misdeed)
}

#[bdd::after_all]
fn joins_a_thread() {
    if env::var_os("MISDEED").is_some() {
        eprintln!("the hook joined {}", thread::spawn(|| 8).join().unwrap());
    }
    assert!(!is_told_to("fail the hook"));
    if is_told_to("exit in the hook") {
        process::exit(0);
    }
}

#[given]
fn a_run() {}

#[then]
fn the_server_is_there(_server: &Server) {
    assert!(!is_told_to("fail the step"));
    if is_told_to("exit in the step") {
        process::exit(0);
    }
    if is_told_to("exit with 3") {
        process::exit(3);
    }
}

#[scenario]
#[ignore = "fixture"]
fn fixture() {
    given(a_run());
    then(the_server_is_there());
}

fn run(misdeed: &str) -> Run {
    Launch::exact(&["fixture"]).env("MISDEED", misdeed).run()
}

#[test]
fn other_threads_live_after_a_pass() {
    run("none")
        .passes()
        .shows("the hook joined 8")
        .shows("the server answered 7");
}

#[test]
fn other_threads_live_after_a_failure() {
    run("fail the step")
        .fails()
        .shows("the hook joined 8")
        .shows("the server answered 7");
}

#[test]
fn a_failing_hook_changes_the_status() {
    assert_eq!(run("fail the hook").status.code(), Some(101));
}

#[test]
fn an_early_exit_is_no_pass() {
    for misdeed in ["exit in the step", "exit in the hook"] {
        assert!(!run(misdeed).status.success(), "{misdeed}");
    }
}

#[test]
#[cfg(any(windows, all(target_os = "linux", target_env = "gnu")))]
fn a_status_that_is_a_failure_stays() {
    assert_eq!(run("exit with 3").status.code(), Some(3));
}
