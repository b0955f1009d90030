//! Results in the only terms that Cucumber's consumers know: the worst step decides.

use std::borrow::Cow;
use std::time::{Duration, SystemTime};

use bdd_runtime::{Attempt, Outcome, Place, Problem, Record, Step, StepKind};

/// The attempts of `record`: at least one, and the last with the record's outcome.
pub(crate) fn attempts(record: &Record, run_started: SystemTime) -> Cow<'_, [Attempt]> {
    if !record.attempts.is_empty() && record.overruled.is_none() && record.faults.is_empty() {
        return Cow::Borrowed(&record.attempts);
    }
    let mut attempts = record.attempts.clone();
    let mut last = attempts.pop().unwrap_or_else(|| {
        let mut steps = record.steps().to_vec();
        for step in &mut steps {
            step.started = run_started;
        }
        Attempt {
            steps,
            started: run_started,
            duration: Duration::ZERO,
        }
    });
    let outcome = record.outcome();
    // A step whose failure was excused keeps its message.
    for step in &mut last.steps {
        step.outcome = step.outcome.min(outcome);
    }
    let mut reasons = record.faults.clone();
    if let Some((outcome, reason)) = &record.overruled {
        reasons.push(format!("overruled as {outcome}: {reason}"));
    }
    if !reasons.is_empty() || last.steps.is_empty() || last.outcome() != outcome {
        let ended = last.started + last.duration;
        last.steps.push(verdict(
            StepKind::After,
            &record.scenario.place,
            outcome,
            reasons.join("\n"),
            ended,
        ));
    }
    attempts.push(last);
    Cow::Owned(attempts)
}

/// A hook that stands for a result that no step has.
pub(crate) fn verdict(
    kind: StepKind,
    place: &Place,
    outcome: Outcome,
    message: String,
    at: SystemTime,
) -> Step {
    let mut entry = Step::new(kind, Cow::Borrowed("Verdict"), String::new(), place.clone());
    entry.fail(Problem::failed(message));
    entry.outcome = outcome;
    entry.started = at;
    entry
}

/// The steps of the scenario, without hooks. An earlier attempt may have got further than the last.
pub(crate) fn written_steps(record: &Record) -> Vec<&Step> {
    let mut written = Vec::new();
    let attempts = record
        .attempts
        .iter()
        .map(|attempt| attempt.steps.as_slice());
    for entries in [record.steps()].into_iter().chain(attempts) {
        let steps = entries.iter().filter(|entry| entry.role().is_some());
        written.extend(steps.skip(written.len()));
    }
    written
}

/// The message of a problem, and below it where it arose.
pub(crate) fn trace(problem: &Problem) -> String {
    let mut trace = problem.message.clone();
    if let Some(place) = &problem.place {
        trace += &format!("\nat {place}");
    }
    if let Some(backtrace) = &problem.backtrace {
        trace += &format!("\n{backtrace}");
    }
    trace
}
