//! Turns constant data into the model.

use std::sync::Arc;
use std::time::Duration;

use super::calls::Calls;
use super::plan::Home;
use super::{Context, Each, Piece, Plan, StoryPlan};
use crate::registry::context_around;
use crate::scenario::{BackgroundBody, Body, tag};
use crate::{
    Example, ExtensionError, Extensions, Options, Place, Problem, Scenario, Story, Variant,
};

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

impl StoryPlan {
    fn lower(&self, extensions: &Extensions) -> Result<Arc<Story>, ExtensionError> {
        self.lowered
            .get_or_init(|| self.lower_afresh(extensions))
            .clone()
    }

    fn lower_afresh(&self, extensions: &Extensions) -> Result<Arc<Story>, ExtensionError> {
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
            headings: Vec::new(),
        }))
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

    pub fn line(&self) -> u32 {
        self.at.line()
    }

    /// The `each`es of the stories around it, the outermost first.
    fn eaches(&self) -> Vec<Each> {
        let chain = self.details.context.map(Context::chain).unwrap_or_default();
        chain.iter().filter_map(|context| context.each).collect()
    }

    /// How many tests it is: one for each example row and each value of each `each`.
    pub fn tests(&self) -> usize {
        let copies: usize = self.eaches().iter().map(|each| each.names.len()).product();
        self.details.rows.len().max(1) * copies
    }

    /// The example row and the variants of the test with an index. The innermost `each` varies fastest.
    fn locate(&self, mut index: usize) -> (usize, Vec<Variant>) {
        let mut variants = Vec::new();
        for each in self.eaches().into_iter().rev() {
            let chosen = index % each.names.len();
            index /= each.names.len();
            let name = each.names[chosen].to_owned();
            variants.insert(
                0,
                Variant {
                    name,
                    kind: each.kind,
                    make: Arc::new(move || each.values.provide(chosen)),
                },
            );
        }
        (index, variants)
    }

    /// The name that libtest gives the test with an index: its path, without the crate.
    pub fn test_name(&self, index: usize) -> String {
        let (row, variants) = self.locate(index);
        let mut parts: Vec<_> = self.module().split("::").skip(1).collect();
        if !self.name.is_empty() {
            parts.push(self.name);
        }
        let example = format!("example_{}", row + 1);
        if !self.details.rows.is_empty() {
            parts.push(&example);
        }
        parts.extend(variants.iter().map(|variant| variant.name.as_str()));
        parts.join("::")
    }

    /// The scenario of the test with an index. It fails only if the humanizer does.
    pub fn lower(&self, index: usize, extensions: &Extensions) -> Result<Scenario, ExtensionError> {
        let story = self.story().map(|story| story.lower(extensions));
        self.lower_in(story.transpose()?, index, extensions)
    }

    /// The same before the configuration is known. The story is not kept, since a humanizer may yet change its title.
    pub fn lower_unconfigured(&self, index: usize) -> Result<Scenario, ExtensionError> {
        let extensions = Extensions::default();
        let story = self.story().map(|story| story.lower_afresh(&extensions));
        self.lower_in(story.transpose()?, index, &extensions)
    }

    fn story(&self) -> Option<&'static StoryPlan> {
        match self.home {
            Home::Story(story) => Some(story),
            Home::Module(module) => StoryPlan::around(module),
        }
    }

    fn lower_in(
        &self,
        story: Option<Arc<Story>>,
        index: usize,
        extensions: &Extensions,
    ) -> Result<Scenario, ExtensionError> {
        let (row, variants) = self.locate(index);
        let mut scenario = self.lower_row(story, row, extensions)?;
        scenario.name = self.test_name(index);
        for variant in &variants {
            scenario.provide(variant);
        }
        if let Some(context) = self
            .details
            .context
            .or_else(|| context_around(self.module()))
        {
            add_backgrounds(&mut scenario, context, extensions)?;
            if self.details.context.is_none()
                && context.chain().iter().any(|context| context.each.is_some())
            {
                scenario.steps[0].refuse(Problem::failed(
"this scenario would run once, and not with each value: a macro has made it, so its story cannot see it\n\
help: write it in the story itself, or let the macro make the whole story"));
            }
        }
        Ok(scenario)
    }

    fn calls(&self) -> Calls<'_> {
        Calls {
            calls: &self.calls[..self.filled],
            written: self.written,
            file: self.file(),
            names: self.details.columns,
        }
    }

    fn lower_row(
        &self,
        story: Option<Arc<Story>>,
        row: usize,
        extensions: &Extensions,
    ) -> Result<Scenario, ExtensionError> {
        let details = self.details;
        let values = details.rows.get(row).copied().unwrap_or_default();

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
        Ok(Scenario {
            name: String::new(),
            title: title(pieces, extensions, |index| values[index].to_owned())?,
            description: details.description.to_owned(),
            story,
            tags,
            place: Place::of(self.at),
            example,
            options: Options {
                keep_going: details.keep_going,
                start_paused: details.start_paused,
                retry: details.retry,
                retry_after: Duration::from_nanos(details.retry_after_nanos),
                timeout: details.timeout_nanos.map(Duration::from_nanos),
                serial: details.serial,
                dry_run: false,
            },
            step_templates: self.step_templates(extensions)?,
            heading_lines: Vec::new(),
            background_steps: 0,
            origin: None,
            module: self.module(),
            variants: Vec::new(),
            backgrounds: Vec::new(),
            state: details.state,
            steps: self.calls().lower(values, extensions)?,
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
        let steps = self.calls().lower(&values, extensions)?;
        Ok(steps.into_iter().map(|step| step.text).collect())
    }
}

/// Puts the steps of the backgrounds before the scenario's own, those of the outermost story first.
fn add_backgrounds(
    scenario: &mut Scenario,
    context: &'static Context,
    extensions: &Extensions,
) -> Result<(), ExtensionError> {
    let mut steps = Vec::new();
    for background in context
        .chain()
        .iter()
        .filter_map(|context| context.background.as_ref())
    {
        steps.extend(Calls::from(background.steps).lower(&[], extensions)?);
        scenario.backgrounds.push(BackgroundBody {
            run: background.run,
            end: steps.len(),
        });
    }
    if !scenario.step_templates.is_empty() {
        scenario
            .step_templates
            .splice(..0, steps.iter().map(|step| step.text.clone()));
    }
    scenario.background_steps = steps.len();
    scenario.steps.splice(..0, steps);
    Ok(())
}
