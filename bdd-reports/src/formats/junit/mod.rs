//! `junit`: the XML that CI systems read.

mod attachments;
mod case;
mod parts;
mod xml;

use std::collections::HashMap;
use std::io::{self, Write};
use std::time::Duration;

use bdd_runtime::{Counts, Outcome, Run};

pub(crate) use self::attachments::Attachments;
use self::case::Name;
pub(crate) use self::parts::Parts;
use self::xml::Xml;
use crate::Report;

/// The `<testsuite>` elements of some stories.
pub(crate) struct Suites {
    xml: Vec<u8>,
    cases: Vec<Case>,
}

struct Case {
    outcome: Outcome,
    /// The hash of its [`Name`].
    name: u64,
}

impl Suites {
    /// CI systems drop a case whose name is taken, so one that repeats an `earlier` one gets a number. That takes two
    /// scenarios with the same file, story, title and test name.
    fn of(run: &Run, earlier: &[Case], attachments: Option<&Attachments>) -> io::Result<Self> {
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
                r#"  <testsuite name="{}" {} skipped="{}">"#,
                Xml::Attribute(suite),
                totals(counts, 0, time),
                counts.of(Outcome::Skipped)
            )?;
            for record in records {
                let mut name = Name::of(suite, record);
                let hash = name.digest();
                let uses = uses.entry(hash).or_default();
                *uses += 1;
                if *uses > 1 {
                    name.case += &format!(" #{uses}");
                }
                case::write(&name, record, attachments, &mut xml)?;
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

pub(crate) fn write(
    report: &Report,
    attachments: Option<&Attachments>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_with(report, &Suites::of(&report.run, &[], attachments)?, out)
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
            r#"  <testsuite name="The run" {} skipped="{}">"#,
            totals(own, faults.len(), Duration::ZERO),
            own.total()
        )?;
        let start = r#"    <testcase classname="The run" time="0""#;
        for fault in &faults {
            // Not a number, which another shard would give to another fault.
            let message = Xml::Attribute(fault);
            let text = Xml::Text(fault);
            writeln!(
                out,
                r#"{start} name="{message}"><error message="{message}">{text}</error></testcase>"#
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

/// The attributes that the schema allows both on a suite and on all suites.
fn totals(counts: Counts, errors: usize, time: Duration) -> String {
    let tests = counts.total() + errors;
    let skipped = counts.of(Outcome::Skipped);
    let time = time.as_secs_f64();
    let failures = counts.total() - counts.of(Outcome::Passed) - skipped;
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}" time="{time:.3}""#)
}
