//! The outline that the example rows of a scenario in code share.

use bdd_runtime::{Example, Record, Step};

use super::attempts::written_steps;
use super::shapes::fill;

/// Example rows, and the texts of their steps with `<placeholders>`.
pub(super) struct Outline<'a> {
    pub(super) title: String,
    pub(super) examples: Vec<&'a Example>,
    pub(super) texts: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    /// `None` unless filling in the outline gives the very steps of every row. It may not: a step
    /// that has run shows the values of its arguments, which can be any expressions.
    pub(super) fn of(rows: &[&'a Record]) -> Option<Self> {
        let first = &rows[0].scenario;
        let first_steps = written_steps(rows[0]);
        let mut examples = Vec::new();
        let mut steps_by_row = Vec::new();
        for row in rows {
            let steps = written_steps(row);
            if row.scenario.tags != first.tags || !alike_but_for_text(&steps, &first_steps) {
                return None;
            }
            examples.push(row.scenario.example.as_ref()?);
            steps_by_row.push(steps);
        }
        let columns = &examples[0].values;
        if examples
            .iter()
            .any(|example| example.values.len() != columns.len())
        {
            return None;
        }

        let mut texts = Vec::new();
        for (index, step) in first_steps.iter().enumerate() {
            let gives_every_row = |template: &&String| {
                examples.iter().zip(&steps_by_row).all(|(example, steps)| {
                    let values = example.values.iter();
                    let values = values.map(|(name, value)| (name.as_str(), value.as_str()));
                    fill(template, values) == steps[index].text
                })
            };
            // A step that takes no column needs no template.
            let mut choices = first
                .step_templates
                .get(index)
                .into_iter()
                .chain([&step.text]);
            texts.push(choices.find(gives_every_row)?.as_str());
        }
        let mut title = examples[0].outline.clone();
        for (name, _) in columns {
            title = title.replace(&format!("{{{name}}}"), &format!("<{name}>"));
        }
        Some(Self {
            title,
            examples,
            texts,
        })
    }
}

fn alike_but_for_text(steps: &[&Step], others: &[&Step]) -> bool {
    steps.len() == others.len()
        && steps.iter().zip(others).all(|(a, b)| {
            a.keyword == b.keyword && a.table == b.table && a.doc_string == b.doc_string
        })
}
