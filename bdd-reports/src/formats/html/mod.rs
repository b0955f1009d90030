//! The HTML report: one page that holds the journal, and the script that shows it.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::Report;
use crate::journal::line::Line;

/// All that comes before the journal. The script does too, so the page works while its journal still grows.
const OPENING: &str = concat!(
    include_str!("page.html"),
    "<style>\n",
    include_str!("style.css"),
    include_str!("step.css"),
    include_str!("scenario.css"),
    include_str!("overview.css"),
    "</style>\n<script>\n\"use strict\";\n",
    include_str!("journal.js"),
    include_str!("elements.js"),
    include_str!("colours.js"),
    include_str!("folds.js"),
    include_str!("attachment.js"),
    include_str!("log.js"),
    include_str!("step.js"),
    include_str!("markdown.js"),
    include_str!("scenario.js"),
    include_str!("summary.js"),
    include_str!("address.js"),
    include_str!("search.js"),
    include_str!("failures.js"),
    include_str!("contents.js"),
    include_str!("stories.js"),
    include_str!("page.js"),
    "</script>\n<script type=\"application/x-ndjson\" id=\"journal\">",
);

const CLOSING: &str = "</script>\n";

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(OPENING.as_bytes())?;
    let mut write = |line: Line| out.write_all(line.to_json().as_bytes());
    write(Line::process("", "", report.started, None))?;
    for command in &report.unfinished {
        write(Line::process(command, command, report.started, None))?;
    }
    for (story, records) in report.run.stories() {
        if let Some(story) = story {
            write(Line::story(story))?;
        }
        for record in records {
            write(Line::scenario(record, None))?;
        }
    }
    write(Line::TagLinks(report.tag_links.clone()))?;
    let mut holdings = report.absent.clone();
    holdings.scenarios += report.run.records.len() + report.run.left_out;
    write(Line::Holdings(holdings))?;
    write(Line::end("", &report.run, report.finished, false))?;
    out.write_all(CLOSING.as_bytes())
}

/// Writes the page around a journal as it is, which saves parsing it. Its lines hold no `<`.
pub(crate) fn embed(journal: &Path, out: &mut dyn Write) -> io::Result<()> {
    begin(journal, out)?;
    out.write_all(CLOSING.as_bytes())
}

/// The same without its end, so that more lines can be appended.
pub(crate) fn begin(journal: &Path, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(OPENING.as_bytes())?;
    io::copy(&mut File::open(journal)?, out).map(drop)
}
