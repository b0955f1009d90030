//! The wordings to offer for a step that fits none.

use std::cmp::Reverse;

use bdd_runtime::Role;

use super::keyword;
use super::scan::Token;
use super::wording::{Part, WORDINGS, Wording};

/// How many are offered.
const OFFERED: usize = 3;
/// Nearness is judged by this many tokens, so that a huge step costs no more than a long one.
const MAX_TOKENS: usize = 40;

/// Each with its keyword. There are none for a step that has neither a value nor a word of any form.
pub(super) fn nearest(tokens: &[Token<'_>], role: Option<Role>) -> Vec<String> {
    let tokens = &tokens[..tokens.len().min(MAX_TOKENS)];
    let mut scored: Vec<_> = WORDINGS
        .iter()
        .filter_map(|wording| Some((score(wording, tokens, role)?, wording)))
        .collect();
    scored.sort_by_key(|(score, _)| Reverse(*score));
    let mut nearest = Vec::new();
    for (_, wording) in scored {
        let roles = wording.form.roles;
        let role = role.filter(|role| roles.contains(role)).unwrap_or(roles[0]);
        let shown = format!("{} {}", keyword(role), wording.text);
        if !nearest.contains(&shown) {
            nearest.push(shown);
        }
        if nearest.len() == OFFERED {
            break;
        }
    }
    nearest
}

/// Shared words and the right keyword count for a wording. Words and values that one side lacks count against it.
fn score(wording: &Wording, tokens: &[Token<'_>], role: Option<Role>) -> Option<isize> {
    let has = |own: &str| {
        let is_like =
            |token: &Token<'_>| matches!(token, Token::Word(word) if resembles(word, own));
        tokens.iter().any(is_like)
    };
    let mut shared = 0;
    let mut lacking = 0;
    let mut slots = 0;
    for group in &wording.groups {
        for part in &group.parts {
            match part {
                Part::Word(own) | Part::Named(own) if has(own) => shared += 1,
                Part::Word(_) | Part::Named(_) if !group.is_optional => lacking += 1,
                _ => {}
            }
            if !matches!(part, Part::Word(_) | Part::MoreCommands | Part::Block) {
                slots += 1;
            }
        }
    }
    let is_value = |token: &&Token<'_>| match token {
        Token::Value(_) => true,
        Token::Word(word) => word.starts_with(|c: char| c.is_ascii_digit()),
    };
    let values = tokens.iter().filter(is_value).count() as isize;
    let has_role = role.is_some_and(|role| wording.form.roles.contains(&role));
    let score = 4 * shared + 4 * isize::from(has_role) - lacking - (slots - values).abs();
    let has_backticks = tokens.iter().any(|token| matches!(token, Token::Value(_)));
    (shared > 0 || has_backticks).then_some(score)
}

/// A misspelt word mostly keeps its first letters, or has them all in another order.
fn resembles(word: &str, own: &str) -> bool {
    let starts_alike = own.len() > 3 && word.get(..3) == own.get(..3);
    let has_all_letters = word.len() == own.len() && own.chars().all(|c| word.contains(c));
    starts_alike || has_all_letters
}
