//! `badge`: the verdict as a small SVG. None of its text is the user's.

use std::io::{self, Write};

use bdd_runtime::Outcome;

use super::terminal::verdict;
use crate::Report;

const LABEL_WIDTH: usize = 66;
const CHARACTER_WIDTH: usize = 6;
const PADDING: usize = 6;

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let counts = report.run.counts();
    let (word, outcome) = verdict(report);
    let passed = counts.of(Outcome::Passed);
    let total = counts.total();
    let mut message = format!("{}: {passed} of {total} passed", word.to_lowercase());
    let colour = match outcome {
        Outcome::Passed => {
            message = format!("{passed} of {total} passed");
            if counts.flaky > 0 {
                "#9a6700"
            } else {
                "#1a7f37"
            }
        }
        Outcome::Skipped => "#6e7781",
        _ => "#cf222e",
    };
    for (count, what) in [(counts.flaky, "flaky"), (counts.left_out, "left out")] {
        if count > 0 {
            message += &format!(", {count} {what}");
        }
    }
    let length = message.len() * CHARACTER_WIDTH;
    let start = LABEL_WIDTH + PADDING;
    let width = LABEL_WIDTH + length + 2 * PADDING;
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img">
  <title>{word}. {counts}</title>
  <rect width="{width}" height="20" fill="{colour}"/>
  <rect width="{LABEL_WIDTH}" height="20" fill="#444"/>
  <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
    <text x="{PADDING}" y="14">scenarios</text>
    <text x="{start}" y="14" textLength="{length}">{message}</text>
  </g>
</svg>"##
    )
}
