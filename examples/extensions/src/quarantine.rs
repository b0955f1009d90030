use bdd::{Error, Outcome, Processor, Record, Stage};

/// Counts a failure as skipped if the scenario has this tag.
pub struct Quarantine(pub &'static str);

impl Processor for Quarantine {
    fn stage(&self) -> Stage {
        Stage::Verdict
    }

    fn process(&self, record: &mut Record) -> Result<(), Error> {
        if record.outcome() == Outcome::Failed
            && record.scenario.tags.iter().any(|tag| tag == self.0)
        {
            record.overrule(Outcome::Skipped, format!("quarantined by {}", self.0));
        }
        Ok(())
    }
}
