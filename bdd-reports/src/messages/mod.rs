//! A run as Cucumber Messages.

pub(crate) mod attempts;
mod definitions;
mod execution;
pub(crate) mod json;
mod outline;
pub(crate) mod synthesis;
#[cfg(test)]
mod tests;

use std::env::consts::{ARCH, OS};

use bdd_runtime::lean::Keys;
use bdd_runtime::{Error, Outcome, Place, Step, StepKind};
use serde_json::Value;

use self::definitions::Definitions;
use self::execution::{Case, Stream, exception, timestamp};
use self::json::{Ids, object};
use crate::Report;

const PROTOCOL_VERSION: &str = "35.0.0";

/// Passes each envelope of the run to `emit`, in the order of the protocol.
pub fn each(report: &Report, emit: &mut dyn FnMut(Value) -> Result<(), Error>) -> Result<(), Error> {
    let mut ids = Ids::default();
    emit(meta())?;
    let cases = documents(report, &mut ids, emit)?;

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
            for step in &attempt.steps {
                definitions.cover(step, &mut ids);
            }
        }
    }
    for hook in &hooks {
        definitions.cover(hook, &mut ids);
    }
    for envelope in definitions.envelopes.values() {
        emit(envelope.clone())?;
    }

    let run_id = ids.fresh();
    emit(object! { "testRunStarted": object! { "id": &*run_id, "timestamp": timestamp(report.started) } })?;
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
    let message = verdict.as_ref().and_then(|verdict| verdict.problem.as_ref()).map(|problem| &*problem.message);
    (stream.emit)(object! { "testRunFinished": object! {
        "testRunStartedId": stream.run_id, "timestamp": timestamp(report.finished), "success": report.passed(),
        "message": message, "exception": message.map(|message| exception(message, message)),
    } })
}

fn meta() -> Value {
    object! { "meta": object! {
        "protocolVersion": PROTOCOL_VERSION,
        "implementation": object! { "name": "bdd-story", "version": env!("CARGO_PKG_VERSION") },
        "runtime": object! { "name": "Rust" }, "os": object! { "name": OS }, "cpu": object! { "name": ARCH },
    } }
}

/// Emits each story's source, document and pickles.
fn documents<'a>(
    report: &'a Report,
    ids: &mut Ids,
    emit: &mut dyn FnMut(Value) -> Result<(), Error>,
) -> Result<Vec<Case<'a>>, Error> {
    let (mut cases, mut uris) = (Vec::new(), Keys::default());
    for (story, records) in report.run.stories() {
        let document = synthesis::document(story, &records, &mut uris, ids);
        let uri = &*document.uri;
        emit(object! { "source": object! {
            "uri": uri, "data": document.source, "mediaType": "text/x.cucumber.gherkin+plain",
        } })?;
        emit(object! { "gherkinDocument": object! {
            "uri": uri, "feature": document.feature, "comments": Value::Array(Vec::new()),
        } })?;
        for pickle in document.pickles {
            let mut pickle_step_ids = Vec::new();
            for step in pickle.message["steps"].as_array().expect("a pickle has a list of steps") {
                pickle_step_ids.push(step["id"].clone());
            }
            let attempts = attempts::attempts(pickle.record, report.started);
            cases.push(Case { pickle_id: pickle.message["id"].clone(), pickle_step_ids, attempts });
            emit(object! { "pickle": pickle.message })?;
        }
    }
    Ok(cases)
}

/// A failed hook for the faults that no hook has: some consumers ignore `testRunFinished.success`.
fn verdict(report: &Report) -> Option<Step> {
    if report.unfinished.is_empty() && report.run.faults.is_empty() {
        return None;
    }
    let place = Place { file: "bdd".into(), line: 1, column: 1 };
    Some(attempts::verdict(StepKind::AfterAll, &place, Outcome::Failed, report.faults().join("\n"), report.finished))
}
