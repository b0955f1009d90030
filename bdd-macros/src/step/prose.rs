//! Words a step's text for a scenario in code: `{n} order(s) is/are due` as `2 orders are due`.

use bdd_syntax::pattern::expression::{self, Node};

use super::ast::{Syntax, Wording};
use crate::text::{Part, Piece};

/// Words whose form follows a number: that for one, and that for any other.
const AGREEING: [(&str, &str); 6] = [
    ("is", "are"),
    ("was", "were"),
    ("has", "have"),
    ("does", "do"),
    ("it", "they"),
    ("this", "these"),
];

const PLURAL_ENDINGS: [&str; 2] = ["s", "es"];

pub fn pieces(wording: &Wording) -> Vec<Piece> {
    let mut arguments = wording.slots.iter().map(|slot| slot.argument);
    let Some(nodes) = nodes(wording) else {
        return wording.text.pieces(|_| arguments.next());
    };
    // Any other text may mean its marks, as in `km/h` or `f(x)`.
    let is_expression = wording.syntax == Syntax::Expression
        || wording.slots.iter().any(|slot| slot.kind.is_some());
    let mut pieces = Vec::new();
    for node in &nodes {
        let ends_a_word =
            matches!(pieces.last(), Some(Piece::Text(text)) if text.ends_with(char::is_alphabetic));
        let shown = if is_expression {
            first_form(node)
        } else {
            as_typed(node)
        };
        pieces.push(match node {
            Node::Parameter(_) => Piece::Value(arguments.next().unwrap_or_default()),
            Node::Optional(ending) if ends_a_word && PLURAL_ENDINGS.contains(&ending.as_str()) => {
                Piece::Counted {
                    one: String::new(),
                    many: ending.clone(),
                    uncounted: shown,
                }
            }
            Node::Alternation(alternatives) => agreeing(alternatives).unwrap_or(Piece::Text(shown)),
            _ => Piece::Text(shown),
        });
    }
    pieces
}

/// The text as a Cucumber Expression, if it is one that leaves any choice.
fn nodes(wording: &Wording) -> Option<Vec<Node>> {
    if !wording.source.contains(['(', '/']) {
        return None;
    }
    let source = match wording.syntax {
        Syntax::Regex => return None,
        Syntax::Expression => wording.source.clone(),
        Syntax::Plain => as_expression(wording),
    };
    expression::parse(&source).ok()
}

/// The source of the expression that a plain text is when its marks have their special meaning.
pub fn as_expression(wording: &Wording) -> String {
    spell(wording, |words| words.replace('\\', "\\\\"))
}

/// The source of an expression for a plain text, with `{}` for each placeholder.
pub fn spell(wording: &Wording, escape_words: fn(&str) -> String) -> String {
    let part = |part: &Part| match part {
        Part::Words(words) => escape_words(words),
        Part::Escaped(character) => expression::escape(&character.to_string()),
        Part::Placeholder(_) => "{}".to_owned(),
    };
    wording.text.parts.iter().map(part).collect()
}

/// The piece for a singular and its plural, in either order.
fn agreeing(alternatives: &[Vec<Node>]) -> Option<Piece> {
    let [first, second] = alternatives else {
        return None;
    };
    let ([Node::Text(first)], [Node::Text(second)]) = (first.as_slice(), second.as_slice()) else {
        return None;
    };
    let is_plural = |&(one, many): &(&String, &String)| {
        let ending = many.strip_prefix(one.as_str());
        AGREEING.contains(&(one, many))
            || ending.is_some_and(|ending| PLURAL_ENDINGS.contains(&ending))
    };
    let (one, many) = [(first, second), (second, first)]
        .into_iter()
        .find(is_plural)?;
    Some(Piece::Counted {
        one: one.clone(),
        many: many.clone(),
        uncounted: first.clone(),
    })
}

/// One of the texts that a node matches.
pub fn first_form(node: &Node) -> String {
    match node {
        Node::Text(text) | Node::Parameter(text) | Node::Optional(text) => text.clone(),
        Node::Alternation(alternatives) => alternatives[0].iter().map(first_form).collect(),
    }
}

fn as_typed(node: &Node) -> String {
    match node {
        Node::Text(text) | Node::Parameter(text) => text.clone(),
        Node::Optional(text) => format!("({text})"),
        Node::Alternation(alternatives) => {
            let alternative = |nodes: &Vec<Node>| nodes.iter().map(as_typed).collect();
            let alternatives: Vec<String> = alternatives.iter().map(alternative).collect();
            alternatives.join("/")
        }
    }
}
