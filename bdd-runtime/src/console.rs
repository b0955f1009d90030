//! The story as the terminal shows it.

use std::borrow::Cow;
use std::fmt;

use crate::{Attachment, Outcome, Place, Problem, Record, Run, Step, Story};

/// Text for a terminal, in which users' text cannot act as control codes.
#[derive(Debug)]
pub struct Page {
    pub text: String,
    colour: bool,
    /// Set while the story of a scenario that did not fail is added.
    hides_events: bool,
}

/// Whole lines, in which users' text cannot act as control codes.
pub fn plain(text: &str) -> String {
    let mut page = Page::new(false);
    page.paragraph(text, None);
    page.text
}

/// A number and its noun, as in `1 test` and `2 tests`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

const PLAIN: &str = "";
const BOLD: &str = "1";
const FAINT: &str = "2";

/// The mark of an outcome, and the terminal's code for its colour.
fn style(outcome: Outcome) -> (&'static str, &'static str) {
    match outcome {
        Outcome::Passed => ("✔ ", "32"),
        Outcome::Skipped => ("- ", "36"),
        Outcome::Pending => ("… ", "33"),
        Outcome::Undefined | Outcome::Ambiguous => ("? ", "33"),
        Outcome::Failed => ("✘ ", "31"),
    }
}

impl Page {
    pub fn new(colour: bool) -> Self {
        Self {
            text: String::new(),
            colour,
            hides_events: false,
        }
    }

    /// Adds every story of the run, each narrative once.
    pub fn stories(&mut self, run: &Run) {
        for (story, records) in run.stories() {
            self.story(story);
            for record in records {
                self.record(record);
            }
        }
    }

    /// Adds a story's title and narrative.
    pub fn story(&mut self, story: Option<&Story>) {
        let Some(story) = story else { return };
        self.line(
            "",
            BOLD,
            format_args!("{}: {}", story.title_prefix, story.title),
        );
        for line in &story.narrative {
            self.line("  ", PLAIN, line);
        }
        self.block("  ", FAINT, &story.description);
        self.text.push('\n');
    }

    /// Adds a scenario with its steps.
    pub fn record(&mut self, record: &Record) {
        let scenario = &record.scenario;
        let mut title = scenario.title.clone();
        if let Some(example) = &scenario.example {
            let values: Vec<_> = example
                .values
                .iter()
                .map(|(name, value)| format!("{name} = {value}"))
                .collect();
            title = scenario.title_with(&values.join(", "));
        }
        match record.attempts.len() {
            0 | 1 => {}
            attempts if record.is_flaky() => {
                title += &format!(" (flaky: passed on attempt {attempts})")
            }
            attempts => title += &format!(" (attempt {attempts})"),
        }
        self.line("", BOLD, format_args!("Scenario: {title}"));
        self.block("  ", FAINT, &scenario.description);
        if record.is_flaky() {
            self.earlier_failures(record);
        }
        self.hides_events = !record.outcome().is_failure();
        for step in record.steps() {
            // A hook is part of the story only if it has something to say.
            let has_attachments = step.attachments.iter().any(|it| self.shows(it));
            if step.role().is_some() || step.problem.is_some() || has_attachments {
                self.step(step);
            }
        }
        self.hides_events = false;
        if let Some((outcome, reason)) = &record.overruled {
            self.line(
                "  ",
                style(*outcome).1,
                format_args!("Counted as {outcome}: {reason}"),
            );
        }
        for fault in &record.faults {
            self.block("  ", style(Outcome::Failed).1, fault);
        }
        self.text.push('\n');
    }

    fn shows(&self, attachment: &Attachment) -> bool {
        !(self.hides_events && attachment.is_events())
    }

    /// What went wrong before the last attempt, which is all there is to learn from a flaky scenario.
    fn earlier_failures(&mut self, record: &Record) {
        let earlier = &record.attempts[..record.attempts.len() - 1];
        for (index, attempt) in earlier.iter().enumerate() {
            self.line("  ", FAINT, format_args!("Attempt {}:", index + 1));
            for step in &attempt.steps {
                if step.outcome.is_failure() {
                    self.step(step);
                }
            }
        }
        self.line(
            "  ",
            FAINT,
            format_args!("Attempt {}:", record.attempts.len()),
        );
    }

    /// Adds a step or a hook, with its problem and places, and the steps inside it.
    pub fn step(&mut self, step: &Step) {
        self.nested_step(step, &mut Vec::new());
    }

    fn nested_step<'a>(&mut self, step: &'a Step, composites: &mut Vec<&'a Step>) {
        let (mark, colour) = style(step.outcome);
        let named = step.problem.is_some() && step.outcome != Outcome::Failed;
        let note = if named {
            format!(" ({})", step.outcome)
        } else {
            String::new()
        };
        self.line(
            &indent(2, composites),
            colour,
            format_args!("{mark}{}{}{note}", step.keyword, step.text),
        );
        self.details(step, composites);
        if !step.steps.is_empty() {
            composites.push(step);
            for inner in &step.steps {
                self.nested_step(inner, composites);
            }
            composites.pop();
        }
    }

    /// Adds what stands below a step, apart from the steps inside it.
    /// `composites` are those around it, the outermost first.
    pub fn details(&mut self, step: &Step, composites: &[&Step]) {
        let indent = &*indent(6, composites);
        if let Some(table) = &step.table {
            self.block(indent, PLAIN, &table.to_string());
        }
        if let Some(text) = &step.doc_string {
            self.block(indent, PLAIN, text);
        }
        for attachment in &step.attachments {
            let Attachment {
                name,
                media_type,
                bytes,
            } = attachment;
            if !self.shows(attachment) {
                continue;
            }
            if attachment.is_log() {
                self.block(indent, FAINT, &String::from_utf8_lossy(bytes));
            } else {
                self.line(
                    indent,
                    FAINT,
                    format_args!("attached: {name} ({media_type}, {} bytes)", bytes.len()),
                );
            }
        }
        let Some(problem) = &step.problem else { return };
        let colour = style(step.outcome).1;
        if let Some(added) = added_to_inner_problem(step, problem) {
            return self.block(indent, colour, added);
        }
        self.block(indent, colour, &problem.message);
        if problem.outcome.is_failure() {
            for (label, place) in places(step, problem, composites) {
                if place.line > 0 {
                    self.line(indent, FAINT, format_args!("{label:<11}{place}"));
                }
            }
            self.block(
                indent,
                FAINT,
                problem.backtrace.as_deref().unwrap_or_default(),
            );
        }
    }

    /// Adds what fails a run apart from its scenarios.
    pub fn faults(&mut self, run: &Run) {
        for hook in run.hooks.iter().filter(|hook| hook.outcome.is_failure()) {
            self.step(hook);
        }
        for fault in &run.faults {
            self.block("", style(Outcome::Failed).1, &format!("error: {fault}"));
        }
    }

    /// Adds text of any number of lines, in the colour of `outcome` if there is one.
    pub fn paragraph(&mut self, text: &str, outcome: Option<Outcome>) {
        self.block("", outcome.map_or(PLAIN, |outcome| style(outcome).1), text);
    }

    fn block(&mut self, indent: &str, style: &str, text: &str) {
        for line in text.lines() {
            self.line(indent, style, line);
        }
    }

    fn line(&mut self, indent: &str, style: &str, text: impl fmt::Display) {
        let text = escape_controls(text.to_string());
        self.text += &if self.colour && !style.is_empty() {
            format!("{indent}\x1b[{style}m{text}\x1b[0m\n")
        } else {
            format!("{indent}{text}\n")
        };
    }
}

/// This many spaces, and two more for each composite.
fn indent(spaces: usize, composites: &[&Step]) -> Cow<'static, str> {
    match composites.len() {
        0 => Cow::Borrowed(&"      "[..spaces]),
        depth => Cow::Owned(" ".repeat(spaces + 2 * depth)),
    }
}

/// If the problem is that of an inner step, and so is shown there: what the composite has put before its message,
/// as `within` does. That is usually nothing.
fn added_to_inner_problem<'a>(composite: &Step, problem: &'a Problem) -> Option<&'a str> {
    composite.steps.iter().find_map(|inner| {
        let cause = inner
            .problem
            .as_ref()
            .filter(|cause| cause.outcome == problem.outcome)?;
        let (added, _) = problem.message.split_once(&cause.message)?;
        Some(added.trim_end_matches([':', ' ']))
    })
}

/// The way from the scenario's line to a problem, with a label for each place.
fn places<'a>(
    step: &'a Step,
    problem: &'a Problem,
    composites: &[&'a Step],
) -> Vec<(&'static str, &'a Place)> {
    let mut places = Vec::new();
    let mut label = "scenario:";
    for call in composites.iter().chain([&step]) {
        if call.definition.as_ref() != Some(&call.place) {
            places.push((label, &call.place));
        }
        label = "composite:";
    }
    places.extend(step.definition.iter().map(|place| ("step:", place)));
    places.extend(problem.place.iter().map(|place| ("assertion:", place)));
    places
}

fn escape_controls(text: String) -> String {
    let is_control = |c: char| c.is_control() && c != '\t';
    if !may_have_controls(&text) {
        return text;
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if is_control(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Decoding each character of every story would take a twentieth of a large run, which is built without optimisation.
fn may_have_controls(text: &str) -> bool {
    // In UTF-8, the control characters beyond ASCII all start with this byte.
    const BEYOND_ASCII: u8 = 0xc2;
    for &byte in text.as_bytes() {
        if byte < b' ' || byte == 0x7f || byte == BEYOND_ASCII {
            return true;
        }
    }
    false
}
