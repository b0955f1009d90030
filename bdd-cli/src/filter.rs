//! `--select`, `--exclude` and `--include`.

use bdd_documents::runner::Test;
use bdd_documents::runner::flags::{Flag, Table};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Select,
    Exclude,
    Include,
}

/// In the order that they were given, with their texts in lower case.
#[derive(Default)]
pub struct Filters(Vec<(Action, String)>);

impl Filters {
    pub const FLAGS: Table<Self> = Table {
        title: "Filters, applied in order to paths, titles and tags",
        rows: &[
            (
                Flag::new(&["-s", "--select"], "TEXT", "Run only what holds this, or that of another `--select`"),
                |it, text| it.add(Action::Select, text),
            ),
            (Flag::new(&["-e", "--exclude"], "TEXT", "Leave out what holds this"), |it, text| {
                it.add(Action::Exclude, text)
            }),
            (Flag::new(&["-i", "--include"], "TEXT", "Take back what an earlier filter left out"), |it, text| {
                it.add(Action::Include, text)
            }),
        ],
    };

    fn add(&mut self, action: Action, text: &str) -> Result<(), String> {
        if text.trim().is_empty() {
            return Err("give a part of a path, a title or a tag".to_owned());
        }
        self.0.push((action, text.to_lowercase()));
        Ok(())
    }

    pub fn keep(&self, test: &Test) -> bool {
        if self.0.is_empty() {
            return true;
        }
        let mut labels = vec![test.place().0.to_owned(), test.title()];
        labels.extend(test.tags().iter().cloned());
        labels.extend(test.written().iter().flat_map(|(_, pickle)| &pickle.parents).map(|parent| parent.title.clone()));
        let labels = labels.join("\n").to_lowercase();
        let selected = self.0.iter().any(|(action, text)| *action == Action::Select && labels.contains(text));
        self.0.iter().fold(true, |kept, (action, text)| match action {
            Action::Select => kept && selected,
            Action::Exclude => kept && !labels.contains(text),
            Action::Include => kept || labels.contains(text),
        })
    }

    /// As they could be typed again.
    pub fn shown(&self) -> Vec<String> {
        let name = |action: Action| Self::FLAGS.rows[action as usize].0.names[1];
        self.0.iter().map(|(action, text)| format!("{} {text:?}", name(*action))).collect()
    }
}
