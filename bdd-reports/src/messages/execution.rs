//! The messages of what ran: test cases, attempts, global hooks and attachments.

use std::borrow::Cow;
use std::time::{Duration, SystemTime};

use base64::prelude::{BASE64_STANDARD, Engine};
use bdd_runtime::{Attempt, Error, Outcome, Step, StepKind};
use serde_json::{Value, json};

use super::Ids;
use super::attempts::trace;
use super::definitions::{Definitions, Key};
use crate::{StepArgument, StepMatch, nesting};

/// A pickle, with what became of it.
pub(super) struct Case<'a> {
    pub(super) pickle_id: Value,
    pub(super) pickle_step_ids: Vec<Value>,
    /// One for each step, or none if the scenario is in code.
    pub(super) matches: &'a [StepMatch],
    pub(super) attempts: Cow<'a, [Attempt]>,
    /// When it started, if it is of a document. The user can choose the order of those.
    pub(super) turn: Option<SystemTime>,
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
            let mut next = 0;
            let mut step_ids = Vec::new();
            for (step, number) in numbered(attempt) {
                let fits = |slot: &Slot| {
                    slot.number == number
                        && (number.is_some() || Key::of(slot.step) == Key::of(step))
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
                None => json!({ "id": id, "hookId": definitions.id(step) }),
                Some(number) => {
                    let (ids, lists) = matches(step, case.matches.get(number), definitions);
                    json!({
                        "id": id,
                        "pickleStepId": case.pickle_step_ids[number],
                        "stepDefinitionIds": ids,
                        "stepMatchArgumentsLists": lists,
                    })
                }
            });
        }
        (self.emit)(json!({
            "testCase": {
                "id": plan.id,
                "pickleId": case.pickle_id,
                "testSteps": steps,
                "testRunStartedId": self.run_id,
            },
        }))?;
        Ok(plan)
    }

    pub(super) fn attempts(&mut self, case: &Case, plan: &Plan) -> Result<(), Error> {
        for (number, attempt) in case.attempts.iter().enumerate() {
            let id = &*self.ids.fresh();
            (self.emit)(json!({
                "testCaseStarted": {
                    "id": id,
                    "testCaseId": plan.id,
                    "attempt": number,
                    "timestamp": timestamp(attempt.started),
                },
            }))?;
            for ((step, step_number), step_id) in numbered(attempt).zip(&plan.step_ids[number]) {
                (self.emit)(json!({
                    "testStepStarted": {
                        "testCaseStartedId": id,
                        "testStepId": step_id,
                        "timestamp": timestamp(step.started),
                    },
                }))?;
                self.attachments(step, &[("testCaseStartedId", id), ("testStepId", step_id)])?;
                let found = step_number.and_then(|number| case.matches.get(number));
                if let (Some(number), Some(StepMatch::Undefined(snippets))) = (step_number, found)
                    && step.outcome == Outcome::Undefined
                {
                    self.suggestion(&case.pickle_step_ids[number], snippets)?;
                }
                (self.emit)(json!({
                    "testStepFinished": {
                        "testCaseStartedId": id,
                        "testStepId": step_id,
                        "testStepResult": result(step, found),
                        "timestamp": timestamp(step.started + step.duration),
                    },
                }))?;
            }
            (self.emit)(json!({
                "testCaseFinished": {
                    "testCaseStartedId": id,
                    "willBeRetried": number + 1 < case.attempts.len(),
                    "timestamp": timestamp(attempt.started + attempt.duration),
                },
            }))?;
        }
        Ok(())
    }

    fn suggestion(&mut self, pickle_step_id: &Value, snippets: &[String]) -> Result<(), Error> {
        let snippet = |code| json!({ "language": "rust", "code": code });
        let snippets: Vec<Value> = snippets.iter().map(snippet).collect();
        (self.emit)(json!({
            "suggestion": {
                "id": self.ids.fresh(),
                "pickleStepId": pickle_step_id,
                "snippets": snippets,
            },
        }))
    }

    pub(super) fn global_hook(
        &mut self,
        hook: &Step,
        definitions: &Definitions,
    ) -> Result<(), Error> {
        let id = &*self.ids.fresh();
        (self.emit)(json!({
            "testRunHookStarted": {
                "id": id,
                "testRunStartedId": self.run_id,
                "hookId": definitions.id(hook),
                "timestamp": timestamp(hook.started),
            },
        }))?;
        self.attachments(hook, &[("testRunHookStartedId", id)])?;
        (self.emit)(json!({
            "testRunHookFinished": {
                "testRunHookStartedId": id,
                "result": result(hook, None),
                "timestamp": timestamp(hook.started + hook.duration),
            },
        }))
    }

    /// `owner` holds the fields that tie an attachment to its step or hook.
    fn attachments(&mut self, step: &Step, owner: &[(&str, &str)]) -> Result<(), Error> {
        for (step, attachment) in nesting::attachments(step) {
            let media_type = &*attachment.media_type;
            let (body, encoding) = match str::from_utf8(&attachment.bytes) {
                Ok(text) if can_go_as_text(media_type, text) => (text.to_owned(), "IDENTITY"),
                _ => (BASE64_STANDARD.encode(&attachment.bytes), "BASE64"),
            };
            let mut message = json!({
                "body": body,
                "contentEncoding": encoding,
                "mediaType": media_type,
                "fileName": (!attachment.name.is_empty()).then_some(&attachment.name),
                "timestamp": timestamp(step.started),
            });
            for &(name, id) in owner {
                message[name] = id.into();
            }
            (self.emit)(json!({ "attachment": message }))?;
        }
        Ok(())
    }
}

/// Each entry, with its index among the pickle's steps unless it is a hook.
pub(super) fn numbered(attempt: &Attempt) -> impl Iterator<Item = (&Step, Option<usize>)> {
    let mut numbers = 0..;
    attempt
        .steps
        .iter()
        .map(move |step| (step, step.role().and_then(|_| numbers.next())))
}

/// A test step's `stepDefinitionIds` and `stepMatchArgumentsLists`.
fn matches<'a>(
    step: &'a Step,
    found: Option<&'a StepMatch>,
    definitions: &'a Definitions,
) -> (Vec<&'a str>, Vec<Value>) {
    let candidates: Vec<(Option<&str>, &[StepArgument])> = match found {
        Some(StepMatch::Defined(arguments)) => vec![(definitions.id(step), arguments)],
        Some(StepMatch::Ambiguous(candidates)) => candidates
            .iter()
            .map(|candidate| {
                (
                    definitions.id_at(&candidate.definition),
                    &*candidate.arguments,
                )
            })
            .collect(),
        Some(StepMatch::Undefined(_)) => Vec::new(),
        Some(StepMatch::Other) | None => vec![(definitions.id(step), &[])],
    };
    let argument = |argument: &StepArgument| {
        json!({
            "group": group(argument, &step.text),
            "parameterTypeName": argument.parameter_type,
        })
    };
    let mut ids = Vec::new();
    let mut lists = Vec::new();
    for (id, arguments) in candidates {
        if let Some(id) = id {
            let arguments: Vec<Value> = arguments.iter().map(argument).collect();
            ids.push(id);
            lists.push(json!({ "stepMatchArguments": arguments }));
        }
    }
    (ids, lists)
}

fn group(argument: &StepArgument, text: &str) -> Value {
    let before = argument
        .span
        .and_then(|(start, _)| text.get(..start as usize));
    let value = argument
        .span
        .and_then(|(start, end)| text.get(start as usize..end as usize));
    // Cucumber's formatters are written in JavaScript, and cut the text by UTF-16 units.
    let start = before.map(|before| before.encode_utf16().count());
    let children: Vec<Value> = argument
        .children
        .iter()
        .map(|child| group(child, text))
        .collect();
    json!({
        "start": start,
        "value": value,
        "children": (!children.is_empty()).then_some(children),
    })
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

fn result(step: &Step, found: Option<&StepMatch>) -> Value {
    // The suggestion or the candidates already say why such a step has no one definition.
    let is_explained = found.is_some_and(StepMatch::is_unresolved);
    let problem = step
        .problem
        .as_deref()
        .filter(|problem| match step.outcome {
            Outcome::Failed => true,
            Outcome::Undefined | Outcome::Ambiguous if is_explained => false,
            _ => !problem.message.is_empty(),
        });
    let kind = match step.outcome {
        Outcome::Failed => Some("Error"),
        Outcome::Pending => Some("Pending"),
        Outcome::Skipped => Some("Skipped"),
        Outcome::Undefined | Outcome::Ambiguous | Outcome::Passed => None,
    };
    let message = problem.map(|problem| &problem.message);
    let thrown = kind
        .zip(problem)
        .map(|(kind, problem)| exception(kind, &problem.message, &trace(problem)));
    json!({
        "status": step.outcome.name().to_ascii_uppercase(),
        "duration": duration(step.duration),
        "message": message,
        "exception": thrown,
    })
}

pub(super) fn exception(kind: &str, message: &str, trace: &str) -> Value {
    json!({ "type": kind, "message": message, "stackTrace": trace })
}

pub(super) fn timestamp(time: SystemTime) -> Value {
    duration(
        time.duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default(),
    )
}

fn duration(duration: Duration) -> Value {
    json!({ "seconds": duration.as_secs(), "nanos": duration.subsec_nanos() })
}
