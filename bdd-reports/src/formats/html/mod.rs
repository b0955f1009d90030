//! The HTML report: one page that holds the journal, and the script that shows it.

use std::io::{self, Write};

use crate::{Report, journal};

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    embed(out, &mut |page| journal::write::report(report, &mut |lines| page.write_all(lines.as_bytes())))
}

/// Writes the page around the journal's lines, which hold no `<`.
pub(crate) fn embed(out: &mut dyn Write, lines: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    out.write_all(b"<!doctype html><script type=\"application/x-ndjson\" id=\"journal\">")?;
    lines(out)?;
    out.write_all(b"</script>")
}
