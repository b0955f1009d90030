//! A slip in an outline leaves a placeholder as text, or the outline without its rows.
//! These checks find such slips. Angle brackets that look like neither stay text.

use std::collections::BTreeSet;

use super::language::Language;
use super::{Error, ErrorKind, spelling};
use crate::{Argument, At, Row, Section, Step};

/// So many names are compared with so many columns, letter by letter.
const MOST_COMPARED: usize = 32;

/// The names in angle brackets that a scenario's steps have.
#[derive(Default)]
struct Names<'a> {
    all: BTreeSet<&'a str>,
    /// Those that look like placeholders: words of a step's text, and whole cells.
    likely: Vec<(&'a str, At)>,
    /// The rest, which may well be HTML or the like.
    unlikely: Vec<(&'a str, At)>,
}

impl<'a> Names<'a> {
    fn of(steps: &'a [Step], backgrounds: &[&Section]) -> Self {
        let mut names = Self::default();
        for step in steps {
            names.add(&step.text, step.at, true);
            for argument in &step.arguments {
                match argument {
                    Argument::DocString(block) => {
                        names.add(&block.content, block.at, false);
                        names.add(block.media_type.as_deref().unwrap_or(""), block.at, false);
                    }
                    Argument::Table(rows) => names.add_table(rows),
                }
            }
        }
        if names.all.is_empty() {
            return names;
        }
        // A command step may save a value under a name in backticks, and HTML has closing tags.
        let saved: BTreeSet<_> = backgrounds
            .iter()
            .flat_map(|background| &background.steps)
            .chain(steps)
            .flat_map(|step| step.text.split('`').skip(1).step_by(2))
            .collect();
        names
            .likely
            .retain(|(name, _)| !saved.contains(name) && !names.all.contains(&*format!("/{name}")));
        names.unlikely.retain(|(name, _)| !saved.contains(name));
        names
    }

    fn add_table(&mut self, rows: &'a [Row]) {
        for row in rows {
            for cell in &row.cells {
                let is_whole = cell.text.starts_with('<') && cell.text.ends_with('>');
                self.add(&cell.text, row.at, is_whole);
            }
        }
    }

    fn add(&mut self, text: &'a str, at: At, may_be_likely: bool) {
        for (before, name) in bracketed(text) {
            if !self.all.insert(name) {
                continue;
            }
            let is_words = name.starts_with(char::is_alphabetic)
                && !name.ends_with(' ')
                && name
                    .chars()
                    .all(|c| c.is_alphanumeric() || " _-".contains(c));
            if may_be_likely && is_words && !before.ends_with(char::is_alphanumeric) {
                self.likely.push((name, at));
            } else {
                self.unlikely.push((name, at));
            }
        }
    }
}

/// What stands before each `<name>`, and the name.
fn bracketed(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let pieces = text.split('<');
    (pieces.clone().zip(pieces.skip(1)))
        .filter_map(|(before, piece)| Some((before, piece.split_once('>')?.0)))
}

pub(super) fn check(
    scenario: &Section,
    backgrounds: &[&Section],
    language: &Language,
) -> Result<(), Error> {
    if scenario.children.is_empty() && !language.outlines.contains(&&*scenario.keyword) {
        return Ok(());
    }
    let names = Names::of(&scenario.steps, backgrounds);
    let in_title = bracketed(&scenario.title).map(|(_, name)| name).collect();
    for examples in &scenario.children {
        let described = &examples.description;
        if let Some(header) = examples.rows.first() {
            check_header(header, examples.rows.len() > 1, &names, &in_title)?;
        } else if described.contains('|') || !(described.is_empty() || names.likely.is_empty()) {
            return Err(ErrorKind::NoTable.at(examples.at));
        }
    }
    match names.likely.first() {
        Some(&(name, at)) if scenario.children.iter().all(|it| it.rows.is_empty()) => {
            Err(ErrorKind::NoExamples(name.to_owned()).at(at))
        }
        _ => Ok(()),
    }
}

fn check_header(
    header: &Row,
    has_rows: bool,
    names: &Names<'_>,
    in_title: &BTreeSet<&str>,
) -> Result<(), Error> {
    let columns: BTreeSet<_> = header.cells.iter().map(|cell| &*cell.text).collect();
    let unused: Vec<_> = columns.difference(&names.all).copied().collect();
    let is_unknown = |(name, _): &&(&str, At)| !columns.contains(name);
    let refuse = |&(name, at): &(&str, At), column: &str| {
        Err(ErrorKind::UnknownPlaceholder {
            name: name.to_owned(),
            column: column.to_owned(),
        }
        .at(at))
    };
    let unknown = names
        .likely
        .iter()
        .chain(&names.unlikely)
        .filter(is_unknown);
    for placeholder in unknown.take(MOST_COMPARED) {
        let mut candidates = unused.iter().take(MOST_COMPARED);
        if let Some(column) = candidates.find(|it| spelling::is_near(placeholder.0.trim(), it)) {
            return refuse(placeholder, column);
        }
    }
    let Some(placeholder) = names.likely.iter().find(is_unknown) else {
        return Ok(());
    };
    if !has_rows && unused.len() == columns.len() {
        return Err(ErrorKind::NoHeader.at(header.at));
    }
    let mut candidates = unused.iter();
    match candidates.find(|it| !in_title.contains(*it) || spelling::differ_by(1, placeholder.0, it))
    {
        Some(column) => refuse(placeholder, column),
        None => Ok(()),
    }
}

/// Gherkin drops what follows a row's last bar. Says whether that is a column which the steps use.
pub(super) fn lacks_last_bar(header: &str, scenario: &Section) -> bool {
    let dropped = header.rsplit('|').next().unwrap_or_default().trim();
    !dropped.is_empty() && Names::of(&scenario.steps, &[]).all.contains(dropped)
}
