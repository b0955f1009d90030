//! What an expression and its parameters match. Terms become a [`Program`](super::program::Program),
//! or a regular expression if a custom parameter type brings one.

use bdd_syntax::pattern::expression::Node;

#[derive(Clone)]
pub(super) enum Term {
    Text(String),
    One(Class),
    /// The first alternative that leads to a match.
    Either(Vec<Vec<Term>>),
    /// Any number of times, and as many as possible.
    Greedy(Vec<Term>),
    /// Any number of times, and as few as possible.
    Lazy(Vec<Term>),
    Capture(Vec<Term>),
    Regex(&'static str),
}

/// One character.
#[derive(Clone, Copy)]
pub(super) enum Class {
    Digit,
    /// Any character but these.
    Not(&'static [char]),
}

impl Class {
    pub(super) fn contains(self, c: char) -> bool {
        match self {
            Self::Digit => c.is_ascii_digit(),
            Self::Not(excluded) => !excluded.contains(&c),
        }
    }
}

const ANY: Term = Term::One(Class::Not(&[]));
const DIGIT: Term = Term::One(Class::Digit);

fn text(text: &str) -> Term {
    Term::Text(text.to_owned())
}

fn none_of(excluded: &'static [char]) -> Term {
    Term::One(Class::Not(excluded))
}

fn any_of(texts: &[&str]) -> Term {
    Term::Either(texts.iter().map(|one| vec![text(one)]).collect())
}

fn one_or_more(term: Term) -> Vec<Term> {
    vec![term.clone(), Term::Greedy(vec![term])]
}

/// The term of a node that is no parameter.
pub(super) fn of_words(node: &Node) -> Term {
    match node {
        Node::Text(words) => text(words),
        Node::Optional(words) => any_of(&[words, ""]),
        Node::Alternation(all) => Term::Either(
            all.iter()
                .map(|one| one.iter().map(of_words).collect())
                .collect(),
        ),
        Node::Parameter(_) => unreachable!("an alternation holds no parameter"),
    }
}

/// One of Cucumber's own parameter types.
pub(super) fn built_in(name: &str) -> Option<Vec<Term>> {
    Some(match name {
        "int" | "byte" | "short" | "long" | "biginteger" => {
            [vec![any_of(&["-", ""])], one_or_more(DIGIT)].concat()
        }
        "float" | "double" | "bigdecimal" => float(),
        "word" => word(),
        "string" => vec![quoted()],
        "" => vec![Term::Greedy(vec![ANY])],
        _ => return None,
    })
}

pub(super) fn integer() -> Vec<Term> {
    [vec![any_of(&["-", "+", ""])], one_or_more(DIGIT)].concat()
}

pub(super) fn float() -> Vec<Term> {
    let fraction = [
        vec![Term::Greedy(vec![DIGIT]), text(".")],
        one_or_more(DIGIT),
    ]
    .concat();
    let exponent = [vec![any_of(&["E", "e"])], integer()].concat();
    vec![
        any_of(&["-", "+", ""]),
        Term::Either(vec![fraction, one_or_more(DIGIT)]),
        Term::Either(vec![exponent, vec![]]),
    ]
}

pub(super) fn boolean() -> Vec<Term> {
    vec![any_of(&["true", "false"])]
}

fn word() -> Vec<Term> {
    one_or_more(none_of(&[' ', '\t', '\n', '\u{b}', '\u{c}', '\r']))
}

/// What may have been meant as a number.
pub(super) fn word_or_quoted() -> Vec<Term> {
    vec![Term::Either(vec![vec![quoted()], word()])]
}

/// What stands between two quotes. Its groups are those that Cucumber Messages have for `{string}`.
pub(super) fn inside(quote: char) -> Vec<Term> {
    let plain = Term::Greedy(vec![match quote {
        '"' => none_of(&['"', '\\']),
        _ => none_of(&['\'', '\\']),
    }]);
    vec![
        plain.clone(),
        Term::Greedy(vec![Term::Capture(vec![text("\\"), ANY, plain])]),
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
    let mut code = one_or_more(none_of(&['`']));
    code.insert(0, text("`"));
    code.push(text("`"));
    vec![Term::Either(vec![
        vec![quoted()],
        code,
        vec![text("``"), Term::Lazy(vec![ANY]), text("``")],
        vec![none_of(&['"', '\'', '`']), Term::Lazy(vec![ANY])],
        // A quote that is never closed is text.
        vec![text("\""), Term::Lazy(vec![none_of(&['"'])])],
        vec![text("'"), Term::Lazy(vec![none_of(&['\''])])],
        vec![text("`"), Term::Lazy(vec![none_of(&['`'])])],
    ])]
}

pub(super) fn to_regex(terms: &[Term]) -> String {
    terms.iter().map(Term::to_regex).collect()
}

impl Term {
    fn to_regex(&self) -> String {
        match self {
            Self::Text(text) => regex_lite::escape(text),
            Self::One(Class::Digit) => "[0-9]".to_owned(),
            Self::One(Class::Not([])) => "(?s:.)".to_owned(),
            Self::One(Class::Not(excluded)) => {
                format!("[^{}]", regex_lite::escape(&String::from_iter(*excluded)))
            }
            Self::Either(all) => {
                let all: Vec<_> = all.iter().map(|one| to_regex(one)).collect();
                format!("(?:{})", all.join("|"))
            }
            Self::Greedy(inner) => format!("(?:{})*", to_regex(inner)),
            Self::Lazy(inner) => format!("(?:{})*?", to_regex(inner)),
            Self::Capture(inner) => format!("({})", to_regex(inner)),
            Self::Regex(source) => format!("(?:{source})"),
        }
    }
}
