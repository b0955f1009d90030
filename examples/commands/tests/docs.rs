use bdd::prelude::*;
use bdd::{CommandError, Commands};

#[given("a text of {count} times {word}")]
fn a_long_text(commands: &Commands, count: usize, word: &str) -> std::io::Result<()> {
    std::fs::write(
        commands.folder().join("long.txt"),
        format!("{word} ").repeat(count),
    )
}

#[when("I tally {file}")]
fn i_tally(commands: &mut Commands, file: &str) -> Result<(), CommandError> {
    commands.run_program("tally", &[file])
}

#[then("the counts add up to {total}")]
fn the_counts_add_up(commands: &Commands, total: u32) {
    let count = |line: &str| line.split(' ').next().unwrap().parse::<u32>().unwrap();
    assert_eq!(commands.stdout().lines().map(count).sum::<u32>(), total);
}

bdd::main!("docs");
