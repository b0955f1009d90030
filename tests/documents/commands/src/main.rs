//! A project with steps of its own, which runs the documents that a test has written.

use bdd::prelude::*;

#[when("I run {command} as the administrator")]
fn as_the_administrator(command: &str) {
    assert_eq!(command, "a `b`");
}

#[then("the exit code is 42")]
fn the_answer() {}

#[then("my own command gives {code}, {out} and {err}")]
fn my_own_command(
    commands: &mut bdd::Commands,
    code: i32,
    out: &str,
    err: &str,
) -> Result<(), bdd::CommandError> {
    commands.run("sh -c 'printf a; printf b >&2; exit 3'")?;
    assert_eq!(
        (
            commands.exit_code(),
            &*commands.stdout(),
            &*commands.stderr()
        ),
        (Some(code), out, err)
    );
    Ok(())
}

#[then]
fn it_warned(commands: &bdd::Commands) {
    assert_eq!((&*commands.stdout(), &*commands.stderr()), ("a", "b"));
}

#[then]
fn it_complained() {
    then(it_warned());
}

#[then]
fn it_was_unhappy() {
    then(it_complained());
}

#[bdd::configure]
fn setup(config: &mut Config) {
    config
        .commands
        .programs
        .push(("say".to_owned(), "/bin/echo".into()));
    config.commands.cleanup = std::env::var_os("KEEP").is_none();
}

bdd::main!("docs");
