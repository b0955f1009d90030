//! A pickle, in Cucumber's word, is one scenario to run: with its backgrounds, tags and example row.

use bdd_reports::messages::shapes;
use bdd_runtime::{Role, Table};

use crate::{Argument, At, DocString, Document, Kind, Row, Section, Step, Tag};

/// It only points into the document. Its texts are made when they are asked for.
#[derive(Clone, Debug)]
pub struct Pickle<'a> {
    /// The feature and the rule that it is in, if any.
    pub parents: Vec<&'a Section>,
    pub backgrounds: Vec<&'a Section>,
    pub scenario: &'a Section,
    pub example: Option<Example<'a>>,
    pub variant: Option<Box<Variant>>,
    /// The name of the value of `config.each` that it runs with.
    pub each: Option<&'a str>,
}

/// One of the copies of a scenario whose steps have alternatives.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    /// Counted from 1.
    pub number: usize,
    /// What it has chosen.
    pub labels: Vec<String>,
    /// The index and the new text of each such step.
    pub texts: Vec<(usize, String)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Example<'a> {
    pub section: &'a Section,
    pub row: &'a Row,
    /// Counted from 1, through all of the outline's tables.
    pub number: usize,
}

/// A step with the values of the example row filled in.
#[derive(Clone, Debug)]
pub struct PickleStep<'a> {
    pub source: &'a Step,
    pub in_background: bool,
    /// Its own, or the one that it continues.
    pub role: Option<Role>,
    pub text: String,
    pub table: Option<Table>,
    pub doc_string: Option<DocString>,
    /// The end of `text` that stands on further lines of its bullet.
    continuation: String,
}

impl<'a> PickleStep<'a> {
    /// A step that is only this text, in the place of `source`.
    pub(crate) fn of_text(source: &'a Step, role: Role, text: &str) -> Self {
        Self {
            source,
            in_background: false,
            role: Some(role),
            text: text.to_owned(),
            table: None,
            doc_string: None,
            continuation: String::new(),
        }
    }

    /// Its text without the lines that continue its bullet.
    pub fn first_line(&self) -> &str {
        self.text
            .strip_suffix(&self.continuation)
            .unwrap_or(&self.text)
    }
}

impl Document {
    /// In the order of the text.
    pub fn pickles(&self) -> Vec<Pickle<'_>> {
        let mut pickles = Vec::new();
        collect(&self.sections, &[], Vec::new(), &mut pickles);
        pickles
    }
}

fn collect<'a>(
    sections: &'a [Section],
    parents: &[&'a Section],
    mut backgrounds: Vec<&'a Section>,
    pickles: &mut Vec<Pickle<'a>>,
) {
    for section in sections {
        match section.kind {
            Kind::Background => backgrounds.push(section),
            Kind::Feature | Kind::Rule => collect(
                &section.children,
                &[parents, &[section]].concat(),
                backgrounds.clone(),
                pickles,
            ),
            Kind::Scenario | Kind::Examples => {
                let pickle = |example| Pickle {
                    parents: parents.to_vec(),
                    backgrounds: backgrounds.clone(),
                    scenario: section,
                    example,
                    variant: None,
                    each: None,
                };
                if !section.has_examples() {
                    pickles.push(pickle(None));
                }
                let mut number = 0;
                for examples in &section.children {
                    for row in examples.rows.iter().skip(1) {
                        number += 1;
                        pickles.push(pickle(Some(Example {
                            section: examples,
                            row,
                            number,
                        })));
                    }
                }
            }
        }
    }
}

impl<'a> Example<'a> {
    /// The name and value of each column.
    pub fn values(&self) -> impl Iterator<Item = (&'a str, &'a str)> + Clone + use<'a> {
        self.section.rows[0]
            .cells
            .iter()
            .zip(&self.row.cells)
            .map(|(name, value)| (&*name.text, &*value.text))
    }
}

fn fill(template: &str, example: Option<Example<'_>>) -> String {
    match example {
        Some(example) => shapes::fill(template, example.values()),
        None => template.to_owned(),
    }
}

impl<'a> Pickle<'a> {
    pub fn title(&self) -> String {
        let title = fill(&self.scenario.title, self.example);
        match &self.variant {
            Some(variant) => format!("{title} ({})", variant.labels.join(", ")),
            None => title,
        }
    }

    /// Where its row is, or else its scenario.
    pub fn at(&self) -> At {
        self.example
            .map_or(self.scenario.at, |example| example.row.at)
    }

    /// Its own and those that it inherits, outermost first.
    pub fn tags(&self) -> Vec<&'a Tag> {
        let mut tags = Vec::new();
        for section in &self.parents {
            tags.extend(&section.tags);
        }
        tags.extend(&self.scenario.tags);
        if let Some(example) = self.example {
            tags.extend(&example.section.tags);
        }
        tags
    }

    /// The names of its [`tags`](Self::tags), and then the tag of its value of `config.each`.
    pub fn all_tags(&self) -> Vec<String> {
        let mut tags: Vec<_> = self.tags().iter().map(|tag| tag.name.clone()).collect();
        if let Some(tag) = self.each.map(|name| format!("@{name}"))
            && !tags.contains(&tag)
        {
            tags.push(tag);
        }
        tags
    }

    /// Whether it stands for an outline whose examples have no rows, so that the reports show it as skipped.
    /// Cucumber makes no pickle of that.
    pub fn lacks_rows(&self) -> bool {
        self.example.is_none() && !self.scenario.children.is_empty()
    }

    pub fn has_steps(&self) -> bool {
        !self.scenario.steps.is_empty() && !self.lacks_rows()
    }

    /// The steps of its backgrounds, then its own. Without any of its own it has none.
    pub fn steps(&self) -> Vec<PickleStep<'a>> {
        if !self.has_steps() {
            return Vec::new();
        }
        let mut steps: Vec<PickleStep> = Vec::new();
        for section in self.backgrounds.iter().chain([&self.scenario]) {
            let in_background = section.kind == Kind::Background;
            let example = self.example.filter(|_| !in_background);
            for source in &section.steps {
                let role = source
                    .meaning
                    .role_after(steps.last().and_then(|previous| previous.role));
                let continuation = source.wraps_at.map_or("", |start| &source.text[start..]);
                let mut step = PickleStep {
                    source,
                    in_background,
                    role,
                    text: fill(&source.text, example),
                    table: None,
                    doc_string: None,
                    continuation: fill(continuation, example),
                };
                for argument in &source.arguments {
                    match argument {
                        Argument::Table(rows) => step.table = Some(fill_table(rows, example)),
                        Argument::DocString(block) => {
                            step.doc_string = Some(fill_block(block, example))
                        }
                    }
                }
                steps.push(step);
            }
        }
        for (index, text) in self.variant.iter().flat_map(|variant| &variant.texts) {
            steps[*index].text.clone_from(text);
        }
        steps
    }
}

fn fill_table(rows: &[Row], example: Option<Example<'_>>) -> Table {
    Table::new(
        rows.iter()
            .map(|row| row.cells.iter().map(|cell| fill(&cell.text, example))),
    )
}

fn fill_block(block: &DocString, example: Option<Example<'_>>) -> DocString {
    DocString {
        content: fill(&block.content, example),
        media_type: block.media_type.as_deref().map(|text| fill(text, example)),
        ..block.clone()
    }
}
