use bdd::{Outcome, Step, StepExecutor, StepResult};

/// Runs a failed step again, up to this many times, on the state that it left.
pub struct Retry(pub u32);

impl StepExecutor for Retry {
    fn execute(&self, _step: &Step, next: &mut dyn FnMut() -> StepResult) -> StepResult {
        for _ in 0..self.0 {
            match next() {
                Err(problem) if problem.outcome == Outcome::Failed => {
                    bdd::log(format!("retrying: {}", problem.message))
                }
                result => return result,
            }
        }
        next()
    }
}
