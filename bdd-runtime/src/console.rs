//! The story as the terminal shows it.

use std::fmt;

use crate::{Attachment, Outcome, Place, Record, Run, Step, Story};

/// Text for a terminal, in which users' text cannot act as control codes.
#[derive(Debug)]
pub struct Page {
    pub text: String,
    colour: bool,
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
        let mut note = String::new();
        if let Some(example) = &scenario.example {
            let values: Vec<_> = example
                .values
                .iter()
                .map(|(name, value)| format!("{name} = {value}"))
                .collect();
            note += &format!(" ({})", values.join(", "));
        }
        match record.attempts.len() {
            0 | 1 => {}
            attempts if record.is_flaky() => {
                note += &format!(" (flaky: passed on attempt {attempts})")
            }
            attempts => note += &format!(" (attempt {attempts})"),
        }
        self.line("", BOLD, format_args!("Scenario: {}{note}", scenario.title));
        self.block("  ", FAINT, &scenario.description);
        if record.is_flaky() {
            self.earlier_failures(record);
        }
        for step in record.steps() {
            // A hook is part of the story only if it has something to say.
            if step.role().is_some() || step.problem.is_some() || !step.attachments.is_empty() {
                self.step(step);
            }
        }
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

    /// Adds a step or a hook, with its problem and places.
    pub fn step(&mut self, step: &Step) {
        const INDENT: &str = "      ";
        let (mark, colour) = style(step.outcome);
        let named = step.problem.is_some() && step.outcome != Outcome::Failed;
        let note = if named {
            format!(" ({})", step.outcome)
        } else {
            String::new()
        };
        self.line(
            "  ",
            colour,
            format_args!("{mark}{}{}{note}", step.keyword, step.text),
        );
        if let Some(table) = &step.table {
            self.block(INDENT, PLAIN, &table.to_string());
        }
        if let Some(text) = &step.doc_string {
            self.block(INDENT, PLAIN, text);
        }
        for Attachment {
            name,
            media_type,
            bytes,
        } in &step.attachments
        {
            if media_type == Attachment::LOG {
                self.block(INDENT, FAINT, &String::from_utf8_lossy(bytes));
            } else {
                self.line(
                    INDENT,
                    FAINT,
                    format_args!("attached: {name} ({media_type}, {} bytes)", bytes.len()),
                );
            }
        }
        let Some(problem) = &step.problem else { return };
        self.block(INDENT, colour, &problem.message);
        if problem.outcome.is_failure() {
            let used = Some(&step.place).filter(|&place| step.definition.as_ref() != Some(place));
            let places = [
                ("scenario:  ", used),
                ("step:      ", step.definition.as_ref()),
                ("assertion: ", problem.place.as_ref()),
            ];
            for (label, place) in places {
                if let Some(place @ Place { line: 1.., .. }) = place {
                    self.line(INDENT, FAINT, format_args!("{label}{place}"));
                }
            }
            self.block(
                INDENT,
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

fn escape_controls(text: String) -> String {
    let is_control = |c: char| c.is_control() && c != '\t';
    if !text.chars().any(is_control) {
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
