//! Shows texts and their differences, at a bounded size and with nothing hidden.

use std::fmt::Write;

use bdd_runtime::diff::{Change, align};

use super::wildcards::PLAIN_DOT;
use super::{Lines, STRAY};

const MOST_LINES: usize = 60;
const WIDTH: usize = 200;
/// The equal lines on each side of a difference.
const CONTEXT: usize = 3;
/// The lines after the first difference that are aligned.
const WINDOW: usize = 2000;

/// Adds a line from the character `from` on.
fn push_line(out: &mut String, sign: char, line: &str, from: usize) {
    let _ = write!(out, "\n{sign} {}", if from > 0 { "…" } else { "" });
    let mut rest = line.chars().skip(from);
    for c in rest.by_ref().take(WIDTH) {
        let _ = match (c, u32::from(c)) {
            (PLAIN_DOT, _) => out.write_char('.'),
            (_, code @ STRAY..) => write!(out, "\\x{:02x}", code - STRAY),
            ('\t' | '\r' | '\0', _) => write!(out, "{}", c.escape_debug()),
            (' ', _) => out.write_char(c),
            // These are invisible, or change the direction of the text.
            (_, 0xad | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x2069 | 0xfeff) => {
                write!(out, "{}", c.escape_unicode())
            }
            _ if c.is_control() || c.is_whitespace() => write!(out, "{}", c.escape_unicode()),
            _ => out.write_char(c),
        };
    }
    out.extend(rest.next().map(|_| '…'));
}

/// The start and the end of a text, each line after a line break.
pub(crate) fn excerpt(text: &str) -> String {
    let count = text.lines().count();
    let mut out = String::new();
    for (index, line) in text.lines().enumerate() {
        if index < MOST_LINES / 4 || count - index <= MOST_LINES / 4 {
            push_line(&mut out, '|', line, 0);
        } else if index == MOST_LINES / 4 {
            let _ = write!(out, "\n… {} more lines", count - MOST_LINES / 2);
        }
    }
    if count == 0 {
        " nothing".to_owned()
    } else {
        out
    }
}

impl Lines<'_> {
    /// One line, after a line break.
    pub(crate) fn show(&self, index: usize) -> String {
        let mut out = String::new();
        push_line(&mut out, '|', self.0[index].text, 0);
        out
    }

    /// A diff of `expected` and the lines that come nearest to it. `None` if none of its first lines is found.
    pub(crate) fn near_miss(&self, expected: &Self) -> Option<String> {
        let mut anchors = expected
            .0
            .iter()
            .enumerate()
            .filter(|(_, part)| !part.key.is_empty())
            .take(8);
        let start = anchors.find_map(|(part, _)| {
            (0..self.0.len())
                .find(|&line| self.0[line].key.contains(&*expected.0[part].key))
                .map(|line| line.saturating_sub(part))
        })?;
        let actual = &self.0[start..self.0.len().min(start + expected.0.len())];
        Some(changes(&expected.0, actual, |wanted, line| {
            super::holds(line, wanted)
        }))
    }
}

pub(crate) fn diff(expected: &Lines<'_>, actual: &Lines<'_>) -> String {
    changes(&expected.0, &actual.0, |a, b| a == b)
}

fn changes(
    old: &[super::Line<'_>],
    new: &[super::Line<'_>],
    same: impl Fn(&str, &str) -> bool,
) -> String {
    let equal = old
        .iter()
        .zip(new)
        .take_while(|(a, b)| same(&a.key, &b.key))
        .count();
    // Two long lines are shown from where they part.
    let shared = old
        .get(equal)
        .zip(new.get(equal))
        .map(|(a, b)| a.text.chars().zip(b.text.chars()));
    let shared = shared.map_or(0, |pairs| pairs.take_while(|(a, b)| a == b).count());
    let from = if shared < WIDTH - 20 { 0 } else { shared - 20 };

    let skipped = equal.saturating_sub(CONTEXT + 1);
    let old = &old[skipped..];
    let new = &new[skipped..];
    let all = align(old.len().min(WINDOW), new.len().min(WINDOW), &|a, b| {
        same(&old[a].key, &new[b].key)
    });
    let mut out = "\n--- expected\n+++ actual".to_owned();
    let mut shown = 0;
    let mut in_gap = false;
    for (index, &change) in all.iter().enumerate() {
        let around = &all[index.saturating_sub(CONTEXT)..all.len().min(index + CONTEXT + 1)];
        let is_far = around
            .iter()
            .all(|change| matches!(change, Change::Same(_)));
        let starts_gap = is_far && !in_gap;
        in_gap = is_far;
        if starts_gap {
            out.push_str("\n  …");
        } else if !is_far && shown == MOST_LINES {
            let _ = write!(
                out,
                "\n… and more differences; lines expected: {}, actual: {}",
                old.len() + skipped,
                new.len() + skipped
            );
            break;
        } else if !is_far {
            let (line, at) = match change {
                Change::Same(at) | Change::Removed(at) => (&old[at], at),
                Change::Added(at) => (&new[at], at),
            };
            push_line(
                &mut out,
                change.sign(),
                line.text,
                if at + skipped == equal { from } else { 0 },
            );
            shown += 1;
        }
    }
    out
}
