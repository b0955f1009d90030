//! Turns the calls of a scenario, a background or a composite into planned steps.

use std::borrow::Cow;

use super::lower::render;
use crate::protocol::{Call, Sequence, Signature};
use crate::{ExtensionError, Extensions, Place, PlannedStep};

/// What the user wrote in one step: the source of its arguments, or the text of an inline step or a closure.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Written(&'static str);

impl Written {
    pub(super) fn argument(self, index: usize) -> &'static str {
        self.0.split('\0').nth(index).unwrap_or_default()
    }

    /// The text of an inline step or a closure, with `values` for its placeholders.
    fn text(self, values: &[&str]) -> String {
        let mut text = String::new();
        for (index, part) in self.0.split('\0').enumerate() {
            match part.parse::<usize>() {
                Ok(column) if index % 2 == 1 => text += values[column],
                _ => text += part,
            }
        }
        text
    }
}

/// Calls, and the names that they may use.
pub(super) struct Calls<'a> {
    pub(super) calls: &'a [Call],
    pub(super) written: &'static str,
    pub(super) file: &'static str,
    /// The columns of a scenario's examples, or the arguments of a composite.
    pub(super) names: &'a [&'a str],
}

impl From<Sequence> for Calls<'_> {
    fn from(sequence: Sequence) -> Self {
        Self {
            calls: sequence.calls,
            written: sequence.written,
            file: sequence.file,
            names: sequence.arguments,
        }
    }
}

impl Calls<'_> {
    /// The steps with their arguments as written, which is how they show if they do not run. There is a value for
    /// each name.
    pub(super) fn lower(
        &self,
        values: &[&str],
        extensions: &Extensions,
    ) -> Result<Vec<PlannedStep>, ExtensionError> {
        let mut written = self.written.split('\u{1}');
        let mut steps = Vec::with_capacity(self.calls.len());
        for call in self.calls {
            let written = Written(written.next().unwrap_or_default());
            let place = Place {
                file: Cow::Borrowed(self.file),
                line: call.line,
                column: call.column,
            };
            let mut step = PlannedStep::new(
                call.role,
                Cow::Borrowed(call.keyword.spaced()),
                String::new(),
                place,
            );
            step.signature = call.resolve();
            let text = match step.signature.definition {
                None => written.text(values),
                Some(definition) => {
                    step.arguments = Some(written);
                    render(definition().text(call.role), extensions, |index| {
                        let source = written.argument(index);
                        let named = self.names.iter().position(|&name| name == source);
                        named
                            .map_or(unquoted(source), |index| values[index])
                            .to_owned()
                    })?
                }
            };
            step.text = with_time_limit(text, &step.signature);
            steps.push(step);
        }
        Ok(steps)
    }
}

/// Ends a step's text as a document would write its `within`.
pub(super) fn with_time_limit(text: String, step: &Signature) -> String {
    match step.time_limit() {
        Some(limit) => format!("{text} (within {limit:?})"),
        None => text,
    }
}

/// A string without its quotes, as its value would show. Any other source stays as it is.
fn unquoted(source: &str) -> &str {
    let inside = source
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|text| !text.contains(['"', '\\']))
        .unwrap_or(source)
}
