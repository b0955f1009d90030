//! `markdown`: the stories as a document.

use std::io::{self, Write};

use bdd_runtime::console::Page;
use bdd_runtime::{Outcome, Record, Step, Story};

use super::terminal::{title, verdict};
use crate::Report;

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "# Stories\n\n**{}.** {}",
        verdict(report).0,
        report.run.counts()
    )?;
    for fault in report.faults() {
        writeln!(out, "\n**Error:** {}", text(&fault))?;
    }
    for absence in report.absences() {
        writeln!(out, "\n{}", text(&absence))?;
    }
    for (story, records) in report.run.stories() {
        match story {
            Some(story) => introduce(story, out)?,
            None => writeln!(out, "\n## Scenarios")?,
        }
        for record in records {
            scenario(record, out)?;
        }
    }
    Ok(())
}

fn introduce(story: &Story, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "\n## {}: {}",
        text(&story.title_prefix),
        text(&story.title)
    )?;
    if !story.narrative.is_empty() {
        let lines: Vec<String> = story.narrative.iter().map(|line| text(line)).collect();
        writeln!(out, "\n> {}", lines.join("\\\n> "))?;
    }
    paragraph(&story.description, out)?;
    let Some(url) = &story.url else { return Ok(()) };
    let on_the_web = url.starts_with("https://") || url.starts_with("http://");
    if on_the_web && !url.contains(|c: char| c.is_control() || matches!(c, ' ' | '<' | '>')) {
        writeln!(out, "\n<{url}>")
    } else {
        paragraph(url, out)
    }
}

fn scenario(record: &Record, out: &mut dyn Write) -> io::Result<()> {
    let flaky = if record.is_flaky() { ", flaky" } else { "" };
    writeln!(
        out,
        "\n### {} ({}{flaky})",
        text(&title(record)),
        record.outcome()
    )?;
    paragraph(&record.scenario.tags.join(" "), out)?;
    paragraph(&record.scenario.description, out)?;
    writeln!(out)?;
    for step in record.steps() {
        if step.role().is_some() || step.problem.is_some() || !step.attachments.is_empty() {
            item(step, &mut Vec::new(), out)?;
        }
    }
    if let Some((outcome, reason)) = &record.overruled {
        writeln!(out, "\n**Counted as {outcome}:** {}", text(reason))?;
    }
    for fault in &record.faults {
        writeln!(out, "\n**Error:** {}", text(fault))?;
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

fn paragraph(words: &str, out: &mut dyn Write) -> io::Result<()> {
    for paragraph in words.split("\n\n") {
        if !paragraph.trim().is_empty() {
            writeln!(out, "\n{}", text(paragraph))?;
        }
    }
    Ok(())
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
