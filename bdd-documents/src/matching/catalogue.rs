//! The definitions as wordings, for an editor to offer.

use bdd_runtime::Role;
use bdd_runtime::registry::Definition;
use bdd_syntax::pattern::expression::{self, Node};
use bdd_syntax::pattern::regex::{self, Outline};

use super::binding::{Argument, Source};
use super::matcher::name_as_expression;
use super::{Entry, Match, Steps};

/// One pattern of a definition, under one keyword.
pub struct Wording {
    pub definition: &'static Definition,
    pub role: Role,
    /// With the names of its parameters.
    pub pattern: String,
    pub parts: Vec<Part>,
    pub doc: &'static str,
}

/// A part of what to type for a wording.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Text(String),
    /// The name of a value that the author fills in. Any quotes around it are text.
    Placeholder(String),
}

impl Steps {
    /// Every wording. Its place in this list is its number.
    pub fn wordings(&self) -> Vec<Wording> {
        self.entries.iter().map(Entry::wording).collect()
    }
}

impl Match<'_> {
    /// The number of the wording that matched.
    pub(crate) fn wording(&self) -> usize {
        self.entry
    }
}

impl Entry {
    fn wording(&self) -> Wording {
        let arguments = &self.prepared().arguments;
        let (pattern, parts) = match self.pattern.1 {
            Source::Name(words) => spell(&name_as_expression(words, arguments), arguments),
            Source::Expression(source) => {
                let nodes = expression::parse(source).expect("the macro wrote it");
                spell(&nodes, arguments)
            }
            Source::Regex(source, indices) => {
                (source.to_owned(), spell_regex(source, indices, arguments))
            }
        };
        Wording {
            definition: self.definition,
            role: self.pattern.0,
            pattern,
            parts,
            doc: self.binding.doc,
        }
    }
}

fn add_text(parts: &mut Vec<Part>, more: &str) {
    match parts.last_mut() {
        Some(Part::Text(text)) => text.push_str(more),
        _ => parts.push(Part::Text(more.to_owned())),
    }
}

fn name_of(argument: &Argument) -> String {
    match argument.name {
        "" => "value".to_owned(),
        name => name.to_owned(),
    }
}

/// How an expression shows, and one way to type it: with its optional text, and the first of its alternatives.
fn spell(nodes: &[Node], arguments: &[Argument]) -> (String, Vec<Part>) {
    let mut pattern = String::new();
    let mut parts = Vec::new();
    for node in nodes {
        match node {
            Node::Text(text) => {
                pattern += text;
                add_text(&mut parts, text);
            }
            Node::Optional(text) => {
                pattern += &format!("({text})");
                add_text(&mut parts, text);
            }
            Node::Alternation(all) => {
                let (shown, typed): (Vec<_>, Vec<_>) =
                    all.iter().map(|nodes| spell(nodes, &[])).unzip();
                pattern += &shown.join("/");
                if let [Part::Text(text)] = &typed[0][..] {
                    add_text(&mut parts, text);
                }
            }
            Node::Parameter(parameter) => {
                let (index, cucumber_type) = parameter.split_once(':').unzip();
                let index: usize =
                    (index.unwrap_or(parameter).parse()).expect("the macro wrote it");
                let name = name_of(&arguments[index]);
                pattern += &format!("{{{}}}", cucumber_type.unwrap_or(&name));
                if cucumber_type == Some("string") {
                    add_text(&mut parts, "\"");
                    parts.push(Part::Placeholder(name));
                    add_text(&mut parts, "\"");
                } else {
                    parts.push(Part::Placeholder(name));
                }
            }
        }
    }
    (pattern, parts)
}

/// `indices` has the argument of each outermost group.
fn spell_regex(source: &str, indices: &[usize], arguments: &[Argument]) -> Vec<Part> {
    let mut names = indices.iter().map(|&index| name_of(&arguments[index]));
    let mut parts = Vec::new();
    for part in Outline::of(source).parts {
        match part {
            regex::Part::Anchor => {}
            regex::Part::Text(text) | regex::Part::Varies(Some(text)) => {
                add_text(&mut parts, &text);
            }
            regex::Part::Group(_) => parts.extend(names.next().map(Part::Placeholder)),
            regex::Part::Varies(None) => parts.push(Part::Placeholder("text".to_owned())),
        }
    }
    parts
}
