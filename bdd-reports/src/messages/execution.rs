//! The messages of what ran: test cases, attempts, global hooks and attachments.

use std::borrow::Cow;
use std::time::{Duration, SystemTime};

use bdd_runtime::{Attempt, Error, Outcome, Step, StepKind};
use serde_json::Value;

use super::attempts::trace;
use super::definitions::{Definitions, key};
use super::documents::Matches;
use super::json::{Ids, object};
use crate::base64;

/// A pickle, with what became of it.
pub(super) struct Case<'a> {
    pub(super) pickle_id: Value,
    pub(super) pickle_step_ids: Vec<Value>,
    pub(super) matches: Vec<Option<Matches>>,
    pub(super) attempts: Cow<'a, [Attempt]>,
    pub(super) turn: Option<SystemTime>,
}

impl Case<'_> {
    /// Those of the pickle's step with this index.
    pub(super) fn matches(&self, number: usize) -> Option<&Matches> {
        self.matches.get(number)?.as_ref()
    }
}

/// The ids that a `testCase` message gave out.
pub(super) struct Plan {
    id: String,
    /// For each attempt, the test step of each of its entries.
    step_ids: Vec<Vec<String>>,
}

/// A test step, which the attempts of a case share.
struct Slot<'a> {
    id: String,
    step: &'a Step,
    /// Its index among the pickle's steps, unless it is a hook.
    number: Option<usize>,
}

pub(super) struct Stream<'a> {
    pub(super) ids: Ids,
    pub(super) run_id: String,
    pub(super) emit: &'a mut dyn FnMut(Value) -> Result<(), Error>,
}

impl Stream<'_> {
    /// Attempts can differ in their entries, so the test case lists those of them all.
    pub(super) fn test_case(
        &mut self,
        case: &Case,
        definitions: &Definitions,
    ) -> Result<Plan, Error> {
        let mut plan = Plan {
            id: self.ids.fresh(),
            step_ids: Vec::new(),
        };
        let mut slots: Vec<Slot> = Vec::new();
        for attempt in &*case.attempts {
            let (mut next, mut written, mut step_ids) = (0, 0, Vec::new());
            for step in &attempt.steps {
                let number = step.role().map(|_| written);
                written += usize::from(number.is_some());
                let fits = |slot: &Slot| {
                    slot.number == number && (number.is_some() || key(slot.step) == key(step))
                };
                match slots[next..].iter().position(fits) {
                    Some(offset) => next += offset,
                    None => {
                        // What is new goes after the set-up and `before` hooks of earlier attempts.
                        while next < slots.len() && is_before(slots[next].step) && !is_before(step)
                        {
                            next += 1;
                        }
                        slots.insert(
                            next,
                            Slot {
                                id: self.ids.fresh(),
                                step,
                                number,
                            },
                        );
                    }
                }
                slots[next].step = step;
                step_ids.push(slots[next].id.clone());
                next += 1;
            }
            plan.step_ids.push(step_ids);
        }
        let mut steps = Vec::new();
        for Slot { id, step, number } in slots {
            steps.push(match number {
                None => object! { "id": id, "hookId": definitions.id(step) },
                Some(number) => {
                    let (mut ids, mut matches) = (Vec::new(), Vec::new());
                    if let Some(known) = case.matches(number) {
                        for (place, arguments) in &*known.candidates {
                            if let Some(definition) = definitions.id_at(place) {
                                ids.push(definition);
                                matches.push(object! { "stepMatchArguments": arguments.clone() });
                            }
                        }
                    } else if let Some(definition) = definitions.id(step) {
                        ids.push(definition);
                        matches.push(object! { "stepMatchArguments": Value::Array(Vec::new()) });
                    }
                    object! {
                        "id": id, "pickleStepId": case.pickle_step_ids[number].clone(), "stepDefinitionIds": ids,
                        "stepMatchArgumentsLists": matches,
                    }
                }
            });
        }
        (self.emit)(object! { "testCase": object! {
            "id": &*plan.id, "pickleId": case.pickle_id.clone(), "testSteps": steps, "testRunStartedId": &*self.run_id,
        } })?;
        Ok(plan)
    }

    pub(super) fn attempts(&mut self, case: &Case, plan: &Plan) -> Result<(), Error> {
        for (number, attempt) in case.attempts.iter().enumerate() {
            let id = &*self.ids.fresh();
            (self.emit)(object! { "testCaseStarted": object! {
                "id": id, "testCaseId": &*plan.id, "attempt": number, "timestamp": timestamp(attempt.started),
            } })?;
            let mut written = 0;
            for (index, step) in attempt.steps.iter().enumerate() {
                let step_id = &*plan.step_ids[number][index];
                (self.emit)(object! { "testStepStarted": object! {
                    "testCaseStartedId": id, "testStepId": step_id, "timestamp": timestamp(step.started),
                } })?;
                self.attachments(step, &[("testCaseStartedId", id), ("testStepId", step_id)])?;
                let known = step.role().and_then(|_| case.matches(written));
                if let (
                    Outcome::Undefined,
                    Some(Matches {
                        snippets: Some(snippets),
                        ..
                    }),
                ) = (step.outcome, known)
                {
                    (self.emit)(object! { "suggestion": object! {
                        "id": self.ids.fresh(), "pickleStepId": case.pickle_step_ids[written].clone(),
                        "snippets": snippets.clone(),
                    } })?;
                }
                written += usize::from(step.role().is_some());
                (self.emit)(object! { "testStepFinished": object! {
                    "testCaseStartedId": id, "testStepId": step_id, "testStepResult": result(step, known.is_some()),
                    "timestamp": timestamp(step.started + step.duration),
                } })?;
            }
            (self.emit)(object! { "testCaseFinished": object! {
                "testCaseStartedId": id, "willBeRetried": number + 1 < case.attempts.len(),
                "timestamp": timestamp(attempt.started + attempt.duration),
            } })?;
        }
        Ok(())
    }

    pub(super) fn global_hook(
        &mut self,
        hook: &Step,
        definitions: &Definitions,
    ) -> Result<(), Error> {
        let id = &*self.ids.fresh();
        (self.emit)(object! { "testRunHookStarted": object! {
            "id": id, "testRunStartedId": &*self.run_id, "hookId": definitions.id(hook),
            "timestamp": timestamp(hook.started),
        } })?;
        self.attachments(hook, &[("testRunHookStartedId", id)])?;
        (self.emit)(object! { "testRunHookFinished": object! {
            "testRunHookStartedId": id, "result": result(hook, false),
            "timestamp": timestamp(hook.started + hook.duration),
        } })
    }

    /// `owner` holds the fields that tie an attachment to its step or hook.
    fn attachments(&mut self, step: &Step, owner: &[(&str, &str)]) -> Result<(), Error> {
        for attachment in &step.attachments {
            let media_type = &*attachment.media_type;
            let (body, encoding) = match str::from_utf8(&attachment.bytes) {
                Ok(text) if can_go_as_text(media_type, text) => (text.to_owned(), "IDENTITY"),
                _ => (base64::encode(&attachment.bytes), "BASE64"),
            };
            let mut message = object! {
                "body": body, "contentEncoding": encoding, "mediaType": media_type,
                "fileName": (!attachment.name.is_empty()).then_some(&*attachment.name),
                "timestamp": timestamp(step.started),
            };
            for &(name, id) in owner {
                message[name] = id.into();
            }
            (self.emit)(object! { "attachment": message })?;
        }
        Ok(())
    }
}

fn is_before(step: &Step) -> bool {
    matches!(step.kind, StepKind::Before | StepKind::SetUp)
}

/// Cucumber's consumers show media only from Base64. A NUL marks data as binary, whatever its type.
fn can_go_as_text(media_type: &str, content: &str) -> bool {
    !matches!(
        media_type.split_once('/'),
        Some(("image" | "audio" | "video", _))
    ) && !content.contains('\0')
}

/// With `matches_told`, the suggestion or the candidates already say why a step has no one definition.
fn result(step: &Step, matches_told: bool) -> Value {
    let (mut message, mut thrown) = (None, Value::Null);
    if let Some(problem) = &step.problem {
        let reason = Some(&*problem.message).filter(|reason| !reason.is_empty());
        let kind;
        (message, kind) = match step.outcome {
            Outcome::Failed => (Some(&*problem.message), Some("Error")),
            Outcome::Pending => (reason, reason.and(Some("Pending"))),
            Outcome::Skipped => (reason, reason.and(Some("Skipped"))),
            Outcome::Undefined | Outcome::Ambiguous if matches_told => (None, None),
            Outcome::Undefined | Outcome::Ambiguous | Outcome::Passed => (reason, None),
        };
        if let Some(kind) = kind {
            thrown = exception(kind, &problem.message, &trace(problem));
        }
    }
    object! {
        "status": step.outcome.name().to_ascii_uppercase(), "duration": duration(step.duration), "message": message,
        "exception": thrown,
    }
}

pub(super) fn exception(kind: &str, message: &str, trace: &str) -> Value {
    object! { "type": kind, "message": message, "stackTrace": trace }
}

pub(super) fn timestamp(time: SystemTime) -> Value {
    duration(
        time.duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default(),
    )
}

fn duration(duration: Duration) -> Value {
    object! { "seconds": duration.as_secs(), "nanos": duration.subsec_nanos() }
}
