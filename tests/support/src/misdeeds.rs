//! The worst that user code does.

use std::panic::panic_any;
use std::process::{self, Command};
use std::sync::mpsc;
use std::{env, hint, io, thread};

struct Bomb;

impl Drop for Bomb {
    fn drop(&mut self) {
        panic!("dropped badly");
    }
}

fn recurse(depth: u64) -> u64 {
    if hint::black_box(depth) == u64::MAX {
        0
    } else {
        recurse(depth + 1) + 1
    }
}

/// Does what `MISDEED` names, if `MISDEED_IN` names this place.
pub fn commit(place: &str) {
    if env::var("MISDEED_IN").as_deref().unwrap_or("step") != place {
        return;
    }
    match env::var("MISDEED").as_deref().unwrap_or("none") {
        "none" => {}
        "number" => panic_any(7),
        "bomb" => panic_any(Bomb),
        "drop" => drop(Bomb),
        "drop-in-panic" => {
            let _bomb = Bomb;
            panic!("the first failure");
        }
        "overflow" => _ = recurse(0),
        "abort" => process::abort(),
        "kill" => {
            _ = Command::new("sh")
                .args(["-c", &format!("kill -9 {}", process::id())])
                .status()
        }
        "exit" => process::exit(0),
        "exit-locked" => {
            let _locks = (io::stdout().lock(), io::stderr().lock());
            process::exit(0);
        }
        "thread-exit" => _ = thread::spawn(|| process::exit(0)).join(),
        "thread" => _ = thread::spawn(|| panic!("nobody looks")).join(),
        "detached" => {
            // The sender is dropped as the thread unwinds, so the panic has happened when this goes on.
            let (sender, receiver) = mpsc::channel::<()>();
            thread::spawn(move || {
                let _sender = sender;
                panic!("nobody can look");
            });
            _ = receiver.recv();
        }
        "scoped" => thread::scope(|scope| _ = scope.spawn(|| panic!("the scope looks"))),
        other => unreachable!("no misdeed is named {other}"),
    }
}
