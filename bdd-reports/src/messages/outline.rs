//! Finds the outline that example rows share. Code gives only each row's finished steps.

use bdd_runtime::lean::replaced;
use bdd_runtime::{Example, Record, Step};

use super::attempts::written_steps;

/// Example rows, and the texts of their steps with `<placeholders>`.
pub(super) struct Outline<'a> {
    pub(super) title: String,
    pub(super) examples: Vec<&'a Example>,
    pub(super) texts: Vec<String>,
}

impl<'a> Outline<'a> {
    /// `None` unless filling in the outline gives the very steps of every row.
    pub(super) fn of(rows: &[&'a Record]) -> Option<Self> {
        let first = written_steps(rows[0]);
        let mut examples: Vec<&Example> = Vec::new();
        let mut texts_by_step = vec![Vec::new(); first.len()];
        for row in rows {
            let (example, steps) = (row.scenario.example.as_ref()?, written_steps(row));
            examples.push(example);
            if steps.len() != first.len()
                || example.values.len() != examples[0].values.len()
                || row.scenario.tags != rows[0].scenario.tags
            {
                return None;
            }
            for index in 0..steps.len() {
                if !alike(steps[index], first[index]) {
                    return None;
                }
                texts_by_step[index].push(steps[index].text.as_str());
            }
        }
        let mut texts = Vec::new();
        for rests in &mut texts_by_step {
            texts.push(template(rests, &examples)?);
        }
        let mut title = examples[0].outline.clone();
        for (name, _) in &examples[0].values {
            title = replaced(&title, &[(&format!("{{{name}}}"), &format!("<{name}>"))]);
        }
        Some(Self {
            title,
            examples,
            texts,
        })
    }
}

fn alike(a: &Step, b: &Step) -> bool {
    a.keyword == b.keyword && a.table == b.table && a.doc_string == b.doc_string
}

/// Reads one step's text in all rows side by side. `rests` holds what is left of each.
fn template(rests: &mut [&str], examples: &[&Example]) -> Option<String> {
    let mut template = String::new();
    while let Some(next) = rests[0].chars().next() {
        let in_word = next.is_alphanumeric() && template.ends_with(char::is_alphanumeric);
        if let Some(column) = if in_word {
            None
        } else {
            leading_column(rests, examples)
        } {
            template += &format!("<{}>", examples[0].values[column].0);
            for row in 0..rests.len() {
                rests[row] = &rests[row][examples[row].values[column].1.len()..];
            }
        } else {
            template.push(next);
            for rest in &mut *rests {
                *rest = rest.strip_prefix(next)?;
            }
        }
    }
    rests.iter().all(|rest| rest.is_empty()).then_some(template)
}

/// The column whose value comes next in every row, as whole words.
fn leading_column(rests: &[&str], examples: &[&Example]) -> Option<usize> {
    'columns: for column in 0..examples[0].values.len() {
        for row in 0..rests.len() {
            let value = &examples[row].values[column].1;
            match rests[row].strip_prefix(value.as_str()) {
                Some(after) if !value.is_empty() && !after.starts_with(char::is_alphanumeric) => {}
                _ => continue 'columns,
            }
        }
        return Some(column);
    }
    None
}
