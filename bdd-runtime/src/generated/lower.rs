//! Turns constant data into the model.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use super::plan::{Home, Target};
use super::{Call, Definition, Piece, Plan, STORIES, StoryPlan};
use crate::lean::Listed;
use crate::scenario::Body;
use crate::{Config, Example, Options, Place, Role, Scenario, Step, StepKind, Story};

/// Whether `module` is `outer` or lies inside it.
pub(crate) fn contains(outer: &str, module: &str) -> bool {
    module
        .strip_prefix(outer)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

pub(crate) fn tag(name: &str) -> String {
    format!("@{}", name.trim_start_matches('@'))
}

/// Writes out a text. `value` adds the value with an index, if it shows in a line of text.
pub(super) fn render(
    pieces: &[Piece],
    config: &Config,
    value: &mut dyn FnMut(usize, &mut String),
) -> Result<String, String> {
    let mut text = String::with_capacity(48);
    for piece in pieces {
        match *piece {
            Piece::Text(words) => text.push_str(words),
            Piece::Name(name) => text.push_str(&config.humanize(name)?),
            Piece::Value(index) => value(index, &mut text),
            Piece::Trailing(index) => {
                text.push(' ');
                let before = text.len();
                value(index, &mut text);
                if text.len() == before {
                    text.pop();
                }
            }
        }
    }
    Ok(text)
}

impl Definition {
    pub(super) fn text(&self, role: Role) -> &'static [Piece] {
        match self.texts {
            [only] => only,
            texts => {
                texts[self
                    .signature
                    .roles
                    .iter()
                    .position(|&declared| declared == role)
                    .unwrap_or(0)]
            }
        }
    }
}

impl StoryPlan {
    /// The nearest registered story around a module.
    pub(crate) fn around(module: &str) -> Option<&'static Self> {
        let stories = STORIES
            .iter()
            .filter_map(Option::as_ref)
            .filter(|story| story.item.is_empty() && contains(story.module, module));
        stories.max_by_key(|story| story.module.len()).copied()
    }

    fn lower(&self, config: &Config) -> Result<Arc<Story>, String> {
        let lower = || {
            Ok(Arc::new(Story {
                name: if self.item.is_empty() {
                    self.module.to_owned()
                } else {
                    format!("{}::{}", self.module, self.item)
                },
                title_prefix: self.title_prefix.to_owned(),
                title: title(&[self.title], config, &mut |_, _| {})?,
                narrative: self.narrative.iter().map(|&line| line.to_owned()).listed(),
                description: self.description.to_owned(),
                url: self.url.map(str::to_owned),
                image: self.image.map(str::to_owned),
                tags: self.tags.iter().map(|name| tag(name)).listed(),
                place: self.place.clone(),
            }))
        };
        self.lowered.get_or_init(lower).clone()
    }
}

fn title(
    pieces: &[Piece],
    config: &Config,
    value: &mut dyn FnMut(usize, &mut String),
) -> Result<String, String> {
    match pieces {
        [Piece::Name(name)] => config.title(name),
        _ => render(pieces, config, value),
    }
}

impl Plan {
    pub fn module(&self) -> &'static str {
        match self.home {
            Home::Story(story) => story.module,
            Home::Module(module) => module,
        }
    }

    /// How many tests it is: one for each example row, or one.
    pub fn tests(&self) -> usize {
        self.details.rows.len().max(1)
    }

    /// The name that libtest gives the test of this row.
    pub fn test_name(&self, row: usize) -> String {
        let mut inside_crate = self.module().as_bytes();
        while let [0..=b'9' | b';'.., rest @ ..] = inside_crate {
            inside_crate = rest;
        }
        let module = self
            .module()
            .get(self.module().len() - inside_crate.len() + "::".len()..)
            .unwrap_or_default();
        let (name, separator) = (
            self.name,
            if module.is_empty() || self.name.is_empty() {
                ""
            } else {
                "::"
            },
        );
        match self.details.rows {
            [] => format!("{module}{separator}{name}"),
            _ => format!("{module}{separator}{name}::example_{}", row + 1),
        }
    }

    /// The scenario for one example row. It fails only if the humanizer does.
    pub fn lower(&self, row: usize, config: &Config) -> Result<Scenario, String> {
        let details = self.details;
        let values = details.rows.get(row).copied().unwrap_or_default();
        let story = match self.home {
            Home::Story(story) => Some(story),
            Home::Module(module) => StoryPlan::around(module),
        };
        let story = story.map(|story| story.lower(config)).transpose()?;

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
                outline: title(pieces, config, &mut |index, text| {
                    text.extend(["{", details.columns[index], "}"])
                })?,
                number: row + 1,
                values: details
                    .columns
                    .iter()
                    .zip(values)
                    .map(|(&name, &value)| (name.into(), value.into()))
                    .listed(),
            }),
        };
        let mut steps = Vec::with_capacity(self.calls.len());
        let mut written = self.written;
        for call in &self.calls {
            steps.push(self.step(call, take_until(1, &mut written), values, config)?);
        }
        Ok(Scenario {
            name: self.test_name(row),
            title: title(pieces, config, &mut |index, text| {
                text.push_str(values[index])
            })?,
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
            origin: None,
            module: self.module(),
            steps,
            body: self.first.map_or(Body::Whole(self.body), |first| {
                Body::Calls(self.body, first)
            }),
        })
    }

    /// The step with its arguments as written, which is how it shows if it does not run.
    fn step(
        &self,
        call: &Call,
        written: &'static str,
        values: &[&str],
        config: &Config,
    ) -> Result<Step, String> {
        let columns = self.details.columns;
        let place = Place {
            line: call.line,
            column: call.column,
            ..Place::of(self.at)
        };
        let keyword = Cow::Borrowed(call.keyword.spaced());
        let mut step = Step::new(StepKind::Step(call.role), keyword, String::new(), place);
        step.expects_error = call.expects_error;
        step.text = match call.target {
            Target::Inline => inline_text(written, values),
            Target::Function(definition) => {
                let definition = definition();
                step.bind(definition);
                step.written = written;
                render(definition.text(call.role), config, &mut |index, text| {
                    let source = argument(written, index);
                    text.push_str(
                        columns
                            .iter()
                            .position(|&name| name == source)
                            .map_or(source, |at| values[at]),
                    );
                })?
            }
        };
        Ok(step)
    }
}

fn inline_text(mut written: &str, values: &[&str]) -> String {
    let mut text = take_until(0, &mut written).to_owned();
    while let Ok(column) = take_until(0, &mut written).parse::<usize>() {
        text.push_str(values[column]);
        text.push_str(take_until(0, &mut written));
    }
    text
}

/// The source of one of a call's arguments.
pub(super) fn argument(written: &str, index: usize) -> &str {
    let (mut written, mut source) = (written, "");
    for _ in 0..=index {
        source = take_until(0, &mut written);
    }
    source
}

/// As `split`, which is slow without optimisation, and this runs for every step.
fn take_until<'a>(separator: u8, text: &mut &'a str) -> &'a str {
    let mut rest = text.as_bytes();
    while let [byte, tail @ ..] = rest {
        if *byte == separator {
            let (taken, after) = text.split_at(text.len() - rest.len());
            *text = &after[1..];
            return taken;
        }
        rest = tail;
    }
    std::mem::take(text)
}
