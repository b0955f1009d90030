//! A run as Cucumber Messages.

pub(crate) mod attempts;
pub(crate) mod definitions;
pub(crate) mod documents;
mod execution;
mod outline;
pub mod shapes;
mod synthesis;
#[cfg(test)]
mod tests;

use std::env::consts::{ARCH, OS};

use bdd_runtime::{Error, Outcome, Place, Step, StepKind};
use serde_json::{Value, json};

use self::definitions::Definitions;
pub use self::documents::{Describer, Document, Pickle};
use self::execution::{Case, Stream, exception, numbered, timestamp};
use self::shapes::without_nulls;
use crate::{Origin, Report, StepMatch};

const PROTOCOL_VERSION: &str = "35.0.0";

/// Hands out ids that are unique within one stream.
#[derive(Default)]
pub(crate) struct Ids(usize);

impl Ids {
    fn fresh(&mut self) -> String {
        let id = self.0.to_string();
        self.0 += 1;
        id
    }
}

/// Passes each envelope of the run to `emit`, in the order of the protocol.
pub(crate) fn each(
    report: &Report,
    describer: Option<&dyn Describer>,
    emit: &mut dyn FnMut(Value) -> Result<(), Error>,
) -> Result<(), Error> {
    let emit = &mut |envelope| emit(without_nulls(envelope));
    let mut ids = Ids::default();
    emit(meta())?;
    let cases = cases(report, describer, &mut ids, emit)?;
    for custom in &report.glossary.parameter_types {
        emit(definitions::parameter_type(custom, &mut ids))?;
    }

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
        for (step, number) in case.attempts.iter().flat_map(numbered) {
            // A step that was passed over shows as skipped, even if it has no one definition.
            let found = number.and_then(|number| case.matches.get(number));
            if !found.is_some_and(StepMatch::is_unresolved) {
                definitions.make_up(step, &mut ids);
            }
        }
    }
    for hook in &hooks {
        definitions.make_up(hook, &mut ids);
    }
    for envelope in definitions.envelopes() {
        emit(envelope)?;
    }

    let run_id = ids.fresh();
    emit(json!({ "testRunStarted": { "id": run_id, "timestamp": timestamp(report.started) } }))?;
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
    (stream.emit)(json!({
        "testRunFinished": {
            "testRunStartedId": stream.run_id,
            "timestamp": timestamp(report.finished),
            "success": report.passed(),
            "message": message,
            "exception": message.map(|message| exception("Error", message, message)),
        },
    }))
}

fn meta() -> Value {
    json!({
        "meta": {
            "protocolVersion": PROTOCOL_VERSION,
            "implementation": { "name": "bdd-story", "version": env!("CARGO_PKG_VERSION") },
            "runtime": { "name": "Rust" },
            "os": { "name": OS },
            "cpu": { "name": ARCH },
        },
    })
}

/// Emits each document's source, tree and pickles.
fn cases<'a>(
    report: &'a Report,
    describer: Option<&dyn Describer>,
    ids: &mut Ids,
    emit: &mut dyn FnMut(Value) -> Result<(), Error>,
) -> Result<Vec<Case<'a>>, Error> {
    let mut cases = Vec::new();
    let set_up_failed = report.run.hooks.iter().any(is_failed_set_up);
    documents::each(report, describer, ids, &mut |document| {
        emit(json!({
            "source": {
                "uri": document.uri,
                "data": document.source,
                "mediaType": document.media_type,
            },
        }))?;
        if document.errors.is_empty() {
            emit(json!({ "gherkinDocument": document.tree }))?;
        }
        for error in document.errors {
            emit(json!({ "parseError": error }))?;
        }
        for Pickle {
            record, message, ..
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
                    matches: Origin::of(record).map_or(&[], |origin| &origin.matches),
                    attempts,
                    turn: Origin::of(record)
                        .and(record.attempts.first())
                        .map(|first| first.started),
                });
            }
            emit(json!({ "pickle": message }))?;
        }
        Ok(())
    })?;
    cases.sort_by_key(|case| case.turn);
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
    let faults = report.faults().join("\n");
    Some(attempts::verdict(
        StepKind::AfterAll,
        &place,
        Outcome::Failed,
        faults,
        report.finished,
    ))
}
