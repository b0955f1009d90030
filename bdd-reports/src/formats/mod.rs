//! The built-in reports.

mod badge;
mod cucumber_json;
pub(crate) mod html;
mod junit;
mod markdown;
mod message;
mod rerun;
mod terminal;
mod usage;

use std::io::{self, Write};

use crate::Report;

/// Writes a report, in colour if it has any and the flag is set.
type Format = fn(&Report, bool, &mut dyn Write) -> io::Result<()>;

pub(crate) const BUILT_IN: [(&str, Format); 11] = [
    ("pretty", terminal::pretty),
    ("progress", terminal::progress),
    ("summary", terminal::summary),
    ("html", |report, _, out| html::write(report, out)),
    ("markdown", |report, _, out| markdown::write(report, out)),
    ("junit", |report, _, out| junit::write(report, out)),
    ("json", |report, _, out| cucumber_json::write(report, out)),
    ("message", |report, _, out| message::write(report, out)),
    ("usage", |report, _, out| usage::write(report, out)),
    ("rerun", |report, _, out| rerun::write(report, out)),
    ("badge", |report, _, out| badge::write(report, out)),
];

pub(crate) fn write(name: &str, report: &Report, colour: bool, out: &mut dyn Write) -> io::Result<()> {
    let (_, format) = BUILT_IN.iter().find(|format| format.0 == name).expect("the name was checked when it was chosen");
    format(report, colour, out)
}
