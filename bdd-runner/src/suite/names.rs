//! The names of tests: `tests/features/loans.feature::a_rule::a_scenario::example_1`.
//!
//! A name holds no line number, so it survives edits, and it starts with its document's path, so a
//! process that runs one test knows which file to read.

use std::collections::HashMap;

use bdd_documents::{Kind, Pickle};

/// The characters of a title that go into a name.
const LONGEST: usize = 120;

/// What the names of a document's tests start with.
pub(super) fn prefix(path: &str) -> String {
    one_line(path) + "::"
}

/// A listing has one test a line.
pub(super) fn one_line(text: &str) -> String {
    text.replace(char::is_control, "_")
}

/// Hands out names, and tells a repeated one from the first by `#2`, `#3` and so on.
#[derive(Default)]
pub(super) struct Names(HashMap<String, usize>);

impl Names {
    pub(super) fn distinct(&mut self, name: String) -> String {
        let uses = self.0.entry(name.clone()).or_default();
        *uses += 1;
        match *uses {
            1 => name,
            uses => self.distinct(format!("{name}#{uses}")),
        }
    }
}

/// One for each of a document's pickles, which all have the same value of `config.each`.
pub(super) fn of(path: &str, pickles: &[Pickle<'_>]) -> Vec<String> {
    let prefix = prefix(path);
    let mut names = Names::default();
    // The rows and copies of a scenario follow each other, and share this part.
    let mut scenario = String::new();
    let name = |pickle: &Pickle<'_>| {
        let row = pickle.example.map(|example| example.number);
        let copy = pickle.variant.as_ref().map(|variant| variant.number);
        if row.is_none_or(|number| number == 1) && copy.is_none_or(|number| number == 1) {
            let rules = pickle
                .parents
                .iter()
                .filter(|parent| parent.kind == Kind::Rule);
            let mut parts: Vec<_> = rules.map(|rule| snake_case(&rule.title, "rule")).collect();
            parts.push(snake_case(&pickle.scenario.title, "scenario"));
            scenario = names.distinct(parts.join("::"));
        }
        let mut name = format!("{prefix}{scenario}");
        if let Some(number) = row {
            name += &format!("::example_{number}");
        }
        if let Some(number) = copy {
            name += &format!("::command_{number}");
        }
        if let Some(value) = pickle.each {
            name += &format!("::{value}");
        }
        name
    };
    pickles.iter().map(name).collect()
}

/// A title in snake case, or `untitled` if it has no word. Letters, marks and symbols outside ASCII stay.
fn snake_case(title: &str, untitled: &str) -> String {
    let mut name = String::new();
    let mut length = 0;
    let mut after_gap = false;
    for c in title.chars().filter(|c| !matches!(c, '\'' | '’')) {
        let is_kept = if c.is_ascii() {
            c.is_ascii_alphanumeric()
        } else {
            !c.is_whitespace() && !c.is_control()
        };
        if !is_kept {
            after_gap = length > 0;
            continue;
        }
        if std::mem::take(&mut after_gap) {
            name.push('_');
        }
        if c.is_ascii() {
            name.push(c.to_ascii_lowercase());
        } else {
            name.extend(c.to_lowercase());
        }
        length += 1;
        if length == LONGEST {
            break;
        }
    }
    if name.is_empty() {
        untitled.to_owned()
    } else {
        name
    }
}
