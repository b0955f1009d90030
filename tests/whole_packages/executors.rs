//! Tokio with and without its feature, which one workspace cannot show: Cargo unifies features.

use support::Package;

const SPAWNING: &str = "
use bdd::prelude::*;

#[derive(State)]
struct Task(tokio::task::JoinHandle<u32>);

#[given]
fn a_task() -> Task {
    Task(tokio::spawn(async { 7 }))
}

#[then]
async fn it_ends(task: &mut Task) {
    assert_eq!((&mut task.0).await.unwrap(), 7);
}

#[scenario]
fn spawning() {
    given(a_task());
    then(it_ends());
}

#[scenario(start_paused)]
fn paused() {
    given(a_task());
    then(it_ends());
}

#[scenario]
#[ignore]
async fn forgetting() {
    #[when(\"a task is spawned\")]
    let task = tokio::spawn(async { panic!(\"nobody waits\") });
    #[then(\"it ends\")]
    while !task.is_finished() {
        std::thread::yield_now();
    }
}
";

#[test]
fn a_tokio_call_gets_a_hint_without_the_feature_and_works_with_it() {
    let manifest = "edition = '2024'\n[dev-dependencies]\nbdd-story = { path = CHECKOUT }\n\
                    tokio = { version = '1', features = ['rt-multi-thread'] }";
    let package =
        Package::with_manifest("tokio-hint", manifest).file("tests/spawning.rs", SPAWNING);
    package
        .cargo("test")
        .fails()
        .shows("✘ Given a task")
        .shows("`start_paused` pauses Tokio's clock, but this scenario does not run on Tokio")
        .shows("help: turn on the `tokio` feature of `bdd-story`");
    package
        .cargo("test --features bdd-story/tokio")
        .passes()
        .shows("✔ Then it ends");

    let forgetting = package.cargo("test --features bdd-story/tokio -- --ignored");
    forgetting
        .passes()
        .shows("warning: a spawned thread or task panicked");
}
