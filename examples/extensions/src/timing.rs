use std::time::Instant;

use bdd::{Step, StepExecutor, StepResult};

/// Logs how long each call of a step takes.
pub struct Timing;

impl StepExecutor for Timing {
    fn execute(&self, step: &Step, next: &mut dyn FnMut() -> StepResult) -> StepResult {
        let start = Instant::now();
        let result = next();
        bdd::log(format!("`{step}` took {:.1?}", start.elapsed()));
        result
    }
}
