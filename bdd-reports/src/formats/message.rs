//! Cucumber Messages, one envelope a line.

use std::io::{self, Write};

use crate::messages::Describer;
use crate::messages::json::Json;
use crate::{Report, messages};

pub(crate) fn write(
    report: &Report,
    describer: Option<&dyn Describer>,
    out: &mut dyn Write,
) -> io::Result<()> {
    messages::each(report, describer, &mut |envelope| {
        Ok(out.write_all(format!("{}\n", Json(&envelope)).as_bytes())?)
    })
    .map_err(io::Error::other)
}
