//! A project with steps of its own, which runs the documents that a test has written.

use bdd::prelude::*;

#[when("I run {command} as the administrator")]
fn as_the_administrator(command: &str) {
    assert_eq!(command, "a `b`");
}

#[then("the exit code is 42")]
fn the_answer() {}

#[bdd::configure]
fn setup(config: &mut Config) {
    config.commands.programs.push(("say".to_owned(), "/bin/echo".into()));
    config.commands.cleanup = std::env::var_os("KEEP").is_none();
}

bdd::main!("docs");
