//! The names of tests: `tests/features/loans.feature::a_rule::a_scenario::example_1`.
//!
//! A name holds no line number, so it survives edits, and it starts with its document's path, so a
//! process that runs one test knows which file to read.

use std::fmt::Write as _;

use bdd_runtime::lean::{Listed, Map, after_ordinary};

use crate::{Kind, Pickle, Variant};

/// The characters of a title that go into a name.
const LONGEST: usize = 120;

/// What the names of a document's tests start with.
pub(super) fn prefix(path: &str) -> String {
    one_line(path) + "::"
}

/// A listing has one test a line.
pub(super) fn one_line(text: &str) -> String {
    if after_ordinary(text.as_bytes()).is_empty() {
        text.to_owned()
    } else {
        text.replace(char::is_control, "_")
    }
}

/// Hands out names, and tells a repeated one from the first by `#2`, `#3` and so on.
#[derive(Default)]
pub(super) struct Names(Map<usize>);

impl Names {
    pub(super) fn distinct(&mut self, name: String) -> String {
        let uses = self.0.entry(&name, || 0);
        *uses += 1;
        match *uses {
            1 => name,
            uses => self.distinct(format!("{name}#{uses}")),
        }
    }
}

/// One for each of a document's pickles.
pub(super) fn of(path: &str, pickles: &[Pickle<'_>]) -> Vec<String> {
    let (prefix, mut names, mut scenario) = (prefix(path), Names::default(), String::new());
    let name = |pickle: &Pickle<'_>| {
        let copy = pickle.variant.as_ref().map(|variant| variant.number);
        if pickle.example.is_none_or(|example| example.number == 1)
            && copy.is_none_or(|number| number == 1)
        {
            let mut name = String::with_capacity(64);
            for parent in &pickle.parents {
                if matches!(parent.kind, Kind::Rule) {
                    push_words(&mut name, &parent.title, "rule");
                    name.push_str("::");
                }
            }
            push_words(&mut name, &pickle.scenario.title, "scenario");
            scenario = names.distinct(name);
        }
        let mut name = format!("{prefix}{scenario}");
        if let Some(example) = pickle.example {
            let _ = write!(name, "::example_{}", example.number);
        }
        if let Some(number) = copy {
            let _ = write!(name, "{}{number}", Variant::MARK);
        }
        name
    };
    pickles.iter().map(name).listed()
}

/// Adds a title in snake case. Letters, marks and symbols outside ASCII stay.
fn push_words(name: &mut String, title: &str, untitled: &str) {
    let (start, mut length, mut gap) = (name.len(), 0, false);
    for c in title.chars() {
        let is_ascii = match c {
            'a'..='z' | 'A'..='Z' | '0'..='9' => true,
            '\'' | '’' => continue,
            '\u{a1}'.. if !c.is_whitespace() => false,
            _ => {
                gap = length > 0;
                continue;
            }
        };
        if gap {
            name.push('_');
        }
        if is_ascii {
            name.push(c.to_ascii_lowercase())
        } else {
            name.extend(c.to_lowercase())
        }
        (length, gap) = (length + 1, false);
        if length == LONGEST {
            break;
        }
    }
    if name.len() == start {
        name.push_str(untitled);
    }
}
