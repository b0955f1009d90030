//! Cucumber Messages, one envelope a line.

use std::io::{self, Write};

use crate::messages::Describer;
use crate::{Report, messages};

pub(crate) fn write(
    report: &Report,
    describer: Option<&dyn Describer>,
    out: &mut dyn Write,
) -> io::Result<()> {
    messages::each(report, describer, &mut |envelope| {
        Ok(writeln!(out, "{envelope}")?)
    })
    .map_err(io::Error::other)
}
