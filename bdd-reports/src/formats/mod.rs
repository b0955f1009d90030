//! The built-in reports.

mod badge;
mod cucumber_json;
pub(crate) mod html;
pub(crate) mod junit;
mod markdown;
mod message;
mod rerun;
mod terminal;
mod usage;

use std::io::{self, Write};

use crate::Report;
use crate::messages::Describer;

/// What some formats need beside the run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Setting<'a> {
    /// Where JUnit's attachments go, if the report is a file.
    pub(crate) attachments: Option<&'a junit::Attachments>,
    pub(crate) colour: bool,
    pub(crate) describer: Option<&'static dyn Describer>,
}

type Format = fn(&Report, Setting<'_>, &mut dyn Write) -> io::Result<()>;

pub(crate) const BUILT_IN: [(&str, Format); 11] = [
    ("pretty", |report, setting, out| {
        terminal::pretty(report, setting.colour, out)
    }),
    ("progress", |report, setting, out| {
        terminal::progress(report, setting.colour, out)
    }),
    ("summary", |report, setting, out| {
        terminal::summary(report, setting.colour, out)
    }),
    ("html", |report, _, out| html::write(report, out)),
    ("markdown", |report, _, out| markdown::write(report, out)),
    ("junit", |report, setting, out| {
        junit::write(report, setting.attachments, out)
    }),
    ("json", |report, setting, out| {
        cucumber_json::write(report, setting.describer, out)
    }),
    ("message", |report, setting, out| {
        message::write(report, setting.describer, out)
    }),
    ("usage", |report, _, out| usage::write(report, out)),
    ("rerun", |report, _, out| rerun::write(report, out)),
    ("badge", |report, _, out| badge::write(report, out)),
];

pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|format| format.0)
}

pub(crate) fn write(
    name: &str,
    report: &Report,
    setting: Setting<'_>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (_, format) = BUILT_IN
        .iter()
        .find(|format| format.0 == name)
        .expect("the name was checked when it was chosen");
    format(report, setting, out)
}
