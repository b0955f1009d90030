//! Alone in its process, because nothing starts after `end_all`.
#![cfg(unix)]

use std::thread;
use std::time::{Duration, Instant};

use bdd_commands::folder::Folder;
use bdd_commands::process::{self, Error, Streams};
use bdd_commands::{Settings, words};

#[test]
fn it_ends_what_runs_and_starts_no_more() {
    let mut folder = Folder::new(&Settings::default()).unwrap();
    let (mark, started) = (folder.path().join("running"), Instant::now());
    thread::spawn(move || {
        while !mark.exists() {
            thread::sleep(Duration::from_millis(10));
        }
        process::end_all();
    });
    for command in ["sh -c ': > running; sleep 50'", "touch later"] {
        let result = folder.run(&words::split(command).unwrap(), b"", &[], Streams::Together);
        assert!(matches!(result, Err(Error::Interrupted)), "{result:?}");
    }
    assert!(started.elapsed() < Duration::from_secs(30) && !folder.path().join("later").exists());
}
