//! Reads the wordings of the table, and fits a step to one.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::forms::{FORMS, Form};
use super::scan::Token::{self, Value, Word};
use super::vocabulary::NEVER_PASSED_OVER;
use super::{Expected, Step, Stream, scan};

/// Every wording, in the order of the table.
pub(super) static WORDINGS: LazyLock<Vec<Wording>> = LazyLock::new(|| {
    let of_form = |form: &'static Form| {
        form.wordings
            .iter()
            .map(move |text| Wording::new(form, text))
    };
    FORMS.iter().flat_map(of_form).collect()
});

/// The words that slots take, as in ``the command `ls` ``, and that no wording need spell out.
pub(super) const SLOT_WORDS: &[&str] = &[
    "file",
    "directory",
    "text",
    "regexp",
    "stdout",
    "stderr",
    "unordered",
];

pub(super) struct Wording {
    pub(super) form: &'static Form,
    pub(super) text: &'static str,
    pub(super) groups: Vec<Group>,
    /// That word may stand anywhere, so it is in no group.
    takes_unordered: bool,
}

/// What stands within a pair of brackets, or between two pairs.
pub(super) struct Group {
    pub(super) parts: Vec<Part>,
    pub(super) is_optional: bool,
}

/// A word, or a slot. [`LEGEND`](super::LEGEND) explains the letters.
#[derive(PartialEq)]
pub(super) enum Part {
    Word(String),
    /// `file F` or `directory D`
    Named(String),
    /// `F`
    Subject,
    /// `C`
    Command,
    /// `…`
    MoreCommands,
    /// `V` or `P` or `S`
    Variable,
    /// `N`
    Number,
    /// `R`
    Pattern,
    /// `B`
    Block,
    /// `T`
    Text,
    /// `X`
    TextOrFile,
}

/// What a step says in the slots and brackets of a wording.
pub(super) struct Said<'a> {
    /// Each `F`, `D`, `C`, `V` and `N`, in order.
    pub(super) values: Vec<&'a str>,
    /// The `X`, `T`, `B` or `R`.
    pub(super) expected: Expected,
    pub(super) bbt: bool,
    tokens: &'a [Token<'a>],
}

impl Wording {
    fn new(form: &'static Form, text: &'static str) -> Self {
        let in_order = text.strip_suffix(" [unordered]");
        let pieces = in_order.unwrap_or(text).split(['[', ']']).enumerate();
        let groups = pieces.map(|(index, piece)| Group {
            parts: parts(piece),
            is_optional: index % 2 == 1,
        });
        Self {
            form,
            text,
            groups: groups.filter(|group| !group.parts.is_empty()).collect(),
            takes_unordered: in_order.is_some(),
        }
    }

    fn parts(&self) -> impl Iterator<Item = &Part> {
        self.groups.iter().flat_map(|group| &group.parts)
    }

    pub(super) fn has_word(&self, word: &str) -> bool {
        self.parts().any(|part| match part {
            Part::Word(own) | Part::Named(own) => own == word,
            Part::Number => is_number(word),
            _ => false,
        })
    }

    /// What the step says, if this wording uses up all of its tokens. With `pass_over`, words need not be used.
    pub(super) fn fit<'a>(
        &self,
        tokens: &'a [Token<'a>],
        step: Step<'_>,
        pass_over: bool,
    ) -> Option<Said<'a>> {
        let mut said = Said {
            values: Vec::new(),
            expected: Expected::Nothing,
            bbt: step.bbt,
            tokens,
        };
        // Most steps are tried against most wordings, so their tokens are copied only if some may have to go.
        let mut in_order = Cow::Borrowed(tokens);
        if pass_over || (self.takes_unordered && said.has("unordered")) {
            in_order.to_mut().retain(|token| match token {
                Word("unordered") => !self.takes_unordered,
                Word(word) if pass_over => NEVER_PASSED_OVER.contains(word) || self.has_word(word),
                _ => true,
            });
        }
        let mut rest = &*in_order;
        for group in &self.groups {
            // Brackets hold only words, so a group that is left out has filled no slot.
            let mut parts = group.parts.iter();
            match parts.try_fold(rest, |rest, part| said.take(part, rest, step.has_block)) {
                Some(after) => rest = after,
                None if group.is_optional => {}
                None => return None,
            }
        }
        rest.is_empty().then_some(said)
    }
}

/// A wording is scanned as a step is, so it may have harmless words and any spelling.
fn parts(piece: &str) -> Vec<Part> {
    let lower = piece.to_ascii_lowercase();
    let mut parts = Vec::new();
    for token in scan::tokens(piece, &lower).expect("a wording has no backticks") {
        let (Word(word) | Value(word)) = token;
        let is_noun = |last: &mut Part| matches!(last, Part::Word(noun) if noun == "file" || noun == "directory");
        let part = match word {
            "f" | "d" => match parts.pop_if(is_noun) {
                Some(Part::Word(noun)) => Part::Named(noun),
                _ => Part::Subject,
            },
            "c" => Part::Command,
            "…" => Part::MoreCommands,
            "v" | "s" | "p" => Part::Variable,
            "n" => Part::Number,
            "r" => Part::Pattern,
            "b" => Part::Block,
            "t" => Part::Text,
            "x" => Part::TextOrFile,
            _ => Part::Word(word.to_owned()),
        };
        parts.push(part);
    }
    parts
}

fn is_number(word: &str) -> bool {
    word.parse::<i64>().is_ok()
}

impl<'a> Said<'a> {
    /// Whether the step has this word, in its usual spelling.
    pub(super) fn has(&self, word: &str) -> bool {
        self.tokens.contains(&Word(word))
    }

    /// Which output the step is about.
    pub(super) fn stream(&self) -> Stream {
        if self.has("stdout") {
            Stream::Stdout
        } else if self.has("stderr") {
            Stream::Stderr
        } else {
            Stream::Both
        }
    }

    /// Takes a part from the front of `tokens`, and returns what follows it.
    fn take<'t>(
        &mut self,
        part: &Part,
        tokens: &'t [Token<'a>],
        has_block: bool,
    ) -> Option<&'t [Token<'a>]> {
        let (value, rest) = match (part, tokens) {
            (Part::Word(own), [Word(word), rest @ ..]) => {
                let is_stream = own == "output" && matches!(*word, "stdout" | "stderr");
                return (own == word || is_stream).then_some(rest);
            }
            (Part::Named(noun), _) => named(noun, tokens)?,
            (Part::Subject, _) => named("file", tokens).or(bare(tokens))?,
            (Part::Command, _) => named("command", tokens).or(bare(tokens))?,
            (Part::Number, [Word(word), rest @ ..]) if is_number(word) => (*word, rest),
            (Part::Number | Part::Variable, _) => bare(tokens)?,
            (Part::MoreCommands, mut rest) => {
                while let [Word("or"), next @ ..] = rest {
                    rest = self.take(&Part::Command, next, has_block)?;
                }
                return Some(rest);
            }
            _ => {
                let (expected, rest) = expected(part, tokens, has_block)?;
                self.expected = expected;
                return Some(rest);
            }
        };
        self.values.push(value);
        Some(rest)
    }
}

/// The text that a slot stands for, and the tokens after it.
fn expected<'a, 't>(
    part: &Part,
    tokens: &'t [Token<'a>],
    has_block: bool,
) -> Option<(Expected, &'t [Token<'a>])> {
    let value = |noun| {
        let (value, rest) = named(noun, tokens).or(bare(tokens))?;
        Some((Expected::Value(value.to_owned()), rest))
    };
    let file = || {
        let (name, rest) = named("file", tokens)?;
        Some((Expected::File(name.to_owned()), rest))
    };
    let block = || {
        let rest = tokens.strip_prefix(&[Word("text")]).unwrap_or(tokens);
        has_block.then_some((Expected::Block, rest))
    };
    match part {
        Part::Pattern => value("regexp"),
        Part::Block => block(),
        Part::Text => value("text").or_else(block),
        Part::TextOrFile => file().or_else(|| value("text")).or_else(block),
        _ => None,
    }
}

/// A value with `noun` before or after it, and the tokens after both.
fn named<'a, 't>(noun: &str, tokens: &'t [Token<'a>]) -> Option<(&'a str, &'t [Token<'a>])> {
    match tokens {
        [Word(word), Value(value), rest @ ..] | [Value(value), Word(word), rest @ ..]
            if *word == noun =>
        {
            Some((value, rest))
        }
        _ => None,
    }
}

fn bare<'a, 't>(tokens: &'t [Token<'a>]) -> Option<(&'a str, &'t [Token<'a>])> {
    match tokens {
        [Value(value), rest @ ..] => Some((value, rest)),
        _ => None,
    }
}
