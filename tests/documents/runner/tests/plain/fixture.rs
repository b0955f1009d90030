//! The tests that a child process runs, and their steps. `FIXTURE` chooses a configuration.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;
use std::{env, process, thread};

use bdd::prelude::*;

#[test]
#[ignore = "fixture"]
fn features() {
    bdd::run(bdd::documents("features"));
}

#[test]
#[ignore = "fixture"]
fn others() {
    bdd::run(bdd::documents("others"));
}

#[scenario]
#[ignore = "fixture"]
fn in_code() {
    given(a_start());
    then(it_holds());
}

#[test]
#[ignore = "fixture"]
fn plain() {
    assert!(env::var_os("BDD_RUN_ID").is_some());
}

#[derive(State)]
struct Store(&'static str);

#[bdd::configure]
fn setup(config: &mut Config) {
    match env::var("FIXTURE").as_deref() {
        Ok("each") => {
            config.each("memory", || Store("memory"));
            config.each("disk", || Store("disk"));
        }
        Ok("one thread") => config.threads = Some(1),
        _ => {}
    }
}

#[given("a start")]
fn a_start() {
    println!("(a step ran)");
}

#[then("it holds")]
fn it_holds() {}

#[then("it breaks")]
fn it_breaks() {
    panic!("broken on purpose");
}

#[then("it is to do")]
fn it_is_to_do() {
    todo!();
}

#[then("it exits")]
fn it_exits() {
    process::exit(0);
}

#[then("it runs documents")]
fn it_runs_documents() {
    bdd::run(bdd::documents("features"));
}

#[then("it is in memory")]
fn it_is_in_memory(store: &Store) {
    assert_eq!(store.0, "memory");
}

#[then("it holds the second time")]
fn it_holds_the_second_time() {
    static ATTEMPTS: AtomicUsize = AtomicUsize::new(0);
    assert_eq!(ATTEMPTS.fetch_add(1, SeqCst), 1);
}

#[then("it is alone")]
fn it_is_alone() {
    static HERE: AtomicUsize = AtomicUsize::new(0);
    assert_eq!(HERE.fetch_add(1, SeqCst), 0);
    thread::sleep(Duration::from_millis(30));
    HERE.fetch_sub(1, SeqCst);
}
