//! Cuts a step into the words and values that count.

use std::borrow::Cow;

use super::lexicon::{self, Mark, Token};
use super::{ErrorKind, Stream};

/// A step without its filler.
#[derive(Default)]
pub(super) struct Scanned {
    pub(super) tokens: Vec<Token>,
    /// Each with its word.
    pub(super) marks: Vec<(Mark, String)>,
    /// It has filler beyond the common words.
    pub(super) loose: bool,
    pub(super) says_there: bool,
}

/// A token and the word that it comes from, in lower case.
type Word = (Token, String);

const APOSTROPHES: [char; 6] = ['\'', '’', '‘', 'ʼ', '´', '′'];

/// Where the values of a step are, backticks included, and what they hold.
pub(super) fn values(text: &str) -> Result<Vec<(std::ops::Range<usize>, &str)>, ErrorKind> {
    let run = |at: usize| text[at..].bytes().take_while(|&byte| byte == b'`').count();
    let (mut values, mut at) = (Vec::new(), 0);
    while let Some(found) = text[at..].find('`') {
        let (start, ticks) = (at + found, run(at + found));
        at = start + ticks;
        let end = loop {
            let end = at + text[at..].find('`').ok_or(ErrorKind::Unclosed)?;
            at = end + run(end);
            if at - end == ticks {
                break end;
            }
        };
        let value = &text[start + ticks..end];
        // As in Markdown, spaces keep a value's own backticks apart from those around it.
        let padded = value
            .strip_prefix(' ')
            .and_then(|value| value.strip_suffix(' '))
            .filter(|_| ticks > 1);
        values.push((start..at, padded.unwrap_or(value)));
    }
    Ok(values)
}

/// Adds the tokens of a text that has no backticks.
pub(super) fn words(text: &str, words: &mut Vec<Word>) {
    let text = text.to_lowercase();
    let mut spelt = Vec::new();
    for chunk in text.split_whitespace() {
        // `error.log` is one word, and no error.
        let inner = chunk.trim_matches(|c: char| !c.is_alphanumeric());
        let is_name = inner.contains('.')
            && inner
                .chars()
                .all(|c| c.is_alphanumeric() || "._-/".contains(c));
        let is_letter = |c: char| c.is_alphanumeric() || APOSTROPHES.contains(&c);
        let mut rest = chunk;
        while let Some(first) = rest.chars().next() {
            let is_signed = first == '-'
                && rest == chunk
                && rest[1..].starts_with(|c: char| c.is_ascii_digit());
            let length = match first {
                _ if is_signed => 1 + rest[1..].find(|c| !is_letter(c)).unwrap_or(rest.len() - 1),
                _ if is_name && rest.starts_with(inner) => inner.len(),
                _ if is_letter(first) => rest.find(|c| !is_letter(c)).unwrap_or(rest.len()),
                _ => first.len_utf8(),
            };
            let word;
            (word, rest) = rest.split_at(length);
            if !matches!(word, "*" | "_" | "-") {
                spelt.push(word);
            }
        }
    }
    let mut rest = &*spelt;
    while let [word, later @ ..] = rest {
        match later.first().and_then(|next| lexicon::pair(word, next)) {
            Some(tokens) => {
                words.extend(
                    tokens
                        .iter()
                        .map(|token| (token.clone(), rest[..2].join(" "))),
                );
                rest = &later[1..];
            }
            None => {
                words.extend(
                    single(word)
                        .iter()
                        .map(|token| (token.clone(), (*word).to_owned())),
                );
                rest = later;
            }
        }
    }
}

fn single(word: &str) -> Cow<'static, [Token]> {
    let bare = if word.contains(APOSTROPHES) {
        Cow::Owned(word.replace(APOSTROPHES, ""))
    } else {
        word.into()
    };
    Cow::Borrowed(match &*bare {
        "zero" => return vec![Token::Number("0".to_owned())].into(),
        "nonzero" => return vec![Token::Mark(Mark::Not), Token::Number("0".to_owned())].into(),
        _ if bare.trim_start_matches('-').parse::<u128>().is_ok() => {
            return vec![Token::Number(bare.into())].into();
        }

        "\"" | "“" | "”" | "≠" | "<" | ">" | "¬" => &[Token::Foreign],
        _ if word.starts_with(APOSTROPHES) && word.ends_with(APOSTROPHES) && !bare.is_empty() => {
            &[Token::Foreign]
        }
        _ if !bare.starts_with(char::is_alphanumeric) => &[Token::Break],
        _ => lexicon::word(
            &bare,
            bare.ends_with("nt") && word[..word.len() - 1].ends_with(APOSTROPHES),
        ),
    })
}

pub(super) fn step(text: &str, has_block: bool) -> Result<Scanned, ErrorKind> {
    let (mut all, mut at) = (Vec::new(), 0);
    for (span, value) in values(text)? {
        words(&text[at..span.start], &mut all);
        all.push((Token::Value(value.to_owned()), String::new()));
        at = span.end;
    }
    words(&text[at..], &mut all);
    demote(&mut all, has_block);

    let says_there = all.iter().any(|word| word.1.starts_with("there"));
    let mut scanned = Scanned {
        says_there,
        ..Scanned::default()
    };
    for (index, (token, word)) in all.iter().enumerate() {
        match token {
            Token::Foreign => return Err(ErrorKind::Unused(word.clone())),
            Token::Mark(Mark::Not) if scanned.has(Mark::Not) => {
                return Err(ErrorKind::TwoNegations);
            }
            Token::Mark(Mark::Not) if !negates_the_sentence(&all, index) => {
                return Err(ErrorKind::StrayNegation(word.clone()));
            }
            Token::Mark(mark) if scanned.has(*mark) => {}
            Token::Mark(mark) => scanned.marks.push((*mark, word.clone())),
            Token::Other => scanned.loose = true,
            Token::Common | Token::Break => {}
            token => scanned.push(token),
        }
    }
    Ok(scanned)
}

impl Scanned {
    pub(super) fn has(&self, mark: Mark) -> bool {
        self.marks.iter().any(|found| found.0 == mark)
    }

    /// Joins what says one thing: `is equal`, `is matching`, `output on stderr`.
    fn push(&mut self, token: &Token) {
        match (self.tokens.last(), token) {
            (Some(Token::Is), Token::Is | Token::Contain | Token::Match | Token::Exist)
            | (Some(Token::Stream(Stream::Both)), Token::Stream(_))
            | (Some(Token::ExitCode), Token::ExitCode) => drop(self.tokens.pop()),
            (Some(Token::Stream(_)), Token::Stream(Stream::Both)) => return,
            _ => {}
        }
        self.tokens.push(token.clone());
    }
}

/// Some of our words are filler to bbt. They count only where one of our forms has them.
fn demote(all: &mut [Word], has_block: bool) {
    let counts = |word: &Word| !word.0.is_filler() && !matches!(word.0, Token::Mark(_));
    let (first, last) = (all.iter().position(counts), all.iter().rposition(counts));
    let has_number = all.iter().any(|(token, _)| match token {
        Token::Value(text) => text.parse::<i64>().is_ok(),
        token => matches!(token, Token::Number(_)),
    });
    let has_file = all
        .iter()
        .any(|word| matches!(word.0, Token::File | Token::Dir));
    let verb_is_second = all
        .iter()
        .filter(|word| counts(word))
        .nth(1)
        .is_some_and(|word| word.0.is_verb());
    for (index, (token, word)) in all.iter_mut().enumerate() {
        let (is_first, is_last) = (Some(index) == first, Some(index) == last);
        let is_filler = match token {
            Token::Input => {
                word == "input"
                    && !((is_first && verb_is_second) || (is_last && has_block && !has_file))
            }
            Token::Exist => !is_last && word != "absent",
            Token::ExitCode => !has_number && !word.contains(' '),
            _ => false,
        };
        if is_filler {
            *token = Token::Other;
        }
    }
}

/// Whether the negation at `index` belongs to the verb or its object, unlike that of `the output with no colour is`.
fn negates_the_sentence(all: &[Word], index: usize) -> bool {
    let (before, after) = (&all[..index], &all[index + 1..]);
    let gap = &after[..after.iter().take_while(|word| word.0.is_filler()).count()];
    let next = after.get(gap.len()).map(|word| &word.0);
    let previous = before
        .iter()
        .rev()
        .map(|word| &word.0)
        .find(|token| !token.is_filler());
    let lead = &before[before.len()
        - before
            .iter()
            .rev()
            .take_while(|word| word.0.is_filler())
            .count()..];
    let is_close = gap
        .iter()
        .all(|word| word.0 == Token::Common || (next.is_none() && word.0 == Token::Break));
    // After an adjective or two, as in `no stale file`, but not in a clause of its own.
    let opens_clause = |word: &Word| {
        word.0 == Token::Break || matches!(&*word.1, "a" | "an" | "the" | "i" | "there")
    };
    let is_near = is_close || (all[index].1 == "no" && !gap.iter().any(opens_clause));
    if all[index].1 == "without" || lead.iter().any(|word| word.1 == "with") {
        return is_near && matches!(next, Some(Token::Error | Token::Number(_)));
    }
    let follows_verb =
        previous.is_some_and(Token::is_verb) && lead.iter().all(|word| word.0 != Token::Break);
    match next {
        None => is_close && follows_verb,
        Some(next) if next.is_verb() => {
            is_close
                || gap
                    .iter()
                    .all(|word| word.0 == Token::Common || word.1.ends_with("ly"))
        }
        Some(Token::Number(_)) => is_close,
        Some(_) => is_near && (follows_verb || previous.is_none()),
    }
}
