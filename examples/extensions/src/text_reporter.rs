use std::fmt::Write;

use bdd::{Error, Processor, Record};

/// Prints each scenario as it ends.
pub struct TextReporter;

impl Processor for TextReporter {
    fn process(&self, record: &mut Record) -> Result<(), Error> {
        let mut text = format!("[{}] {}\n", record.outcome(), record.scenario.title);
        for step in record.steps() {
            writeln!(text, "  [{}] {step}", step.outcome)?;
        }
        if let Some(problem) = record.problem() {
            writeln!(text, "  because {}", problem.message)?;
        }
        // One write keeps parallel scenarios apart.
        print!("{text}");
        Ok(())
    }
}
