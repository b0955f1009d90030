//! What an expression and its parameters match, in terms that a [`Program`](super::program::Program) and a
//! regular expression can both be made of.

use bdd_runtime::lean::{Listed, replaced};
use bdd_syntax::pattern::expression::Node;

#[derive(Clone)]
pub(super) enum Term {
    Text(String),
    One(Class),
    /// The first that leads to a match.
    Either(Vec<Vec<Term>>),
    /// As many times as lead to a match, or none.
    Most(Vec<Term>),
    /// As few times.
    Fewest(Vec<Term>),
    Capture(Vec<Term>),
    Regex(&'static str),
}

/// One character.
#[derive(Clone, Copy)]
pub(super) enum Class {
    Digit,
    /// None of these, which are ASCII.
    Not(&'static [u8]),
}

const ANY: Term = Term::One(Class::Not(b""));
const DIGIT: Term = Term::One(Class::Digit);

fn text(text: &str) -> Term {
    Term::Text(text.to_owned())
}

fn any_of(texts: &[&str]) -> Term {
    Term::Either(texts.iter().map(|one| vec![text(one)]).listed())
}

fn some(term: Term) -> Vec<Term> {
    vec![term.clone(), Term::Most(vec![term])]
}

/// `parameter` gives the terms of each parameter, in order.
pub(super) fn of_nodes(nodes: &[Node], parameter: &mut dyn FnMut(&str) -> Vec<Term>) -> Vec<Term> {
    let mut terms = Vec::new();
    for node in nodes {
        terms.push(match node {
            Node::Text(words) => text(words),
            Node::Optional(words) => any_of(&[words, ""]),
            Node::Alternation(all) => {
                Term::Either(all.iter().map(|one| of_nodes(one, parameter)).listed())
            }
            Node::Parameter(name) => Term::Capture(parameter(name)),
        });
    }
    terms
}

/// One of Cucumber's own parameter types.
pub(super) fn built_in(name: &str) -> Option<Vec<Term>> {
    Some(match name {
        "int" | "byte" | "short" | "long" | "biginteger" => {
            [vec![any_of(&["-", ""])], some(DIGIT)].concat()
        }
        "float" | "double" | "bigdecimal" => float(),
        "word" => word(),
        "string" => vec![quoted()],
        "" => vec![Term::Most(vec![ANY])],
        _ => return None,
    })
}

pub(super) fn integer() -> Vec<Term> {
    [vec![any_of(&["-", "+", ""])], some(DIGIT)].concat()
}

pub(super) fn float() -> Vec<Term> {
    let fraction = [vec![Term::Most(vec![DIGIT]), text(".")], some(DIGIT)].concat();
    let exponent = [vec![any_of(&["E", "e"])], integer()].concat();
    vec![
        any_of(&["-", "+", ""]),
        Term::Either(vec![fraction, some(DIGIT)]),
        Term::Either(vec![exponent, vec![]]),
    ]
}

pub(super) fn boolean() -> Vec<Term> {
    vec![any_of(&["true", "false"])]
}

fn word() -> Vec<Term> {
    some(Term::One(Class::Not(b" \t\n\x0b\x0c\r")))
}

/// What may have been meant as a number.
pub(super) fn token() -> Vec<Term> {
    vec![Term::Either(vec![vec![quoted()], word()])]
}

/// What stands between two quotes. Its groups are those that Cucumber Messages have for `{string}`.
pub(super) fn inside(quote: char) -> Vec<Term> {
    let plain = Term::Most(vec![Term::One(Class::Not(if quote == '"' {
        b"\"\\"
    } else {
        b"'\\"
    }))]);
    vec![
        plain.clone(),
        Term::Most(vec![Term::Capture(vec![text("\\"), ANY, plain])]),
    ]
}

fn quoted() -> Term {
    let between = |quote: char| {
        vec![
            Term::Text(quote.into()),
            Term::Capture(inside(quote)),
            Term::Text(quote.into()),
        ]
    };
    Term::Either(vec![between('"'), between('\'')])
}

/// Any text. If it opens with a quoted string it ends there too, or it would swallow the words of a longer step.
pub(super) fn phrase() -> Vec<Term> {
    let unclosed = |quote, others| {
        vec![
            text(quote),
            Term::Fewest(vec![Term::One(Class::Not(others))]),
        ]
    };
    let bare = vec![Term::One(Class::Not(b"\"'`")), Term::Fewest(vec![ANY])];
    let code = [
        vec![text("`")],
        some(Term::One(Class::Not(b"`"))),
        vec![text("`")],
    ]
    .concat();
    let long_code = vec![text("``"), Term::Fewest(vec![ANY]), text("``")];
    let open = [
        unclosed("\"", b"\""),
        unclosed("'", b"'"),
        unclosed("`", b"`"),
    ];
    vec![Term::Either(
        [&[vec![quoted()], code, long_code, bare], &open[..]].concat(),
    )]
}

/// The text without the quotes or backticks around it, if it has them.
pub(super) fn unquoted(text: &str) -> String {
    match text.as_bytes() {
        [open @ (b'"' | b'\''), .., close] if open == close => unescaped(&text[1..text.len() - 1]),
        // As in Markdown, spaces keep a value's own backticks apart from those around it.
        [b'`', b'`', b' ', .., b' ', b'`', b'`'] => text[3..text.len() - 3].to_owned(),
        [b'`', b'`', .., b'`', b'`'] => text[2..text.len() - 2].to_owned(),
        [b'`', .., b'`'] => text[1..text.len() - 1].to_owned(),
        _ => text.to_owned(),
    }
}

/// As in Cucumber, only quotes are escaped, so a Windows path stays as it is.
pub(super) fn unescaped(text: &str) -> String {
    if text.as_bytes().contains(&b'\\') {
        replaced(text, &[("\\\"", "\""), ("\\'", "'")])
    } else {
        text.to_owned()
    }
}

pub(super) fn write_regex(terms: &[Term], regex: &mut String) {
    for term in terms {
        let mut enclose = |open: &str, inner: &[Term], close: &str| {
            regex.push_str(open);
            write_regex(inner, regex);
            regex.push_str(close);
        };
        match term {
            Term::Most(inner) => enclose("(?:", inner, ")*"),
            Term::Fewest(inner) => enclose("(?:", inner, ")*?"),
            Term::Capture(inner) => enclose("(", inner, ")"),
            Term::Either(all) => {
                for (index, one) in all.iter().enumerate() {
                    enclose(
                        if index == 0 { "(?:" } else { "|" },
                        one,
                        if index + 1 == all.len() { ")" } else { "" },
                    );
                }
            }
            Term::Text(text) => regex.push_str(&regex_lite::escape(text)),
            Term::One(Class::Digit) => regex.push_str("[0-9]"),
            Term::One(Class::Not([])) => regex.push_str("(?s:.)"),
            Term::One(Class::Not(bytes)) => {
                regex.push_str("[^");
                bytes
                    .iter()
                    .for_each(|byte| regex.push_str(&format!("\\x{byte:02x}")));
                regex.push(']');
            }
            Term::Regex(source) => regex.extend(["(?:", source, ")"]),
        }
    }
}
