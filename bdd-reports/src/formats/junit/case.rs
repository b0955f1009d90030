//! One scenario as a `<testcase>`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;

use bdd_runtime::console::Page;
use bdd_runtime::{Attempt, Outcome, Record};

use super::attachments::Attachments;
use super::xml::Xml;
use crate::formats::terminal::title;

/// What CI systems know a case by, from run to run. It follows from the scenario alone, and not from what else ran.
#[derive(Hash)]
pub(super) struct Name {
    /// The scenario's file and its story, with dots between them as in Java: `tests.shop.Checkout`.
    pub(super) class: String,
    /// Its title, and the name of its test, since titles may repeat.
    pub(super) case: String,
}

impl Name {
    pub(super) fn of(suite: &str, record: &Record) -> Self {
        let scenario = &record.scenario;
        let file = Path::new(&*scenario.place.file).with_extension("");
        let file = file.to_string_lossy();
        let parts: Vec<_> = file
            .split(['/', '\\'])
            .filter(|part| !part.is_empty())
            .chain([suite])
            .map(|part| part.replace('.', "_"))
            .collect();
        let mut case = title(record);
        if scenario.name != scenario.title {
            case += &format!(" [{}]", scenario.name);
        }
        Self {
            class: parts.join("."),
            case,
        }
    }

    /// A hash that every process of a run agrees on.
    pub(super) fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }
}

pub(super) fn write(
    name: &Name,
    record: &Record,
    attachments: Option<&Attachments>,
    out: &mut dyn Write,
) -> io::Result<()> {
    // Jenkins's schema has no `file` here, but GitLab links to it.
    writeln!(
        out,
        r#"    <testcase classname="{}" name="{}" file="{}" time="{:.3}">"#,
        Xml::Attribute(&name.class),
        Xml::Attribute(&name.case),
        Xml::Attribute(&record.scenario.place.file),
        record.duration().as_secs_f64()
    )?;
    let mut page = Page::new(false);
    page.record(record);
    let outcome = record.outcome();
    let steps = Xml::Text(page.text.trim_end());
    let message = Xml::Attribute(
        match (record.faults.first(), &record.overruled, record.problem()) {
            (Some(fault), ..) => fault,
            (_, Some((_, reason)), _) => reason,
            (.., Some(problem)) => &problem.message,
            _ => outcome.name(),
        },
    );
    if outcome.is_failure() {
        writeln!(
            out,
            r#"      <failure type="{outcome}" message="{message}">{steps}</failure>"#
        )?;
    } else if outcome == Outcome::Skipped {
        writeln!(out, r#"      <skipped message="{message}"/>"#)?;
    }
    let element = match outcome {
        Outcome::Passed => "flakyFailure",
        _ => "rerunFailure",
    };
    for attempt in &record.attempts[..record.attempts.len().saturating_sub(1)] {
        earlier_failure(element, attempt, out)?;
    }

    write!(out, "      <system-out>{steps}")?;
    if let Some(attachments) = attachments.filter(|_| outcome.is_failure() || record.is_flaky()) {
        for path in attachments.save(name, record)? {
            write!(out, "\n[[ATTACHMENT|{}]]", Xml::Text(&path))?;
        }
    }
    writeln!(out, "</system-out>\n    </testcase>")
}

/// Writes an attempt before the last, as Maven's Surefire does.
fn earlier_failure(element: &str, attempt: &Attempt, out: &mut dyn Write) -> io::Result<()> {
    let failed = attempt.steps.iter().find(|step| step.outcome.is_failure());
    let Some(problem) = failed.and_then(|step| step.problem.as_ref()) else {
        return Ok(());
    };
    let mut page = Page::new(false);
    for step in &attempt.steps {
        page.step(step);
    }
    writeln!(
        out,
        r#"      <{element} type="{}" message="{}"><stackTrace>{}</stackTrace></{element}>"#,
        problem.outcome,
        Xml::Attribute(&problem.message),
        Xml::Text(page.text.trim_end())
    )
}
