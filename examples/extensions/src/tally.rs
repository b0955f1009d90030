use bdd::serde_json::Value;
use bdd::{Error, Formatter, Output};

/// A formatter that counts the scenarios.
#[derive(Default)]
pub struct Tally(usize);

impl Formatter for Tally {
    fn message(&mut self, envelope: &Value, _: &mut Output<'_>) -> Result<(), Error> {
        self.0 += usize::from(envelope.get("testCase").is_some());
        Ok(())
    }

    fn finish(&mut self, output: &mut Output<'_>) -> Result<(), Error> {
        Ok(writeln!(output, "scenarios: {}", self.0)?)
    }
}
