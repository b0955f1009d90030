//! The HTML report: one page that holds the journal, and the script that shows it.

use std::io::{self, Write};

use crate::{Report, journal};

/// All that comes before the journal.
const OPENING: &str = concat!(
    include_str!("page.html"),
    "<style>\n",
    include_str!("style.css"),
    "</style>\n<script type=\"application/x-ndjson\" id=\"journal\">",
);

/// All that comes after it.
const CLOSING: &str = concat!(
    "</script>\n<script>\n\"use strict\";\n",
    include_str!("journal.js"),
    include_str!("elements.js"),
    include_str!("scenario.js"),
    include_str!("page.js"),
    "</script>\n",
);

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    embed(out, &mut |page| {
        journal::write::report(report, &mut |lines| page.write_all(lines.as_bytes()))
    })
}

/// Writes the page around the journal's lines, which hold no `<`.
pub(crate) fn embed(
    out: &mut dyn Write,
    lines: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(OPENING.as_bytes())?;
    lines(out)?;
    out.write_all(CLOSING.as_bytes())
}
