//! Matches one pattern against a text.

use std::ops::Range;

use bdd_syntax::pattern::expression::{self, Node};
use bdd_syntax::pattern::regex::Outline;
use regex_lite::Regex;

use super::binding::{Argument, Source, Takes};
use super::program::Program;
use super::term::{self, Term};
use super::word_class;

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

/// What becomes of the quotes around a value.
#[derive(Clone, Copy)]
enum Quotes {
    Kept,
    Dropped,
    /// The pattern has them around the placeholder, so the value has only their escapes.
    Outside,
}

impl Quotes {
    fn of_built_in(parameter_type: &str) -> Self {
        if parameter_type == "string" {
            Self::Dropped
        } else {
            Self::Kept
        }
    }
}

impl Captured {
    /// What the argument is parsed from, given the step's text.
    pub fn value(&self, text: &str) -> Option<String> {
        let text = &text[self.group.span.clone()?];
        Some(match self.quotes {
            Quotes::Kept => text.to_owned(),
            Quotes::Dropped => unquote(text),
            Quotes::Outside => unescape(text),
        })
    }
}

/// The text without the quotes or backticks around it, if it has them.
fn unquote(text: &str) -> String {
    let between = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    if let Some(quoted) = between("\"", "\"").or_else(|| between("'", "'")) {
        return unescape(quoted);
    }
    // As in Markdown, spaces keep a value's own backticks apart from those around it.
    let code = between("`` ", " ``")
        .or_else(|| between("``", "``"))
        .or_else(|| between("`", "`"));
    code.unwrap_or(text).to_owned()
}

/// As in Cucumber, only quotes are escaped, so a Windows path stays as it is.
fn unescape(text: &str) -> String {
    text.replace("\\\"", "\"").replace("\\'", "'")
}

/// How closely a `{name}` must fit its type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Close,
    /// Any word will do for a number, so that `ten` is a bad argument and not an undefined step.
    Loose,
    /// Any value may be empty, and a quoted one may hold quotes of its own or end in a backslash.
    LastResort,
}

impl Fit {
    /// The closest first.
    pub(super) const ALL: [Self; 3] = [Self::Close, Self::Loose, Self::LastResort];
}

/// Why a Cucumber Expression cannot be matched.
#[derive(Debug, PartialEq, Eq)]
pub enum ExpressionError {
    Syntax(expression::Error),
    UnknownType(String),
}

pub struct Matcher {
    engine: Engine,
    /// One for each outermost group.
    slots: Vec<Slot>,
}

/// What an outermost group is for.
#[derive(Clone, Copy)]
struct Slot {
    argument: usize,
    parameter_type: Option<&'static str>,
    quotes: Quotes,
}

impl Slot {
    fn untyped(argument: usize, quotes: Quotes) -> Self {
        Self {
            argument,
            parameter_type: None,
            quotes,
        }
    }
}

enum Engine {
    Program(Program),
    Regex {
        regex: Regex,
        /// For each capture group, the one around it.
        parents: Vec<Option<usize>>,
    },
}

impl Engine {
    fn of_terms(terms: &[Term]) -> Result<Self, regex_lite::Error> {
        match Program::new(terms) {
            Some(program) => Ok(Self::Program(program)),
            None => Self::of_regex(&format!("^{}$", term::to_regex(terms))),
        }
    }

    fn of_regex(source: &str) -> Result<Self, regex_lite::Error> {
        let regex = Regex::new(source)?;
        let parents = Outline::of(source)
            .groups
            .iter()
            .map(|group| group.parent)
            .collect();
        Ok(Self::Regex { regex, parents })
    }

    /// The outermost groups, if the text matches.
    fn groups(&self, text: &str) -> Option<Vec<Group>> {
        match self {
            Self::Program(program) => {
                let marks = program.run(text)?;
                let span = |group: usize| Some(marks[2 * group]?..marks[2 * group + 1]?);
                Some(groups_inside(None, &program.parents, &span))
            }
            Self::Regex { regex, parents } => {
                let widened = word_class::widen(regex, text);
                let captures = widened.as_ref().unwrap_or(regex).captures(text)?;
                let span = |group: usize| Some(captures.get(group + 1)?.range());
                Some(groups_inside(None, parents, &span))
            }
        }
    }
}

impl Matcher {
    /// A Cucumber Expression that has only Cucumber's own parameter types.
    pub fn expression(source: &str) -> Result<Self, ExpressionError> {
        let nodes = expression::parse(source).map_err(ExpressionError::Syntax)?;
        let mut terms = Vec::new();
        let mut slots = Vec::new();
        for node in &nodes {
            let Node::Parameter(name) = node else {
                terms.push(term::of_words(node));
                continue;
            };
            let inner =
                term::built_in(name).ok_or_else(|| ExpressionError::UnknownType(name.clone()))?;
            terms.push(Term::Capture(inner));
            slots.push(Slot::untyped(slots.len(), Quotes::of_built_in(name)));
        }
        let program = Program::new(&terms).expect("no built-in type is a regular expression");
        Ok(Self {
            engine: Engine::Program(program),
            slots,
        })
    }

    /// It fails only if custom types do not go together, as when two have a group of one name.
    pub(super) fn new(
        source: Source,
        arguments: &[Argument],
        fit: Fit,
    ) -> Result<Self, regex_lite::Error> {
        let nodes = match source {
            Source::Regex(source, indices) => {
                return Ok(Self {
                    engine: Engine::of_regex(source)?,
                    slots: indices
                        .iter()
                        .map(|&index| Slot::untyped(index, Quotes::Kept))
                        .collect(),
                });
            }
            Source::Expression(source) => expression::parse(source).expect("the macro wrote it"),
            Source::Name(words) => name_as_expression(words, arguments),
        };
        let mut terms = Vec::new();
        let mut slots = Vec::new();
        for (position, node) in nodes.iter().enumerate() {
            let Node::Parameter(name) = node else {
                terms.push(term::of_words(node));
                continue;
            };
            let (index, cucumber_type) = match name.split_once(':') {
                Some((index, cucumber_type)) => (index, Some(cucumber_type)),
                None => (name.as_str(), None),
            };
            let argument: usize = index.parse().expect("the macro wrote it");
            let setting = Setting::of(&nodes, position);
            let (inner, type_name, quotes) =
                parameter(&arguments[argument], cucumber_type, setting, fit);
            terms.push(Term::Capture(inner));
            slots.push(Slot {
                argument,
                parameter_type: Some(type_name),
                quotes,
            });
        }
        Ok(Self {
            engine: Engine::of_terms(&terms)?,
            slots,
        })
    }

    /// One for each placeholder or outermost group, if the text matches.
    pub fn captures(&self, text: &str) -> Option<Vec<Captured>> {
        let groups = self.engine.groups(text)?;
        let captured = groups
            .into_iter()
            .zip(&self.slots)
            .map(|(group, slot)| Captured {
                parameter_type: slot.parameter_type,
                group,
                argument: slot.argument,
                quotes: slot.quotes,
            });
        Some(captured.collect())
    }
}

/// A step without a text matches the words of its name, then its arguments.
pub(super) fn name_as_expression(words: &str, arguments: &[Argument]) -> Vec<Node> {
    let mut nodes = vec![Node::Text(words.to_owned())];
    for (index, argument) in arguments.iter().enumerate() {
        if !argument.is_block() {
            nodes.push(Node::Text(" ".to_owned()));
            nodes.push(Node::Parameter(index.to_string()));
        }
    }
    nodes
}

/// The groups that are directly inside `parent`, each with its own.
fn groups_inside(
    parent: Option<usize>,
    parents: &[Option<usize>],
    span: &impl Fn(usize) -> Option<Range<usize>>,
) -> Vec<Group> {
    // A group's descendants follow it, so they end at the first group whose parent comes before it.
    let first = parent.map_or(0, |parent| parent + 1);
    (first..parents.len())
        .take_while(|&index| parents[index] >= parent)
        .filter(|&index| parents[index] == parent)
        .map(|index| Group {
            span: span(index),
            children: groups_inside(Some(index), parents, span),
        })
        .collect()
}

/// What stands on both sides of a placeholder.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    /// This quote, as in `"{name}"`.
    Quoted(char),
    /// A space, or an end of the pattern.
    Apart,
    /// Anything else, as in `{folder}/{file}`.
    Joined,
}

impl Setting {
    fn of(nodes: &[Node], at: usize) -> Self {
        let before = match nodes[..at].last() {
            None => Some(' '),
            Some(Node::Text(text)) => text.chars().next_back(),
            Some(_) => None,
        };
        let after = match nodes.get(at + 1) {
            None => Some(' '),
            Some(Node::Text(text)) => text.chars().next(),
            Some(_) => None,
        };
        match before.filter(|_| before == after) {
            Some(quote @ ('"' | '\'')) => Self::Quoted(quote),
            Some(' ') => Self::Apart,
            _ => Self::Joined,
        }
    }
}

/// What a placeholder matches, its type's name, and what becomes of its quotes.
/// Without a Cucumber type, it goes by the Rust type of its argument.
fn parameter(
    argument: &Argument,
    cucumber_type: Option<&str>,
    setting: Setting,
    fit: Fit,
) -> (Vec<Term>, &'static str, Quotes) {
    let built_in = bdd_syntax::PARAMETER_TYPES
        .into_iter()
        .find(|&name| Some(name) == cucumber_type);
    if let Some(name) = built_in
        && let Some(terms) = term::built_in(name)
    {
        return (terms, name, Quotes::of_built_in(name));
    }
    if let Some(custom) = argument.custom {
        return (vec![Term::Regex(custom.regex)], custom.name, Quotes::Kept);
    }
    match (argument.takes, fit, setting) {
        (Takes::Integer(_), Fit::Close, _) => (term::integer(), "int", Quotes::Kept),
        (Takes::Float(_), Fit::Close, _) => (term::float(), "float", Quotes::Kept),
        (Takes::Bool(_), Fit::Close, _) => (term::boolean(), "word", Quotes::Kept),
        (_, Fit::LastResort, Setting::Quoted(quote)) => {
            (term::inside_with_quotes(quote), "", Quotes::Outside)
        }
        (.., Setting::Quoted(quote)) => (term::inside(quote), "", Quotes::Outside),
        (takes, ..) => (free_value(takes, setting, fit), "", Quotes::Dropped),
    }
}

/// What a placeholder matches that has no quotes around it in the pattern.
fn free_value(takes: Takes, setting: Setting, fit: Fit) -> Vec<Term> {
    let is_text = !matches!(takes, Takes::Integer(_) | Takes::Float(_) | Takes::Bool(_));
    let mut ways = Vec::new();
    // Two spaces in a row are what an empty cell leaves. Elsewhere an empty value must come last, or
    // `{from}-{to}` would split `-5-3` at its first character.
    if is_text && setting == Setting::Apart {
        ways.push(Vec::new());
    }
    if is_text && fit == Fit::LastResort {
        ways.push(term::quoted_with_quotes());
    }
    ways.push(if is_text {
        term::phrase()
    } else {
        term::word_or_quoted()
    });
    if fit == Fit::LastResort {
        ways.push(Vec::new());
    }
    vec![Term::Either(ways)]
}
