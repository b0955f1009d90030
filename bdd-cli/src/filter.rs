//! `--select`, `--exclude` and `--include`.

use std::cell::Cell;

use bdd_runner::flags::{Row, Table, Takes};
use bdd_runner::suite::Test;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Select,
    Exclude,
    Include,
}

struct Filter {
    action: Action,
    /// In lower case.
    text: String,
    /// Whether any scenario has held the text.
    met: Cell<bool>,
}

/// In the order that they were given.
#[derive(Default)]
pub struct Filters(Vec<Filter>);

impl Filters {
    pub const TABLE: Table<Self> = Table {
        title: "Filters, applied in order to paths, titles and tags",
        rows: &[
            Row::value(
                &["-s", "--select"],
                Takes::Value("TEXT"),
                "Run only what holds this, or that of another `--select`",
                |filters, text| filters.add(Action::Select, text),
            ),
            Row::value(
                &["-e", "--exclude"],
                Takes::Value("TEXT"),
                "Leave out what holds this",
                |filters, text| filters.add(Action::Exclude, text),
            ),
            Row::value(
                &["-i", "--include"],
                Takes::Value("TEXT"),
                "Take back what an earlier filter left out",
                |filters, text| filters.add(Action::Include, text),
            ),
        ],
    };

    fn add(&mut self, action: Action, text: &str) -> Result<(), bdd_runtime::Error> {
        if text.trim().is_empty() {
            return Err("give a part of a path, a title or a tag".into());
        }
        self.0.push(Filter {
            action,
            text: text.to_lowercase(),
            met: Cell::new(false),
        });
        Ok(())
    }

    pub fn keep(&self, test: &Test) -> bool {
        if self.0.is_empty() {
            return true;
        }
        let mut labels = vec![test.place().0.to_owned(), test.title()];
        labels.extend(test.tags().iter().cloned());
        labels.extend(
            test.written()
                .iter()
                .flat_map(|(_, pickle)| &pickle.parents)
                .map(|parent| parent.title.clone()),
        );
        let labels = labels.join("\n").to_lowercase();
        let holds = |filter: &Filter| labels.contains(&filter.text);
        let mut selected = false;
        for filter in self.selects().filter(|filter| holds(filter)) {
            filter.met.set(true);
            selected = true;
        }
        self.0
            .iter()
            .fold(true, |kept, filter| match filter.action {
                Action::Select => kept && selected,
                Action::Exclude => kept && !holds(filter),
                Action::Include => kept || holds(filter),
            })
    }

    fn selects(&self) -> impl Iterator<Item = &Filter> {
        self.0
            .iter()
            .filter(|filter| filter.action == Action::Select)
    }

    /// The text of a `--select` that no scenario has held so far. Beside one that did, a slip would go unseen.
    pub fn fruitless(&self) -> Option<&str> {
        self.selects()
            .find(|filter| !filter.met.get())
            .map(|filter| &*filter.text)
    }

    /// As they could be typed again.
    pub fn shown(&self) -> Vec<String> {
        let name = |action| match action {
            Action::Select => "--select",
            Action::Exclude => "--exclude",
            Action::Include => "--include",
        };
        self.0
            .iter()
            .map(|Filter { action, text, .. }| format!("{} {text:?}", name(*action)))
            .collect()
    }
}
