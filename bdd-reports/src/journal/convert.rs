//! Turns the model into the journal's lines, and back. The way back gives `None` for a damaged line.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use base64::prelude::{BASE64_STANDARD, Engine};
use bdd_runtime::{
    Attachment, Attempt, Example, Excerpt, Outcome, Place, Problem, Record, Role, Run, Scenario,
    Step, StepKind, Story, Table,
};

use super::line::{self, Line, VERSION};
use super::place_text;
use crate::{Origin, Source, nesting};

impl Line {
    pub(crate) fn process(
        id: &str,
        command: &str,
        started: SystemTime,
        nextest_attempt: Option<u64>,
    ) -> Self {
        Self::Process(line::Process {
            version: VERSION,
            id: id.to_owned(),
            command: command.to_owned(),
            started: micros(started),
            nextest_attempt,
        })
    }

    pub(crate) fn story(story: &Story) -> Self {
        Self::Story(line::Story::of(story))
    }

    pub(crate) fn scenario(record: &Record, nextest_attempt: Option<u64>) -> Self {
        Self::Scenario(line::Scenario::of(record, nextest_attempt))
    }

    pub(crate) fn end(id: &str, run: &Run, finished: SystemTime, cut_short: bool) -> Self {
        Self::End(line::End {
            id: id.to_owned(),
            finished: micros(finished),
            cut_short,
            left_out: run.left_out,
            faults: run.faults.clone(),
            hooks: step_lines(&run.hooks, ""),
        })
    }
}

impl line::Story {
    pub(super) fn of(story: &Story) -> Self {
        Self {
            key: line::Story::key_of(story),
            name: story.name.clone(),
            prefix: story.title_prefix.clone(),
            title: story.title.clone(),
            narrative: story.narrative.clone(),
            description: story.description.clone(),
            url: story.url.clone(),
            image: story.image.clone(),
            tags: story.tags.clone(),
            place: story.place.to_string(),
            headings: story.headings.iter().map(line::Heading::of).collect(),
        }
    }

    /// The title is part of it, since the documents of two packages may have one path.
    pub(crate) fn key_of(story: &Story) -> String {
        format!("{}:{}:{}", story.name, story.place.line, story.title)
    }

    pub(super) fn into_story(self) -> Option<Story> {
        let mut story = Story::new(self.title);
        story.name = self.name;
        story.title_prefix = self.prefix;
        story.narrative = self.narrative;
        story.description = self.description;
        story.url = self.url;
        story.image = self.image;
        story.tags = self.tags;
        story.place = place_text::parse(&self.place)?;
        for heading in self.headings {
            story.headings.push(heading.into_heading()?);
        }
        Some(story)
    }
}

impl line::Scenario {
    pub(super) fn of(record: &Record, nextest_attempt: Option<u64>) -> Self {
        let scenario = &record.scenario;
        let attempts = record.attempts.iter().map(|attempt| line::Attempt {
            started: micros(attempt.started),
            duration: attempt.duration.as_nanos() as u64,
            steps: step_lines(&attempt.steps, &scenario.place.file),
        });
        Self {
            name: scenario.name.clone(),
            title: scenario.title.clone(),
            description: scenario.description.clone(),
            story: scenario.story.as_deref().map(line::Story::key_of),
            tags: scenario.tags.clone(),
            place: scenario.place.to_string(),
            example: scenario.example.as_ref().map(|example| line::Example {
                outline: example.outline.clone(),
                number: example.number,
                values: example.values.clone(),
                step_templates: scenario.step_templates.clone(),
            }),
            under: scenario.heading_lines.clone(),
            background: (scenario.background_steps > 0).then_some(scenario.background_steps),
            origin: Origin::of(record).map(|origin| line::Origin {
                source: origin.source.key,
                matches: origin.matches.clone(),
            }),
            outcome: record.outcome().name().to_owned(),
            overruled: record
                .overruled
                .clone()
                .map(|(outcome, reason)| (outcome.name().to_owned(), reason)),
            faults: record.faults.clone(),
            nextest_attempt,
            attempts: attempts.collect(),
        }
    }

    /// `story` and `source` are what its keys stand for.
    pub(super) fn into_record(
        self,
        story: Option<Arc<Story>>,
        source: Option<Arc<Source>>,
    ) -> Option<Record> {
        let mut scenario = Scenario::default();
        scenario.name = self.name;
        scenario.title = self.title;
        scenario.description = self.description;
        scenario.story = story;
        scenario.tags = self.tags;
        scenario.heading_lines = self.under;
        scenario.background_steps = self.background.unwrap_or(0);
        scenario.place = place_text::parse(&self.place)?;
        if let Some(example) = self.example {
            scenario.step_templates = example.step_templates;
            scenario.example = Some(Example {
                outline: example.outline,
                number: example.number,
                values: example.values,
            });
        }
        if let (Some(source), Some(line::Origin { matches, .. })) = (source, self.origin) {
            scenario.origin = Some(Arc::new(Origin { source, matches }));
        }

        let mut record = Record::new(scenario);
        record.faults = self.faults;
        if let Some((outcome, reason)) = self.overruled {
            record.overrule(parse_outcome(&outcome)?, reason);
        }
        for attempt in self.attempts {
            record.attempts.push(Attempt {
                steps: steps(attempt.steps, &record.scenario.place.file)?,
                started: moment(attempt.started)?,
                duration: Duration::from_nanos(attempt.duration),
            });
        }
        Some(record)
    }
}

fn step_lines(steps: &[Step], scenario_file: &str) -> Vec<line::Step> {
    let mut lines = Vec::with_capacity(steps.len());
    nesting::walk(steps, &mut |step, depth| {
        lines.push(line::Step::of(step, depth, scenario_file));
    });
    lines
}

pub(super) fn steps(lines: Vec<line::Step>, scenario_file: &str) -> Option<Vec<Step>> {
    let mut steps: Vec<Step> = Vec::with_capacity(lines.len());
    for line in lines {
        let mut siblings = &mut steps;
        for _ in 0..line.depth {
            siblings = &mut siblings.last_mut()?.steps;
        }
        siblings.push(line.into_step(scenario_file)?);
    }
    Some(steps)
}

impl line::Step {
    fn of(step: &Step, depth: usize, scenario_file: &str) -> Self {
        let Place { file, line, column } = &step.place;
        let file = if file == scenario_file { "" } else { file };
        let attachments = step.attachments.iter().map(|attachment| line::Attachment {
            name: attachment.name.clone(),
            media_type: attachment.media_type.to_string(),
            base64: BASE64_STANDARD.encode(&attachment.bytes),
        });
        Self {
            kind: kind_name(step.kind).to_owned(),
            keyword: step.keyword.to_string(),
            text: step.text.clone(),
            place: format!("{file}:{line}:{column}"),
            definition: step.definition.as_ref().map(Place::to_string),
            outcome: step.outcome.name().to_owned(),
            started: micros(step.started),
            duration: step.duration.as_nanos() as u64,
            problem: step.problem.as_ref().map(|problem| line::Problem {
                message: problem.message.clone(),
                place: problem.place.as_ref().map(Place::to_string),
                backtrace: problem.backtrace.clone(),
                excerpt: problem.excerpt.clone().map(|it| (it.first_line, it.lines)),
            }),
            table: step.table.as_ref().map(|table| table.cells().to_vec()),
            doc_string: step.doc_string.clone(),
            attachments: attachments.collect(),
            depth,
        }
    }

    fn into_step(self, scenario_file: &str) -> Option<Step> {
        let mut place = place_text::parse(&self.place)?;
        if place.file.is_empty() {
            place.file = scenario_file.to_owned().into();
        }
        let mut step = Step::new(
            parse_kind(&self.kind)?,
            self.keyword.into(),
            self.text,
            place,
        );
        step.definition = self.definition.as_deref().and_then(place_text::parse);
        step.outcome = parse_outcome(&self.outcome)?;
        step.started = moment(self.started)?;
        step.duration = Duration::from_nanos(self.duration);
        step.doc_string = self.doc_string;
        if let Some(line) = self.problem {
            let mut problem = Problem::failed(line.message);
            problem.outcome = step.outcome;
            problem.place = line.place.as_deref().and_then(place_text::parse);
            problem.backtrace = line.backtrace;
            problem.excerpt = line
                .excerpt
                .map(|(first_line, lines)| Excerpt { first_line, lines });
            step.fail(problem);
        }
        if let Some(rows) = self.table {
            if rows.iter().any(|row| row.len() != rows[0].len()) {
                return None;
            }
            step.table = Some(Table::new(rows));
        }
        for attachment in self.attachments {
            step.attachments.push(Attachment {
                name: attachment.name,
                media_type: attachment.media_type.into(),
                bytes: BASE64_STANDARD.decode(attachment.base64).ok()?,
            });
        }
        Some(step)
    }
}

fn micros(moment: SystemTime) -> u64 {
    let since = moment.duration_since(SystemTime::UNIX_EPOCH);
    since.unwrap_or_default().as_micros() as u64
}

pub(super) fn moment(micros: u64) -> Option<SystemTime> {
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_micros(micros))
}

fn parse_outcome(name: &str) -> Option<Outcome> {
    Outcome::ALL
        .into_iter()
        .find(|outcome| outcome.name() == name)
}

pub(super) const KINDS: [StepKind; 9] = [
    StepKind::Step(Role::Given),
    StepKind::Step(Role::When),
    StepKind::Step(Role::Then),
    StepKind::Before,
    StepKind::After,
    StepKind::BeforeAll,
    StepKind::AfterAll,
    StepKind::SetUp,
    StepKind::CleanUp,
];

fn kind_name(kind: StepKind) -> &'static str {
    match kind {
        StepKind::Step(role) => role.name(),
        StepKind::Before => "before",
        StepKind::After => "after",
        StepKind::BeforeAll => "before_all",
        StepKind::AfterAll => "after_all",
        StepKind::SetUp => "set_up",
        StepKind::CleanUp => "clean_up",
    }
}

fn parse_kind(name: &str) -> Option<StepKind> {
    KINDS.into_iter().find(|&kind| kind_name(kind) == name)
}
