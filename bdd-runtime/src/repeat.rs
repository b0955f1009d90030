//! `within`: repeats a step until it passes.

use std::thread;
use std::time::{Duration, Instant};

use crate::frame::Frame;
use crate::{Outcome, Problem, unwind};

/// The pause between tries doubles from the first of these to the second.
const FIRST_PAUSE: Duration = Duration::from_millis(2);
const LONGEST_PAUSE: Duration = Duration::from_millis(50);

impl Frame {
    /// Calls `attempt` until it does not fail, or `limit` has passed. Only the last try leaves a trace.
    pub(crate) fn repeat(
        &self,
        limit: Duration,
        mut attempt: impl FnMut() -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let began = Instant::now();
        // On a paused clock, sleeping takes no real time.
        let mut slept = Duration::ZERO;
        let mut pause = FIRST_PAUSE;
        self.progress().repeating += 1;
        let result = loop {
            let mut problem = match unwind::quietly(&mut attempt) {
                Err(problem) if problem.outcome == Outcome::Failed => problem,
                result => break result,
            };
            if self.progress().is_out_of_time() {
                break Err(problem);
            }
            let left = limit.saturating_sub(began.elapsed().max(slept));
            if left.is_zero() {
                problem
                    .message
                    .insert_str(0, &format!("still failing after {limit:?}: "));
                break Err(problem);
            }
            self.progress().log.forget_own();
            let sleep = pause.min(left);
            match &self.pipeline.extensions.async_executor {
                Some(executor) => executor.sleep(sleep),
                None => thread::sleep(sleep),
            }
            slept += sleep;
            pause = LONGEST_PAUSE.min(pause * 2);
        };
        self.progress().repeating -= 1;
        result
    }
}
