//! Reads the table's wordings, and fits a step to one.

use std::sync::OnceLock;

use super::forms::{FORMS, Form};
use super::lexicon::{Mark, Token};
use super::{Expected, Stream, scan};

/// A wording, with its bracketed words either taken or left out.
pub(super) struct Wording {
    pub(super) form: &'static Form,
    pub(super) text: &'static str,
    pub(super) parts: Vec<Part>,
    pub(super) marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Word(Token),
    /// A name, with this word before or after it.
    Named(Token),
    /// A file's name, with or without `file`.
    Subject,
    Value,
    /// Any number of `or` and a value.
    More,
    Number,
    Block,
    Text,
    Expected,
}

/// What a step puts in a wording's slots.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Slots<'a> {
    pub(super) values: Vec<&'a str>,
    pub(super) stream: Option<Stream>,
    pub(super) is_dir: bool,
    pub(super) expected: Option<Expected>,
}

pub(super) fn all() -> &'static [Wording] {
    static ALL: OnceLock<Vec<Wording>> = OnceLock::new();
    ALL.get_or_init(|| {
        let mut all = Vec::new();
        for form in FORMS {
            for &text in form.wordings {
                let mut variants = vec![Wording {
                    form,
                    text,
                    parts: Vec::new(),
                    marks: Vec::new(),
                }];
                for (index, piece) in text.split(['[', ']']).enumerate() {
                    let kept = variants.len();
                    for at in (0..kept).filter(|_| index % 2 == 1) {
                        let (parts, marks) =
                            (variants[at].parts.clone(), variants[at].marks.clone());
                        variants.push(Wording {
                            form,
                            text,
                            parts,
                            marks,
                        });
                    }
                    let mut words = Vec::new();
                    scan::words(piece, &mut words);
                    variants[..kept]
                        .iter_mut()
                        .for_each(|variant| variant.extend(&words));
                }
                all.append(&mut variants);
            }
        }
        all
    })
}

impl Wording {
    fn extend(&mut self, words: &[(Token, String)]) {
        for (token, word) in words {
            let part = match (&**word, token) {
                ("f" | "d", _) => {
                    match self
                        .parts
                        .pop_if(|last| matches!(last, Part::Word(Token::File | Token::Dir)))
                    {
                        Some(Part::Word(noun)) => Part::Named(noun),
                        _ => Part::Subject,
                    }
                }
                ("c" | "r" | "v", _) => Part::Value,
                ("…", _) => Part::More,
                ("n", _) => Part::Number,
                ("b", _) => Part::Block,
                ("t", _) => Part::Text,
                ("x", _) => Part::Expected,
                (_, Token::Mark(mark)) => {
                    self.marks.push(*mark);
                    continue;
                }
                _ if token.is_filler() => continue,
                _ => Part::Word(token.clone()),
            };
            self.parts.push(part);
        }
    }
}

/// Adds each way in which `parts` use up all of `tokens`.
pub(super) fn fit<'a>(
    parts: &[Part],
    tokens: &'a [Token],
    slots: &Slots<'a>,
    found: &mut Vec<Slots<'a>>,
) {
    let Some((part, rest)) = parts.split_first() else {
        return found.extend(tokens.is_empty().then(|| slots.clone()));
    };
    let mut take = |count: usize, fill: &dyn Fn(&mut Slots<'a>)| {
        let mut slots = slots.clone();
        fill(&mut slots);
        fit(rest, &tokens[count..], &slots, found);
    };
    let named = |noun: &Token| match tokens {
        [word, Token::Value(name), ..] | [Token::Value(name), word, ..] if word == noun => {
            Some(&**name)
        }
        _ => None,
    };
    let value = if let [Token::Value(value), ..] = tokens {
        Some(&**value)
    } else {
        None
    };

    match (part, tokens) {
        (Part::Word(Token::Stream(_)), [Token::Stream(stream), ..]) => {
            take(1, &|it| it.stream = Some(*stream))
        }
        (Part::Word(word), [token, ..]) if word == token => take(1, &|_| {}),
        (Part::Number, [Token::Number(text) | Token::Value(text), ..]) => {
            take(1, &|it| it.values.push(text))
        }
        (Part::More, _) => {
            let more = tokens.chunks(2).map_while(|pair| match pair {
                [Token::Or, Token::Value(value)] => Some(&**value),
                _ => None,
            });
            take(2 * more.clone().count(), &|it| {
                it.values.extend(more.clone())
            });
        }
        _ => {}
    }
    if let (Part::Subject | Part::Value, Some(value)) = (part, value) {
        take(1, &|it| it.values.push(value));
    }
    if let (Part::Text | Part::Expected, Some(value)) = (part, value) {
        take(1, &|it| {
            it.expected = Some(Expected::Value(value.to_owned()))
        });
    }
    if matches!(part, Part::Block | Part::Text | Part::Expected) {
        take(0, &|it| it.expected = Some(Expected::Block));
    }
    let noun = if let Part::Named(noun) = part {
        noun
    } else {
        &Token::File
    };
    match (part, named(noun)) {
        (Part::Named(_) | Part::Subject, Some(name)) => take(2, &|it| {
            it.values.push(name);
            it.is_dir = *noun == Token::Dir;
        }),
        (Part::Expected, Some(name)) => {
            take(2, &|it| it.expected = Some(Expected::File(name.to_owned())))
        }
        _ => {}
    }
}
