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
    /// An ASCII letter.
    Letter,
    /// Any character but these.
    Not(&'static [char]),
}

impl Class {
    pub(super) fn contains(self, c: char) -> bool {
        match self {
            Self::Digit => c.is_ascii_digit(),
            Self::Letter => c.is_ascii_alphabetic(),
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

/// The same, for a text whose own quotes have no escapes, or that ends in a backslash.
///
/// It matches `field "Name" is bad`, but not `a" and "b`, which is the inside of two strings.
pub(super) fn inside_with_quotes(quote: char) -> Vec<Term> {
    let (plain, first_of_quotation) = match quote {
        '"' => (none_of(&['"']), none_of(&['"', ' ', ','])),
        _ => (none_of(&['\'']), none_of(&['\'', ' ', ','])),
    };
    let quote = Term::Text(quote.into());
    let plain_text = Term::Lazy(vec![plain.clone()]);

    let quoted_text = Term::Either(vec![vec![], vec![first_of_quotation, plain_text.clone()]]);
    let quotation = vec![quote.clone(), quoted_text, quote.clone()];
    let before_quotation = any_of(&[" ", "(", "[", "{", "<", ":", "=", ","]);
    let letter = Term::One(Class::Letter);
    let piece = Term::Either(vec![
        vec![plain],
        [vec![before_quotation], quotation.clone()].concat(),
        vec![text("\\"), quote.clone()],
        vec![letter.clone(), text("'"), letter],
    ]);
    let with_quotations = vec![
        Term::Either(vec![vec![], quotation]),
        Term::Lazy(vec![piece]),
    ];
    // One quote cannot both end a string and start another.
    let with_one_quote = vec![plain_text.clone(), quote, plain_text];
    vec![Term::Either(vec![with_quotations, with_one_quote])]
}

/// A quoted string whose inside is [`inside_with_quotes`].
pub(super) fn quoted_with_quotes() -> Vec<Term> {
    let between = |quote: char| {
        let mark = vec![Term::Text(quote.into())];
        [mark.clone(), inside_with_quotes(quote), mark].concat()
    };
    vec![Term::Either(vec![between('"'), between('\'')])]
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
            Self::One(Class::Letter) => "[A-Za-z]".to_owned(),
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
