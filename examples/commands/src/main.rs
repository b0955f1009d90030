//! Counts the words of a file, or of standard input.

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::{env, fs, io};

fn main() -> ExitCode {
    let file = env::args_os().nth(1);
    let Ok(text) = file.map_or_else(|| io::read_to_string(io::stdin()), fs::read_to_string) else {
        eprintln!("tally: cannot read the text");
        return ExitCode::from(2);
    };
    let mut counts = BTreeMap::new();
    for word in text.split_whitespace() {
        *counts.entry(word).or_insert(0) += 1;
    }
    for (word, count) in counts {
        println!("{count} {word}");
    }
    ExitCode::SUCCESS
}
