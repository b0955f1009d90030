//! Gives a matched step its arguments.

use bdd_runtime::{DocString, PlannedStep, Problem, Role, catch};

use super::binding::{Argument, Call, Reading, Takes, Value};
use super::{Match, Steps};
use crate::{Content, Document, PickleStep, Step};

/// A step with its arguments, ready to run.
pub(crate) struct Bound(Work);

enum Work {
    Defined { call: Call, values: Vec<Value> },
    Phrase(Box<dyn Fn() + Send + Sync>),
}

impl Bound {
    /// Runs the step. A failure unwinds, as it does from a step that code calls.
    pub(crate) fn run(&self) {
        match &self.0 {
            Work::Defined { call, values } => {
                call.read(&mut Reading::Values(values));
            }
            Work::Phrase(run) => run(),
        }
    }

    /// Parses its values as a run would, which may take the user's `FromStr`. The step is not called.
    pub(crate) fn parse_values(&self) -> Result<(), Problem> {
        match &self.0 {
            Work::Defined { call, values } if !values.is_empty() => {
                catch(|| call.read(&mut Reading::Trial(values)))
            }
            _ => Ok(()),
        }
    }
}

impl Steps {
    /// Ties `planned` to what was `found` for its text, or says why it cannot run. `steps` are it and those after it,
    /// and `tags` are their scenario's.
    pub(crate) fn bind(
        &self,
        found: &[Match<'_>],
        steps: &[PickleStep<'_>],
        tags: &[String],
        document: &Document,
        planned: &mut PlannedStep,
    ) -> Result<Bound, Problem> {
        let step = &steps[0];
        let mut unclaimed = Unclaimed {
            table: step.table.is_some(),
            doc_string: step.doc_string.is_some(),
        };
        if found.is_empty() {
            let phrase = self
                .phrase(steps, tags, document)
                .map_err(|advice| self.undefined(step, &advice))?;
            planned.signature.needs = phrase.needs;
            if let Some(limit) = phrase.within {
                planned.signature = planned.signature.within(limit);
            }
            settle_role(step, phrase.roles, planned);
            unclaimed.doc_string &= !phrase.takes_block;
            if !phrase.lenient {
                unclaimed.check_bullet(step, document)?;
            }
            unclaimed.finish(None, document, planned)?;
            return Ok(Bound(Work::Phrase(phrase.run?)));
        }
        let [
            found @ Match {
                definition, ending, ..
            },
        ] = found
        else {
            return Err(self.ambiguous(found));
        };
        let signature = &definition.signature;
        planned.signature = if ending.fails {
            signature.fails()
        } else {
            *signature
        };
        settle_role(step, signature.roles, planned);
        match ending.limit() {
            Ok(Some(limit)) => planned.signature = planned.signature.within(limit),
            Ok(None) => {}
            Err(error) => return Err(Problem::failed(error.to_string())),
        }

        let entry = &self.entries[found.entry];
        let mut values = Vec::new();
        for (index, argument) in entry.prepared().arguments.iter().enumerate() {
            let captured = found
                .arguments
                .iter()
                .find(|captured| captured.argument == index);
            let value = unclaimed.value(
                argument,
                captured.map(|captured| captured.value(&step.text)),
                step,
            );
            let value = value.map_err(|(reason, help)| {
                Problem::failed(format!(
                    "`{}` takes `{}`, {reason}\nhelp: {help}",
                    signature.name,
                    argument.declared()
                ))
            })?;
            argument.check(&value)?;
            values.push(value);
        }
        unclaimed.check_bullet(step, document)?;
        unclaimed.finish(Some(signature.name), document, planned)?;
        Ok(Bound(Work::Defined {
            call: entry.binding.call,
            values,
        }))
    }

    /// Whether `text` would run if it stood in the place of `step`, in any role and with any tags.
    pub(crate) fn understands(&self, text: &str, step: &Step, document: &Document) -> bool {
        let is_phrase = |role| {
            let step = PickleStep::of_text(step, role, text);
            self.phrase(&[step], &[], document)
                .is_ok_and(|phrase| !phrase.lenient)
        };
        !self.find_with_any_tags(text, None).is_empty()
            || [Role::Given, Role::When, Role::Then]
                .into_iter()
                .any(is_phrase)
    }
}

/// A `*` keeps the role before it only if that is one of `roles`.
fn settle_role(step: &PickleStep<'_>, roles: &[Role], planned: &mut PlannedStep) {
    if step.role.is_none() && !roles.contains(&planned.role) {
        planned.role = roles[0];
    }
}

/// What stands below a step, and that no argument has taken.
struct Unclaimed {
    table: bool,
    doc_string: bool,
}

impl Unclaimed {
    /// An argument's value, or what is wrong and the remedy.
    fn value(
        &mut self,
        argument: &Argument,
        captured: Option<Option<String>>,
        step: &PickleStep<'_>,
    ) -> Result<Value, (&'static str, &'static str)> {
        match (argument.takes, captured, &step.table, &step.doc_string) {
            (Takes::Nothing, ..) => Err((
                "which cannot come from a document",
                "implement `FromStr` for the type, or call the step from code",
            )),
            (Takes::Table | Takes::DocString, Some(_), ..) => Err((
                "which comes from below the step",
                "take its placeholder out of the step's text",
            )),
            (_, Some(text), ..) => Ok(Value::Text(text)),
            (Takes::Table, _, Some(table), _) if std::mem::take(&mut self.table) => {
                Ok(Value::Table(table.clone()))
            }
            (Takes::Table, ..) => Err((
                "but there is no table for it",
                "put a table below this step",
            )),
            (Takes::Text | Takes::DocString, .., Some(block))
                if std::mem::take(&mut self.doc_string) =>
            {
                Ok(Value::DocString(DocString {
                    content: block.content.clone(),
                    media_type: block.media_type.clone(),
                }))
            }
            (Takes::DocString, ..) => Err((
                "but there is no doc string for it",
                "put a doc string below this step",
            )),
            (Takes::Text, ..) => Err((
                "but there is no placeholder or doc string for it",
                "put a doc string below this step, or name the parameter in the definition's text",
            )),
            _ => Err((
                "but there is no placeholder for it",
                "name the parameter in the definition's text",
            )),
        }
    }

    /// A reader takes all that a step's bullet holds for part of the step, so the step must take it too.
    fn check_bullet(&self, step: &PickleStep<'_>, document: &Document) -> Result<(), Problem> {
        let is_taken = |line: u32| {
            step.source.arguments.iter().any(|argument| match argument {
                crate::Argument::DocString(block) => !self.doc_string && block.at.line == line,
                crate::Argument::Table(rows) => {
                    !self.table && (rows[0].at.line..=rows[rows.len() - 1].at.line).contains(&line)
                }
            })
        };
        let contents = &document.surroundings.contents;
        let first = contents.partition_point(|(owner, ..)| *owner < step.source.at);
        let left = contents[first..]
            .iter()
            .take_while(|(owner, ..)| *owner == step.source.at)
            .find(|(_, at, _)| !is_taken(at.line));
        let Some((_, at, content)) = left else {
            return Ok(());
        };
        let what = match content {
            Content::Block => "block",
            Content::Table => "table",
            Content::List => "list",
            Content::Text => "text",
        };
        Err(Problem::failed(format!(
            "this step does not take the {what} in its bullet, on line {}\n\
             help: use a step that takes it; if it is prose, move it out of the bullet, below a blank line",
            at.line
        )))
    }

    /// What is left is prose where a document may have any, and otherwise an error.
    fn finish(
        self,
        function: Option<&str>,
        document: &Document,
        planned: &mut PlannedStep,
    ) -> Result<(), Problem> {
        if document.format.is_prose() {
            planned.table.take_if(|_| self.table);
            planned.doc_string.take_if(|_| self.doc_string);
            return Ok(());
        }
        let (what, ty) = match self {
            Self { table: true, .. } => ("table", "Table"),
            Self {
                doc_string: true, ..
            } => ("doc string", "DocString"),
            _ => return Ok(()),
        };
        let Some(name) = function else {
            return Err(Problem::failed(format!(
                "this sentence does not take a {what}\nhelp: remove it"
            )));
        };
        let help = format!("remove it, or add a parameter of the type `{ty}`, by value");
        Err(Problem::failed(format!(
            "`{name}` does not take this {what}\nhelp: {help}"
        )))
    }
}
