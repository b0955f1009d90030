//! `usage`: each step definition with its uses and time, the slowest first, then the unused.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};
use std::time::Duration;

use bdd_runtime::console::Page;

use super::terminal::close;
use crate::{Report, nesting};

pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut totals = HashMap::new();
    for record in &report.run.records {
        nesting::walk(record.steps(), &mut |step, _| {
            if let Some(place) = &step.definition {
                let (uses, time) = totals.entry(place).or_insert((0_usize, Duration::ZERO));
                *uses += 1;
                *time += step.duration;
            }
        });
    }
    let mut used = Vec::new();
    let mut unused = String::new();
    for step in &report.glossary.steps {
        let definition = format!("{}  ({})\n", step.pattern, step.place);
        match totals.get(&step.place) {
            Some(&(uses, time)) => {
                used.push((
                    time,
                    format!("{uses:>6} {:>11.3}  {definition}", time.as_secs_f64() * 1e3),
                ));
            }
            None => unused += &format!("  {definition}"),
        }
    }
    used.sort_by_key(|&(time, _)| Reverse(time));
    let mut page = Page::new(false);
    page.paragraph("  Uses   Time (ms)  Step", None);
    for (_, row) in &used {
        page.paragraph(row, None);
    }
    if !unused.is_empty() {
        page.paragraph(&format!("\nNot used in this run:\n{unused}"), None);
    }
    page.text.push('\n');
    close(page, report, out)
}
