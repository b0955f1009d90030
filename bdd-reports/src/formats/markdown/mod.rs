//! `markdown`: the stories as a document.

mod prose;

use std::collections::HashMap;
use std::io::{self, Write};

use bdd_runtime::console::Page;
use bdd_runtime::{Heading, HeadingKind, Outcome, Record, Run, Step, Story};

use self::prose::prose;
use super::terminal::{title, verdict};
use crate::tag_links::is_on_the_web;
use crate::{Report, TagLink};

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    write!(
        out,
        "# Stories\n\n**{}.** {}",
        verdict(report).0,
        report.run.counts()
    )?;
    match report.absent.ignored.len() {
        0 => writeln!(out)?,
        ignored => writeln!(out, "; {ignored} ignored")?,
    }
    for fault in report.faults() {
        writeln!(out, "\n**Error:** {}", text(&fault))?;
    }
    for absence in report.absences_naming(|ignored| ignored.record.is_none()) {
        writeln!(out, "\n{}", text(&absence))?;
    }

    let mut records: Vec<_> = report.run.records.iter().collect();
    let mut reasons = HashMap::new();
    for ignored in &report.absent.ignored {
        if let Some(record) = &ignored.record {
            reasons.insert(std::ptr::from_ref(record), &*ignored.reason);
            records.push(record);
        }
    }
    let reason = |record: &Record| reasons.get(&std::ptr::from_ref(record)).copied();
    let links = &report.tag_links;
    for (story, records) in Run::by_story(records) {
        // Only the story of a scenario that ran has been through the story sources.
        let ran = records.iter().find(|record| reason(record).is_none());
        match ran.map_or(story, |record| record.scenario.story.as_deref()) {
            Some(story) => introduce(story, links, out)?,
            None => writeln!(out, "\n## Scenarios")?,
        }
        let mut previous = None;
        for record in records {
            let level = headings(record, previous.replace(record), links, out)?;
            scenario(record, level, reason(record), links, out)?;
        }
    }
    Ok(())
}

fn introduce(story: &Story, links: &[TagLink], out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "\n## {}: {}",
        text(&story.title_prefix),
        text(&story.title)
    )?;
    tags(&story.tags, links, out)?;
    if !story.narrative.is_empty() {
        let lines: Vec<String> = story.narrative.iter().map(|line| text(line)).collect();
        writeln!(out, "\n> {}", lines.join("\\\n> "))?;
    }
    paragraph(&prose(&story.description), out)?;
    match &story.url {
        Some(url) if is_on_the_web(url) => writeln!(out, "\n<{url}>"),
        Some(url) => paragraph(&text(url), out),
        None => Ok(()),
    }
}

/// Writes the headings that begin with this scenario, and gives the level of its own.
fn headings(
    record: &Record,
    previous: Option<&Record>,
    links: &[TagLink],
    out: &mut dyn Write,
) -> io::Result<usize> {
    let mut level = 3;
    for kind in [
        HeadingKind::Rule,
        HeadingKind::Outline,
        HeadingKind::Examples,
    ] {
        let Some(heading) = record.scenario.headings(kind).next() else {
            continue;
        };
        let before = previous.and_then(|previous| previous.scenario.headings(kind).next());
        if before.is_none_or(|before| before.line != heading.line) {
            writeln!(out, "\n{} {}", "#".repeat(level), caption(heading))?;
            tags(&heading.tags, links, out)?;
            paragraph(&prose(&heading.description), out)?;
        }
        level += 1;
    }
    Ok(level)
}

fn caption(heading: &Heading) -> String {
    match heading.title.as_str() {
        "" => text(&heading.keyword),
        title => text(&format!("{}: {title}", heading.keyword)),
    }
}

/// `ignored` is the reason, if it is switched off.
fn scenario(
    record: &Record,
    level: usize,
    ignored: Option<&str>,
    links: &[TagLink],
    out: &mut dyn Write,
) -> io::Result<()> {
    let scenario = &record.scenario;
    let outcome = match ignored {
        Some(_) => "ignored".to_owned(),
        None if record.is_flaky() => format!("{}, flaky", record.outcome()),
        None => record.outcome().to_string(),
    };
    writeln!(
        out,
        "\n{} {} ({outcome})",
        "#".repeat(level),
        text(&title(record))
    )?;
    tags(&scenario.tags, links, out)?;
    if let Some(reason) = ignored.filter(|reason| !reason.trim().is_empty()) {
        writeln!(out, "\n**Switched off:** {}", text(reason))?;
    }
    // A row's description is its outline's.
    if scenario.headings(HeadingKind::Outline).next().is_none() {
        paragraph(&prose(&scenario.description), out)?;
    }
    steps(record, out)?;
    if let Some((outcome, reason)) = &record.overruled {
        writeln!(out, "\n**Counted as {outcome}:** {}", text(reason))?;
    }
    for fault in &record.faults {
        writeln!(out, "\n**Error:** {}", text(fault))?;
    }
    Ok(())
}

fn steps(record: &Record, out: &mut dyn Write) -> io::Result<()> {
    let scenario = &record.scenario;
    if scenario.background_steps > 0 {
        let mut backgrounds = scenario.headings(HeadingKind::Background).peekable();
        if backgrounds.peek().is_none() {
            writeln!(out, "\n**Background**")?;
        }
        for background in backgrounds {
            writeln!(out, "\n**{}**", caption(background))?;
            paragraph(&prose(&background.description), out)?;
        }
    }
    writeln!(out)?;
    let mut written = 0;
    for step in record.steps() {
        if step.role().is_some() {
            if written > 0 && written == scenario.background_steps {
                writeln!(out, "\n**Steps**\n")?;
            }
            written += 1;
        }
        if step.role().is_some() || step.problem.is_some() || !step.attachments.is_empty() {
            item(step, &mut Vec::new(), out)?;
        }
    }
    Ok(())
}

/// A step as an item of a list. `composites` are those around it, the outermost first.
fn item<'a>(step: &'a Step, composites: &mut Vec<&'a Step>, out: &mut dyn Write) -> io::Result<()> {
    let indent = "  ".repeat(composites.len());
    let keyword = text(&step.keyword);
    let space = if step.keyword.ends_with(' ') { " " } else { "" };
    write!(out, "{indent}- {keyword}{space}{}", text(&step.text))?;
    match step.outcome {
        Outcome::Passed => writeln!(out)?,
        outcome => writeln!(out, " **({outcome})**")?,
    }
    // What the terminal shows below a step is indented enough to be a code block, which no text can end.
    let mut page = Page::new(false);
    page.details(step, composites);
    if !page.text.is_empty() {
        writeln!(out, "\n{}", page.text)?;
    }
    composites.push(step);
    for inner in &step.steps {
        item(inner, composites, out)?;
    }
    composites.pop();
    Ok(())
}

fn tags(tags: &[String], links: &[TagLink], out: &mut dyn Write) -> io::Result<()> {
    let shown = tags.iter().map(|tag| match TagLink::address(links, tag) {
        Some(url) => format!("[{}](<{url}>)", text(tag)),
        None => text(tag),
    });
    paragraph(&shown.collect::<Vec<_>>().join(" "), out)
}

fn paragraph(markdown: &str, out: &mut dyn Write) -> io::Result<()> {
    if markdown.trim().is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{markdown}")
}

/// One line of Markdown that reads as `words`, wherever it is put.
fn text(words: &str) -> String {
    let mut line = String::with_capacity(words.len());
    // Some marks mean something only where they could start a list or a rule.
    let mut at_start = true;
    for c in words.trim().chars() {
        match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '#' | '|' | '~' | '$' => {
                line.extend(['\\', c])
            }
            '-' | '+' | '=' | '.' | ')' if at_start => line.extend(['\\', c]),
            '\n' | '\t' => line.push(' '),
            '\r' => {}
            _ if c.is_control() => line.extend(c.escape_default()),
            _ => line.push(c),
        }
        at_start = at_start && c.is_ascii_digit();
    }
    line
}
