//! Turns constant data into the model.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use super::plan::{Home, Target};
use super::{Call, Piece, Plan, StoryPlan, Written};
use crate::scenario::{Body, tag};
use crate::{Example, ExtensionError, Extensions, Options, Place, PlannedStep, Scenario, Story};

/// Writes out a text. `value` gives the value with an index, as it shows in a line of text.
pub(super) fn render(
    pieces: &[Piece],
    extensions: &Extensions,
    value: impl Fn(usize) -> String,
) -> Result<String, ExtensionError> {
    let mut text = String::new();
    let mut is_one = None;
    for piece in pieces {
        match *piece {
            Piece::Text(words) => text += words,
            Piece::Name(name) => text += &extensions.humanize(name)?,
            Piece::Value(index) => {
                let value = value(index);
                if value.parse::<f64>().is_ok_and(f64::is_finite) {
                    is_one = Some(value == "1");
                }
                text += &value;
            }
            Piece::Counted {
                one,
                many,
                uncounted,
            } => {
                text += match is_one {
                    Some(true) => one,
                    Some(false) => many,
                    None => uncounted,
                };
            }
            Piece::Trailing(index) => {
                let value = value(index);
                if !value.is_empty() {
                    text.push(' ');
                    text += &value;
                }
            }
        }
    }
    Ok(text)
}

/// As [`render`], but a title that is only a name gets a capital first letter.
fn title(
    pieces: &[Piece],
    extensions: &Extensions,
    value: impl Fn(usize) -> String,
) -> Result<String, ExtensionError> {
    let text = render(pieces, extensions, value)?;
    let mut letters = text.chars();
    Ok(match (pieces, letters.next()) {
        ([Piece::Name(_)], Some(first)) => format!("{}{}", first.to_uppercase(), letters.as_str()),
        _ => text,
    })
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

impl StoryPlan {
    fn lower(&self, extensions: &Extensions) -> Result<Arc<Story>, ExtensionError> {
        let lower = || {
            Ok(Arc::new(Story {
                name: match self.item {
                    "" => self.module.to_owned(),
                    item => format!("{}::{item}", self.module),
                },
                title_prefix: self.title_prefix.to_owned(),
                title: title(&[self.title], extensions, |_| String::new())?,
                narrative: self.narrative.iter().map(|&line| line.to_owned()).collect(),
                description: self.description.to_owned(),
                url: self.url.map(str::to_owned),
                image: self.image.map(str::to_owned),
                tags: self.tags.iter().map(|name| tag(name)).collect(),
                place: self.place.clone(),
            }))
        };
        self.lowered.get_or_init(lower).clone()
    }
}

impl Plan {
    pub fn module(&self) -> &'static str {
        match self.home {
            Home::Story(story) => story.module,
            Home::Module(module) => module,
        }
    }

    pub fn file(&self) -> &'static str {
        self.at.file()
    }

    /// How many tests it is: one for each example row, or one.
    pub fn tests(&self) -> usize {
        self.details.rows.len().max(1)
    }

    /// The name that libtest gives the test of this row: its path, without the crate.
    pub fn test_name(&self, row: usize) -> String {
        let mut parts: Vec<_> = self.module().split("::").skip(1).collect();
        if !self.name.is_empty() {
            parts.push(self.name);
        }
        let name = parts.join("::");
        if self.details.rows.is_empty() {
            name
        } else {
            format!("{name}::example_{}", row + 1)
        }
    }

    /// The scenario for one example row. It fails only if the humanizer does.
    pub fn lower(&self, row: usize, extensions: &Extensions) -> Result<Scenario, ExtensionError> {
        let details = self.details;
        let values = details.rows.get(row).copied().unwrap_or_default();
        let story = match self.home {
            Home::Story(story) => Some(story),
            Home::Module(module) => StoryPlan::around(module),
        };
        let story = story.map(|story| story.lower(extensions)).transpose()?;

        let mut tags = story
            .as_ref()
            .map(|story| story.tags.clone())
            .unwrap_or_default();
        for name in details.tags {
            let tag = tag(name);
            if !tags.contains(&tag) {
                tags.push(tag);
            }
        }
        let named = [Piece::Name(
            self.name.strip_prefix("r#").unwrap_or(self.name),
        )];
        let pieces = if details.title.is_empty() {
            &named
        } else {
            details.title
        };
        let example = match values {
            [] => None,
            _ => Some(Example {
                outline: title(pieces, extensions, |index| {
                    format!("{{{}}}", details.columns[index])
                })?,
                number: row + 1,
                values: details
                    .columns
                    .iter()
                    .zip(values)
                    .map(|(&name, &value)| (name.into(), value.into()))
                    .collect(),
            }),
        };
        let steps = self
            .calls()
            .map(|(call, written)| self.step(call, written, values, extensions));
        Ok(Scenario {
            name: self.test_name(row),
            title: title(pieces, extensions, |index| values[index].to_owned())?,
            description: details.description.to_owned(),
            story,
            tags,
            place: Place::of(self.at),
            example,
            options: Options {
                keep_going: details.keep_going,
                retry: details.retry,
                timeout: details.timeout_nanos.map(Duration::from_nanos),
                serial: details.serial,
                dry_run: false,
            },
            step_templates: self.step_templates(extensions)?,
            origin: None,
            module: self.module(),
            steps: steps.collect::<Result<_, _>>()?,
            body: Some(match self.first {
                Some(first) => Body::Calls {
                    call: self.body,
                    first,
                },
                None => Body::Whole(self.body),
            }),
        })
    }

    /// The texts of the steps in a row whose values are `<column>`. Without examples there are none.
    fn step_templates(&self, extensions: &Extensions) -> Result<Vec<String>, ExtensionError> {
        let columns = self.details.columns;
        if columns.is_empty() {
            return Ok(Vec::new());
        }
        let placeholders: Vec<String> = columns.iter().map(|name| format!("<{name}>")).collect();
        let values: Vec<&str> = placeholders.iter().map(String::as_str).collect();
        self.calls()
            .map(|(call, written)| Ok(self.step(call, written, &values, extensions)?.text))
            .collect()
    }

    /// The step with its arguments as written, which is how it shows if it does not run.
    fn step(
        &self,
        call: &Call,
        written: Written,
        values: &[&str],
        extensions: &Extensions,
    ) -> Result<PlannedStep, ExtensionError> {
        let place = Place {
            line: call.line,
            column: call.column,
            ..Place::of(self.at)
        };
        let mut step = PlannedStep::new(
            call.role,
            Cow::Borrowed(call.keyword.spaced()),
            String::new(),
            place,
        );
        step.expects_error = call.expects_error;
        step.text = match call.target {
            Target::Inline => written.inline_text(values),
            Target::Function(definition) => {
                let definition = definition();
                step.bind(definition);
                step.arguments = Some(written);
                render(definition.text(call.role), extensions, |index| {
                    let source = written.argument(index);
                    let column = self.details.columns.iter().position(|&name| name == source);
                    column
                        .map_or(unquoted(source), |column| values[column])
                        .to_owned()
                })?
            }
        };
        Ok(step)
    }
}
