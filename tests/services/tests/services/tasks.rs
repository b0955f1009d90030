//! A scenario owns the tasks that it spawns.

use std::sync::LazyLock;
use std::sync::mpsc;
use std::time::Duration;

use bdd::prelude::*;
use bdd::{Outcome, Scenario};
use support::{Launch, run};
use tokio::sync::{Barrier, Notify};
use tokio::task::spawn_blocking;

use crate::{all_is_well, it_fails};

const AT_ONCE: usize = 8;
static ALL_RUNNING: LazyLock<Barrier> = LazyLock::new(|| Barrier::new(AT_ONCE));

#[when("server {number} answers")]
async fn answers(number: usize) {
    let server = tokio::spawn(async move {
        ALL_RUNNING.wait().await;
        let requests: Vec<_> = (0..20)
            .map(|_| tokio::spawn(async move { tracing::info!("served by {number}") }))
            .collect();
        for request in requests {
            request.await.unwrap();
        }
        ALL_RUNNING.wait().await;
    });
    server.await.unwrap();
}

#[scenario]
#[ignore = "fixture"]
#[example(number = 0)]
#[example(number = 1)]
#[example(number = 2)]
#[example(number = 3)]
#[example(number = 4)]
#[example(number = 5)]
#[example(number = 6)]
#[example(number = 7)]
fn crowd(number: usize) {
    when(answers(number));
    then(it_fails());
}

#[test]
fn scenarios_that_run_at_once_each_get_their_own_events() {
    let run = Launch::new()
        .args(&["--ignored", "tasks::crowd", "--test-threads=8"])
        .run();
    for number in 0..AT_ONCE {
        let events = format!("       INFO services::tasks: served by {number}\n").repeat(20);
        run.shows(&format!("server {number} answers\n{events}  ✘ Then"));
    }
}

#[when]
async fn tasks_report() {
    tokio::spawn(async { bdd::log("from a task") })
        .await
        .unwrap();
    let attach = || bdd::attach("dump", "text/plain", "abc");
    spawn_blocking(attach).await.unwrap();
    let failed = tokio::spawn(async { panic!("the handler broke") }).await;
    assert!(failed.is_err());
}

#[scenario]
#[ignore = "fixture"]
fn reporting() {
    when(tasks_report());
    then(all_is_well());
}

#[scenario(start_paused)]
#[ignore = "fixture"]
fn reporting_while_paused() {
    when(tasks_report());
    then(all_is_well());
}

#[test]
fn logs_attachments_and_panics_of_tasks_show_at_the_running_step() {
    for name in ["tasks::reporting", "tasks::reporting_while_paused"] {
        run(name).passes().shows_in_order(&[
            "✔ When tasks report\n      from a task\n      attached: dump (text/plain, 3 bytes)\n",
            "      a task panicked at ",
            "      the handler broke\n  ✔ Then all is well",
        ]);
    }
}

#[when("a task prints for {who}")]
async fn prints(who: &'static str) {
    tokio::spawn(async move { println!("a task of {who}") })
        .await
        .unwrap();
    spawn_blocking(move || println!("a blocking task of {who}"))
        .await
        .unwrap();
}

#[scenario]
#[ignore = "fixture"]
#[example(who = "first")]
#[example(who = "second")]
fn printing(who: &'static str) {
    when(prints(who));
    then(it_fails());
}

#[test]
fn what_tasks_print_is_neither_lost_nor_another_scenarios() {
    let run = Launch::new()
        .args(&["--ignored", "tasks::printing", "--test-threads=1"])
        .run();
    for who in ["first", "second"] {
        run.shows_once(&format!("a task of {who}"))
            .shows_once(&format!("a blocking task of {who}"));
    }
    let captured_for_first = run.stdout.split("\n---- ").nth(1).unwrap();
    assert!(captured_for_first.contains("prints for first"), "{run}");
    assert!(!captured_for_first.contains("of second"), "{run}");
}

#[test]
#[ignore = "fixture"]
fn leaving_tasks_behind() {
    static SPEAK: Notify = Notify::const_new();
    let (spoke, heard) = mpsc::channel();
    let (go, gone) = mpsc::channel();
    let heard = std::sync::Mutex::new(heard);
    let gone = std::sync::Arc::new(std::sync::Mutex::new(gone));
    let spoke_too = spoke.clone();

    let task = Scenario::builder("Leaves a task").when("it spawns", move |_: &mut ()| {
        let spoke = spoke.clone();
        tokio::spawn(async move {
            SPEAK.notified().await;
            tracing::info!("left behind");
            spoke.send(()).unwrap();
        });
    });
    let blocking =
        Scenario::builder("Leaves a blocking task").when("it spawns", move |_: &mut ()| {
            let (gone, spoke) = (gone.clone(), spoke_too.clone());
            spawn_blocking(move || {
                gone.lock().unwrap().recv().unwrap();
                tracing::info!("left blocking");
                spoke.send(()).unwrap();
            });
        });
    let later = Scenario::builder("Comes later").when("they speak", move |_: &mut ()| {
        SPEAK.notify_one();
        go.send(()).unwrap();
        heard.lock().unwrap().iter().take(2).for_each(drop);
    });
    bdd::run(vec![
        task.then("all is well", |_: &()| ()).build(),
        blocking.then("all is well", |_: &()| ()).build(),
        later.then("it fails", |_: &()| assert_eq!(1, 2)).build(),
    ]);
}

#[test]
fn a_task_that_was_left_behind_is_no_later_scenarios() {
    run("tasks::leaving_tasks_behind")
        .fails()
        .shows_once("[shared]  INFO services::tasks: left behind")
        .shows_once("[shared]  INFO services::tasks: left blocking");
}

#[test]
#[ignore = "fixture"]
fn leaving_many_behind() {
    let scenario = |number: usize| {
        let mut scenario = Scenario::builder(format!("Server {number}"))
            .when("it is left running", |_: &mut ()| {
                tokio::spawn(tokio::time::sleep(Duration::from_secs(600)));
                bdd::block_on(tokio::spawn(async { tracing::info!("it listens") })).unwrap();
            })
            .then("it is not the last", move |_: &()| assert_ne!(number, 600))
            .build();
        scenario.options.start_paused = number % 2 == 1;
        scenario
    };
    bdd::run((1..=600).map(scenario).collect::<Vec<_>>());
}

#[cfg(unix)]
#[test]
fn more_servers_than_runtimes_need_no_more_descriptors_and_lose_no_events() {
    let this = std::env::current_exe().unwrap();
    let script = r#"ulimit -Sn 64 && exec "$0" --ignored --exact tasks::leaving_many_behind"#;
    Launch::of("sh")
        .args(&["-c", script, this.to_str().unwrap()])
        .run()
        .fails()
        .shows("599 passed")
        .shows_once("[shared]  INFO services::tasks: it listens");
}

#[after(tags = "@late")]
async fn the_last_words(outcome: Outcome) {
    tokio::spawn(async move { tracing::info!("it {outcome}") })
        .await
        .unwrap();
}

#[scenario(tags("late"), timeout = "60s")]
#[ignore = "fixture"]
fn with_a_hook() {
    when("nothing happens", || ());
    then(it_fails());
}

#[test]
fn a_hook_has_its_events_also_on_the_thread_of_a_timeout() {
    run("tasks::with_a_hook").shows("the last words\n       INFO services::tasks: it failed");
}
