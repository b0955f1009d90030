//! Asks for a number until it gets the one that it was given.

use std::cmp::Ordering;
use std::env;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> io::Result<ExitCode> {
    let Some(Ok(secret)) = env::args().nth(1).map(|text| text.parse::<u32>()) else {
        eprintln!("usage: guess NUMBER");
        return Ok(ExitCode::from(2));
    };
    let mut lines = io::stdin().lines();
    loop {
        print!("Your guess? ");
        io::stdout().flush()?;
        let Some(line) = lines.next() else {
            println!("It was {secret}.");
            return Ok(ExitCode::FAILURE);
        };
        match line?.trim().parse().map(|guess: u32| guess.cmp(&secret)) {
            Ok(Ordering::Less) => println!("Higher."),
            Ok(Ordering::Greater) => println!("Lower."),
            Ok(Ordering::Equal) => break,
            Err(_) => println!("That is no number."),
        }
    }
    println!("Right!");
    Ok(ExitCode::SUCCESS)
}
