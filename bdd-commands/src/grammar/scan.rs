//! Cuts a step into words and values.

use std::ops::Range;

use super::ErrorKind;
use super::vocabulary::{HARMLESS, PHRASES, usual};

/// A step with more words and values is no sentence. The longest is `I run C or C …`, at two for each command.
const MAX_TOKENS: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// In its usual spelling.
    Word(&'a str),
    /// What stood between backticks.
    Value(&'a str),
}

/// Where the values of a step are, backticks included, and what they hold.
pub(super) fn values(text: &str) -> Result<Vec<(Range<usize>, &str)>, ErrorKind> {
    let ticks_at = |at: usize| text[at..].bytes().take_while(|&byte| byte == b'`').count();
    let mut values = Vec::new();
    let mut at = 0;
    while let Some(found) = text[at..].find('`') {
        let start = at + found;
        let ticks = ticks_at(start);
        at = start + ticks;
        let end = loop {
            let end = at + text[at..].find('`').ok_or(ErrorKind::Unclosed)?;
            at = end + ticks_at(end);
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

/// All of a step but its harmless words. `lower` is `text` in ASCII lower case, so the two have the same offsets.
pub(super) fn tokens<'a>(text: &'a str, lower: &'a str) -> Result<Vec<Token<'a>>, ErrorKind> {
    let mut tokens = Vec::new();
    let mut at = 0;
    for (span, value) in values(text)? {
        tokens.extend(words(&lower[at..span.start]));
        tokens.push(Token::Value(value));
        at = span.end;
    }
    tokens.extend(words(lower[at..].trim_end_matches('!')));
    if tokens.len() > MAX_TOKENS {
        return Err(ErrorKind::NoForm);
    }
    for (phrase, replacement) in PHRASES {
        replace(&mut tokens, phrase, replacement);
    }
    Ok(tokens)
}

/// Emphasis and punctuation go. Any other sign, such as `!=` or a quote, stays as a word that no form has.
fn words(prose: &str) -> impl Iterator<Item = Token<'_>> {
    prose
        .split_whitespace()
        .map(|word| word.trim_start_matches(['*', '_', '(', ',']))
        .map(|word| word.trim_end_matches(['*', '_', ')', ',', '.', ':']))
        .filter(|word| !word.is_empty() && !HARMLESS.contains(word))
        .map(|word| Token::Word(usual(word)))
}

fn replace<'a>(tokens: &mut Vec<Token<'a>>, phrase: &[&str], replacement: &[&'a str]) {
    let mut at = 0;
    while at + phrase.len() <= tokens.len() {
        let place = at..at + phrase.len();
        let mut pairs = tokens[place.clone()].iter().zip(phrase);
        if pairs.all(|(token, word)| *token == Token::Word(word)) {
            tokens.splice(place, replacement.iter().copied().map(Token::Word));
        }
        at += 1;
    }
}
