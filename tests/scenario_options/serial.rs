//! `serial` scenarios, which run with no other beside them.

use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, thread};

use bdd::prelude::*;
use support::Launch;

use crate::steps::*;

/// Each running scenario has a file in a folder, which other processes can see too.
#[when("{name} is in the room")]
fn visits(name: &str) -> std::io::Result<()> {
    let room = PathBuf::from(env::var_os("ROOM").expect("the launcher names a folder"));
    fs::write(room.join(name), "")?;
    // The stay only gives a wrong overlap time to happen: a pass does not depend on its length.
    thread::sleep(Duration::from_millis(100));
    let present = fs::read_dir(&room)?
        .map(|entry| Ok(entry?.file_name()))
        .collect::<std::io::Result<Vec<_>>>()?;
    fs::remove_file(room.join(name))?;
    let has_loner = present
        .iter()
        .any(|name| name.to_string_lossy().starts_with("loner"));
    assert!(!has_loner || present.len() == 1, "together: {present:?}");
    Ok(())
}

#[scenario(serial)]
#[example(name = "loner-1")]
#[example(name = "loner-2")]
#[ignore = "fixture"]
fn alone(name: &str) {
    when(visits(name));
    then(all_is_well());
}

#[scenario]
#[example(name = "guest-1")]
#[example(name = "guest-2")]
#[ignore = "fixture"]
fn beside(name: &str) {
    when(visits(name));
    then(all_is_well());
}

const VISITORS: [&str; 4] = [
    "serial::alone::example_1",
    "serial::alone::example_2",
    "serial::beside::example_1",
    "serial::beside::example_2",
];

fn with_room(work: impl FnOnce(&PathBuf)) {
    let room = support::unique_folder();
    work(&room);
    fs::remove_dir(room).unwrap();
}

#[test]
fn it_holds_between_threads() {
    with_room(|room| {
        Launch::exact(&VISITORS)
            .args(&["--test-threads=4"])
            .env("ROOM", room)
            .run()
            .passes()
            .shows("ok. 4 passed");
    });
}

#[test]
#[ignore = "needs nextest"]
fn it_holds_under_nextest() {
    with_room(|room| {
        Launch::of(env!("CARGO"))
            .args(&[
                "nextest",
                "run",
                "--test=scenario_options",
                "--run-ignored=only",
                "--test-threads=4",
                "--color=never",
            ])
            .args(&VISITORS)
            .env("ROOM", room)
            .run()
            .passes()
            .shows("4 tests run: 4 passed");
    });
}
