//! Steps that several topics use.

use std::sync::atomic::{AtomicU32, Ordering};

use bdd::prelude::*;

/// Says when it is dropped.
#[derive(State)]
pub struct Connection;

impl Drop for Connection {
    fn drop(&mut self) {
        println!("connection closed");
    }
}

#[given]
pub fn a_connection() -> Connection {
    Connection
}

#[then]
pub fn all_is_well() {}

#[then("it breaks with {message}")]
pub fn it_breaks(message: &str) {
    panic!("broke: {message}");
}

/// Counts from 1 across attempts. Each fixture that calls this has a process to itself.
pub fn next_attempt() -> u32 {
    static ATTEMPTS: AtomicU32 = AtomicU32::new(1);
    let attempt = ATTEMPTS.fetch_add(1, Ordering::Relaxed);
    println!("try {attempt} began");
    attempt
}
