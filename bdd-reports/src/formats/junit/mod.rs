//! `junit`: the XML that CI systems read.

mod parts;

use std::collections::HashMap;
use std::fmt::{self, Write as _};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::time::Duration;

use bdd_runtime::console::Page;
use bdd_runtime::{Counts, Outcome, Record, Run};

pub(crate) use self::parts::Parts;
use super::terminal::title;
use crate::Report;

/// The `<testsuite>` elements of some stories.
pub(crate) struct Suites {
    xml: Vec<u8>,
    cases: Vec<Case>,
}

struct Case {
    outcome: Outcome,
    /// The hash of its suite's name and its own.
    name: u64,
}

impl Suites {
    /// CI systems merge cases that have the same suite and name, so one that repeats an `earlier` one gets a number.
    fn of(run: &Run, earlier: &[Case]) -> io::Result<Self> {
        let mut uses = HashMap::<u64, usize>::new();
        for case in earlier {
            *uses.entry(case.name).or_default() += 1;
        }
        let mut xml = Vec::new();
        let mut cases = Vec::new();
        for (story, records) in run.stories() {
            let suite = story.map_or("Scenarios", |story| &story.title);
            let mut counts = Counts::default();
            let mut time = Duration::ZERO;
            for record in &records {
                counts.add(record.outcome(), record.is_flaky());
                time += record.duration();
            }
            writeln!(
                xml,
                r#"  <testsuite name="{}" {}>"#,
                Xml::Attribute(suite),
                totals(counts, 0, time)
            )?;
            for record in records {
                let mut name = title(record);
                let mut hasher = DefaultHasher::new();
                (suite, &name).hash(&mut hasher);
                let hash = hasher.finish();
                let uses = uses.entry(hash).or_default();
                *uses += 1;
                if *uses > 1 {
                    name += &format!(" #{uses}");
                }
                case(suite, &name, record, &mut xml)?;
                cases.push(Case {
                    outcome: record.outcome(),
                    name: hash,
                });
            }
            writeln!(xml, "  </testsuite>")?;
        }
        Ok(Self { xml, cases })
    }
}

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    write_with(report, &Suites::of(&report.run, &[])?, out)
}

/// Writes `suites` in place of the report's own scenarios.
pub(crate) fn write_with(report: &Report, suites: &Suites, out: &mut dyn Write) -> io::Result<()> {
    let mut counts = Counts::default();
    counts.left_out = report.run.left_out;
    for case in &suites.cases {
        counts.add(case.outcome, false);
    }
    let faults = report.faults();
    let absences = report.absences();
    // Without a case of its own, an empty run would show as a pass.
    let nothing_ran = counts.total() == 0 && faults.is_empty();
    let mut own = Counts::default();
    let mut all = counts;
    if nothing_ran || counts.left_out > 0 {
        own.add(Outcome::Skipped, false);
        all.add(Outcome::Skipped, false);
    }
    let time = report
        .finished
        .duration_since(report.started)
        .unwrap_or_default();
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<testsuites name="bdd" {}>"#,
        totals(all, faults.len(), time)
    )?;
    out.write_all(&suites.xml)?;
    if own.total() + faults.len() + absences.len() > 0 {
        writeln!(
            out,
            r#"  <testsuite name="The run" {}>"#,
            totals(own, faults.len(), Duration::ZERO)
        )?;
        let start = r#"    <testcase classname="The run" time="0""#;
        for (number, fault) in (1..).zip(&faults) {
            let message = Xml::Attribute(fault);
            let text = Xml::Text(fault);
            writeln!(
                out,
                r#"{start} name="Fault {number}"><error message="{message}">{text}</error></testcase>"#
            )?;
        }
        if own.total() > 0 {
            writeln!(
                out,
                r#"{start} name="Not run"><skipped message="{counts}"/></testcase>"#
            )?;
        }
        // These are no cases, since another shard may well run them.
        if !absences.is_empty() {
            writeln!(
                out,
                "    <system-out>{}</system-out>",
                Xml::Text(&absences.join("\n"))
            )?;
        }
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

fn totals(counts: Counts, errors: usize, time: Duration) -> String {
    let tests = counts.total() + errors;
    let skipped = counts.of(Outcome::Skipped);
    let time = time.as_secs_f64();
    let failures = counts.total() - counts.of(Outcome::Passed) - skipped;
    format!(
        r#"tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}" time="{time:.3}""#
    )
}

fn case(suite: &str, name: &str, record: &Record, out: &mut dyn Write) -> io::Result<()> {
    let suite = Xml::Attribute(suite);
    let name = Xml::Attribute(name);
    let file = Xml::Attribute(&record.scenario.place.file);
    let time = record.duration().as_secs_f64();
    writeln!(
        out,
        r#"    <testcase classname="{suite}" name="{name}" file="{file}" time="{time:.3}">"#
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
    writeln!(
        out,
        "      <system-out>{steps}</system-out>\n    </testcase>"
    )
}

/// Displays any text as XML 1.0. Characters that XML forbids are spelled as in Rust.
enum Xml<'a> {
    Text(&'a str),
    /// Parsers turn a bare line break or tab in an attribute into a space.
    Attribute(&'a str),
}

impl fmt::Display for Xml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Text(text) | Self::Attribute(text)) = self;
        let mut escaped = String::with_capacity(text.len());
        for c in text.chars() {
            match c {
                '&' => escaped.push_str("&amp;"),
                '<' => escaped.push_str("&lt;"),
                '>' => escaped.push_str("&gt;"),
                '"' => escaped.push_str("&quot;"),
                '\n' | '\t' if matches!(self, Self::Text(_)) => escaped.push(c),
                '\n' | '\t' | '\r' => write!(escaped, "&#{};", c as u32)?,
                _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                    write!(escaped, "{}", c.escape_default())?
                }
                _ => escaped.push(c),
            }
        }
        f.write_str(&escaped)
    }
}
