//! A run as Cucumber Messages.

pub(crate) mod attempts;
mod definitions;
pub(crate) mod documents;
mod execution;
#[doc(hidden)]
pub mod json;
mod outline;
pub mod shapes;
mod synthesis;
#[cfg(test)]
mod tests;

use std::env::consts::{ARCH, OS};

use bdd_runtime::lean::{Listed, sort};
use bdd_runtime::{Error, Outcome, Place, Step, StepKind};
use serde_json::Value;

use self::definitions::Definitions;
pub use self::documents::{Describer, Document, Matches, Pickle};
use self::execution::{Case, Stream, exception, timestamp};
use self::json::{Ids, object};
use crate::Report;

const PROTOCOL_VERSION: &str = "35.0.0";

/// Passes each envelope of the run to `emit`, in the order of the protocol.
pub fn each(
    report: &Report,
    describer: Option<&dyn Describer>,
    emit: &mut dyn FnMut(Value) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut ids = Ids::default();
    emit(meta())?;
    let cases = cases(report, describer, &mut ids, emit)?;

    let verdict = verdict(report);
    let mut hooks = report.run.hooks.clone();
    if let Some(verdict) = &verdict {
        hooks.push(verdict.clone());
    }
    for hook in &mut hooks {
        // The dropping of shared state is such a hook to a consumer.
        if hook.kind != StepKind::BeforeAll {
            hook.kind = StepKind::AfterAll;
        }
    }
    let mut definitions = Definitions::new(&report.glossary, &mut ids);
    for case in &cases {
        for attempt in &*case.attempts {
            let mut written = 0;
            for step in &attempt.steps {
                if step.role().is_none() || case.matches(written).is_none() {
                    definitions.cover(step, &mut ids);
                }
                written += usize::from(step.role().is_some());
            }
        }
    }
    for hook in &hooks {
        definitions.cover(hook, &mut ids);
    }
    for envelope in definitions.envelopes() {
        emit(envelope.clone())?;
    }

    let run_id = ids.fresh();
    emit(
        object! { "testRunStarted": object! { "id": &*run_id, "timestamp": timestamp(report.started) } },
    )?;
    let mut stream = Stream { ids, run_id, emit };
    for hook in &hooks {
        if hook.kind == StepKind::BeforeAll {
            stream.global_hook(hook, &definitions)?;
        }
    }
    let mut plans = Vec::new();
    for case in &cases {
        plans.push(stream.test_case(case, &definitions)?);
    }
    for (index, case) in cases.iter().enumerate() {
        stream.attempts(case, &plans[index])?;
    }
    for hook in &hooks {
        if hook.kind == StepKind::AfterAll {
            stream.global_hook(hook, &definitions)?;
        }
    }
    let message = verdict
        .as_ref()
        .and_then(|verdict| verdict.problem.as_ref())
        .map(|problem| &*problem.message);
    (stream.emit)(object! { "testRunFinished": object! {
        "testRunStartedId": stream.run_id, "timestamp": timestamp(report.finished), "success": report.passed(),
        "message": message, "exception": message.map(|message| exception("Error", message, message)),
    } })
}

fn meta() -> Value {
    object! { "meta": object! {
        "protocolVersion": PROTOCOL_VERSION,
        "implementation": object! { "name": "bdd-story", "version": env!("CARGO_PKG_VERSION") },
        "runtime": object! { "name": "Rust" }, "os": object! { "name": OS }, "cpu": object! { "name": ARCH },
    } }
}

/// Emits each document's source, tree and pickles, and then the parameter types.
fn cases<'a>(
    report: &'a Report,
    describer: Option<&dyn Describer>,
    ids: &mut Ids,
    emit: &mut dyn FnMut(Value) -> Result<(), Error>,
) -> Result<Vec<Case<'a>>, Error> {
    let mut cases = Vec::new();
    let set_up_failed = report.run.hooks.iter().any(is_failed_set_up);
    let parameter_types = documents::each(report, describer, ids, &mut |document| {
        emit(object! { "source": object! {
            "uri": document.uri, "data": document.source, "mediaType": document.media_type,
        } })?;
        if document.errors.is_empty() {
            emit(object! { "gherkinDocument": document.tree })?;
        }
        for error in document.errors {
            emit(object! { "parseError": error })?;
        }
        for Pickle {
            record,
            message,
            matches,
            turn,
            ..
        } in document.pickles
        {
            let mut pickle_step_ids = Vec::new();
            for step in message["steps"]
                .as_array()
                .expect("a pickle has a list of steps")
            {
                pickle_step_ids.push(step["id"].clone());
            }
            // As in Cucumber, the global hook has that failure, and what it kept from starting is no test case.
            if !(set_up_failed && record.steps().iter().any(is_failed_set_up)) {
                let attempts = attempts::attempts(record, report.started);
                cases.push(Case {
                    pickle_id: message["id"].clone(),
                    pickle_step_ids,
                    matches,
                    attempts,
                    turn,
                });
            }
            emit(object! { "pickle": message })?;
        }
        Ok(())
    })?;
    for envelope in parameter_types {
        emit(envelope)?;
    }
    sort(&mut cases, &|a, b| a.turn.cmp(&b.turn));
    Ok(cases)
}

fn is_failed_set_up(hook: &Step) -> bool {
    hook.kind == StepKind::BeforeAll && hook.outcome.is_failure()
}

/// A failed hook for the faults that no hook has: some consumers ignore `testRunFinished.success`.
fn verdict(report: &Report) -> Option<Step> {
    if report.unfinished.is_empty() && report.run.faults.is_empty() {
        return None;
    }
    let place = Place {
        file: "bdd".into(),
        line: 1,
        column: 1,
    };
    let faults = report.faults().iter().joined("\n");
    Some(attempts::verdict(
        StepKind::AfterAll,
        &place,
        Outcome::Failed,
        faults,
        report.finished,
    ))
}
