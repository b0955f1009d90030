//! Matches one pattern against a text.

use std::ops::Range;

use bdd_runtime::lean::Listed;
use bdd_syntax::pattern::expression::{self, Node};
use bdd_syntax::pattern::regex::Outline;
use regex_lite::Regex;

use super::binding::{Argument, Source, Takes};
use super::program::Program;
use super::term::{self, Term};

/// What Cucumber calls a step match argument.
pub struct Captured {
    /// `int`, `string` and so on. `None` in a regular expression.
    pub parameter_type: Option<&'static str>,
    pub group: Group,
    /// The index of the step's argument that it is for.
    pub(super) argument: usize,
    quotes: Quotes,
}

pub struct Group {
    /// Its bytes in the step's text, unless it took no part in the match.
    pub span: Option<Range<usize>>,
    pub children: Vec<Group>,
}

#[derive(Clone, Copy)]
enum Quotes {
    Kept,
    Dropped,
    /// They are part of the pattern.
    Outside,
}

impl Captured {
    /// What the argument is parsed from, given the step's text.
    pub fn value(&self, text: &str) -> Option<String> {
        let text = &text[self.group.span.clone()?];
        Some(match self.quotes {
            Quotes::Kept => text.to_owned(),
            Quotes::Dropped => term::unquoted(text),
            Quotes::Outside => term::unescaped(text),
        })
    }
}

/// How closely a `{name}` must fit its type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Close,
    /// Any word will do for a number, so that `ten` is a bad argument and not an undefined step.
    Loose,
}

/// An expression that was refused.
#[derive(Debug, PartialEq, Eq)]
pub enum Refused {
    Syntax(expression::Error),
    UnknownType(String),
}

pub struct Matcher {
    engine: Engine,
    /// For each outermost group: its argument, its type's name, and what becomes of its quotes.
    slots: Vec<(usize, Option<&'static str>, Quotes)>,
}

enum Engine {
    Program(Program),
    /// With the parent of each group.
    Regex(Regex, Vec<Option<usize>>),
}

impl Engine {
    fn of(terms: &[Term]) -> Result<Self, regex_lite::Error> {
        if let Some(program) = Program::new(terms) {
            return Ok(Self::Program(program));
        }
        let mut source = "^".to_owned();
        term::write_regex(terms, &mut source);
        Self::regex(&(source + "$"))
    }

    fn regex(source: &str) -> Result<Self, regex_lite::Error> {
        Ok(Self::Regex(
            Regex::new(source)?,
            Outline::of(source)
                .groups
                .iter()
                .map(|group| group.parent)
                .listed(),
        ))
    }
}

impl Matcher {
    /// A Cucumber Expression that has only Cucumber's own parameter types.
    pub fn expression(source: &str) -> Result<Self, Refused> {
        let nodes = expression::parse(source).map_err(Refused::Syntax)?;
        let (mut slots, mut unknown) = (Vec::new(), None);
        let terms = term::of_nodes(&nodes, &mut |name| {
            slots.push((
                slots.len(),
                None,
                if name == "string" {
                    Quotes::Dropped
                } else {
                    Quotes::Kept
                },
            ));
            term::built_in(name).unwrap_or_else(|| {
                unknown.get_or_insert_with(|| Refused::UnknownType(name.to_owned()));
                Vec::new()
            })
        });
        let engine = Engine::Program(
            Program::new(&terms).expect("no built-in type is a regular expression"),
        );
        unknown.map_or(Ok(Self { engine, slots }), Err)
    }

    /// It fails only if custom types do not go together, as when two have a group of one name.
    pub(super) fn new(
        source: Source,
        arguments: &[Argument],
        fit: Fit,
    ) -> Result<Self, regex_lite::Error> {
        let nodes = match source {
            Source::Regex(source, indices) => {
                let slots = indices
                    .iter()
                    .map(|&index| (index, None, Quotes::Kept))
                    .listed();
                return Ok(Self {
                    engine: Engine::regex(source)?,
                    slots,
                });
            }
            Source::Expression(source) => expression::parse(source).expect("the macro wrote it"),
            Source::Name(words) => {
                let mut nodes = vec![Node::Text(words.to_owned())];
                for (index, argument) in arguments.iter().enumerate() {
                    if !argument.is_block() {
                        nodes.extend([
                            Node::Text(" ".to_owned()),
                            Node::Parameter(index.to_string()),
                        ]);
                    }
                }
                nodes
            }
        };
        let mut places = (0..nodes.len()).filter(|&at| matches!(nodes[at], Node::Parameter(_)));
        let mut slots = Vec::new();
        let terms = term::of_nodes(&nodes, &mut |name| {
            let (index, kind) = name
                .split_once(':')
                .map_or((name, None), |(index, kind)| (index, Some(kind)));
            let index: usize = index.parse().expect("the macro wrote it");
            let quote = places.next().and_then(|at| quote_around(&nodes, at));
            let (terms, name, quotes) = parameter(&arguments[index], kind, quote, fit);
            slots.push((index, Some(name), quotes));
            terms
        });
        Ok(Self {
            engine: Engine::of(&terms)?,
            slots,
        })
    }

    /// One for each placeholder or outermost group, if the text matches.
    pub fn captures(&self, text: &str) -> Option<Vec<Captured>> {
        let groups = match &self.engine {
            Engine::Program(program) => {
                let marks = program.run(text)?;
                children(None, &program.parents, &|group| {
                    Some(marks[2 * group]?..marks[2 * group + 1]?)
                })
            }
            Engine::Regex(regex, parents) => {
                let captures = regex.captures(text)?;
                children(None, parents, &|group| {
                    Some(captures.get(group + 1)?.range())
                })
            }
        };
        let mut captured = Vec::with_capacity(groups.len());
        for (group, &(argument, parameter_type, quotes)) in groups.into_iter().zip(&self.slots) {
            captured.push(Captured {
                parameter_type,
                group,
                argument,
                quotes,
            });
        }
        Some(captured)
    }
}

fn children(
    of: Option<usize>,
    parents: &[Option<usize>],
    span: &dyn Fn(usize) -> Option<Range<usize>>,
) -> Vec<Group> {
    let (mut groups, mut index) = (Vec::new(), of.map_or(0, |parent| parent + 1));
    // A group's descendants follow it, so they end at the first group whose parent comes before it.
    while index < parents.len() && parents[index] >= of {
        if parents[index] == of {
            groups.push(Group {
                span: span(index),
                children: children(Some(index), parents, span),
            });
        }
        index += 1;
    }
    groups
}

/// The quote on both sides of a node, as in `"{name}"`.
fn quote_around(nodes: &[Node], at: usize) -> Option<char> {
    let [Node::Text(before), _, Node::Text(after)] = nodes.get(at.checked_sub(1)?..at + 2)? else {
        return None;
    };
    ['"', '\'']
        .into_iter()
        .find(|&quote| before.ends_with(quote) && after.starts_with(quote))
}

/// What a placeholder matches, and its type's name. `kind` is its Cucumber type, unless it goes by its Rust type.
fn parameter(
    argument: &Argument,
    kind: Option<&str>,
    quote: Option<char>,
    fit: Fit,
) -> (Vec<Term>, &'static str, Quotes) {
    let built_in = bdd_syntax::PARAMETER_TYPES
        .into_iter()
        .find(|&name| Some(name) == kind);
    if let Some((name, terms)) = built_in.and_then(|name| Some((name, term::built_in(name)?))) {
        return (
            terms,
            name,
            if name == "string" {
                Quotes::Dropped
            } else {
                Quotes::Kept
            },
        );
    }
    match (argument.custom, argument.takes, quote) {
        (Some(custom), ..) => (vec![Term::Regex(custom.regex)], custom.name, Quotes::Kept),
        (_, Takes::Integer(_), _) if fit == Fit::Close => (term::integer(), "int", Quotes::Kept),
        (_, Takes::Float(_), _) if fit == Fit::Close => (term::float(), "float", Quotes::Kept),
        (_, Takes::Bool(_), _) if fit == Fit::Close => (term::boolean(), "word", Quotes::Kept),
        (.., Some(quote)) => (term::inside(quote), "", Quotes::Outside),
        (_, Takes::Integer(_) | Takes::Float(_) | Takes::Bool(_), _) => {
            (term::token(), "", Quotes::Dropped)
        }
        _ => (term::phrase(), "", Quotes::Dropped),
    }
}
