//! Cucumber's tag expressions: `@smoke and not (@slow or @gpu)`.

use std::fmt;
use std::str::FromStr;

/// A parsed tag expression. The empty one matches everything.
///
/// It is kept in postfix order, so no depth of nesting can overflow the stack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TagExpression(Vec<Token>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Token {
    Tag(String),
    Not,
    And,
    Or,
    Open,
    Close,
}

impl Token {
    fn precedence(&self) -> u8 {
        match self {
            Self::Not => 3,
            Self::And => 2,
            Self::Or => 1,
            Self::Tag(_) | Self::Open | Self::Close => 0,
        }
    }
}

/// A malformed tag expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    expression: String,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    ExpectedOperand,
    ExpectedOperator,
    Unmatched(char),
    IllegalEscape(char),
    TrailingBackslash,
}

impl fmt::Display for Error {
    // Every implementation of tag expressions reports these exact sentences.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Tag expression \"{}\" could not be parsed because of syntax error: ",
            self.expression
        )?;
        match self.cause {
            Cause::ExpectedOperand => f.write_str("Expected operand."),
            Cause::ExpectedOperator => f.write_str("Expected operator."),
            Cause::Unmatched(parenthesis) => write!(f, "Unmatched {parenthesis}."),
            Cause::IllegalEscape(before) => write!(f, "Illegal escape before \"{before}\"."),
            // The others have no sentence for this.
            Cause::TrailingBackslash => f.write_str("Nothing follows the last backslash."),
        }
    }
}

impl std::error::Error for Error {}

fn needs_escape(c: char) -> bool {
    matches!(c, '(' | ')' | '\\') || c.is_whitespace()
}

fn lex(text: &str) -> Result<Vec<Token>, Cause> {
    let mut tokens = Vec::new();
    let mut word = String::new();
    let mut chars = text.chars();
    loop {
        match chars.next() {
            Some('\\') => match chars.next() {
                Some(c) if needs_escape(c) => word.push(c),
                other => return Err(other.map_or(Cause::TrailingBackslash, Cause::IllegalEscape)),
            },
            Some(c) if !needs_escape(c) => word.push(c),
            separator => {
                match std::mem::take(&mut word).as_str() {
                    "" => {}
                    "not" => tokens.push(Token::Not),
                    "and" => tokens.push(Token::And),
                    "or" => tokens.push(Token::Or),
                    tag => tokens.push(Token::Tag(tag.to_owned())),
                }
                match separator {
                    Some('(') => tokens.push(Token::Open),
                    Some(')') => tokens.push(Token::Close),
                    Some(_) => {}
                    None => return Ok(tokens),
                }
            }
        }
    }
}

fn to_postfix(tokens: Vec<Token>) -> Result<Vec<Token>, Cause> {
    let mut postfix = Vec::new();
    // The operators and open parentheses whose right side is not yet complete.
    let mut waiting = Vec::<Token>::new();
    let mut after_operand = tokens.is_empty();
    for token in tokens {
        let follows_operand = matches!(token, Token::And | Token::Or | Token::Close);
        if follows_operand && !after_operand {
            return Err(Cause::ExpectedOperand);
        }
        if !follows_operand && after_operand {
            return Err(Cause::ExpectedOperator);
        }
        after_operand = matches!(token, Token::Tag(_) | Token::Close);
        match token {
            Token::Tag(_) => postfix.push(token),
            Token::Not | Token::Open => waiting.push(token),
            Token::And | Token::Or | Token::Close => {
                let binds_first =
                    |top: &mut Token| *top != Token::Open && top.precedence() >= token.precedence();
                while let Some(operator) = waiting.pop_if(binds_first) {
                    postfix.push(operator);
                }
                if token == Token::Close {
                    waiting.pop().ok_or(Cause::Unmatched(')'))?;
                } else {
                    waiting.push(token);
                }
            }
        }
    }
    if waiting.contains(&Token::Open) {
        return Err(Cause::Unmatched('('));
    }
    postfix.extend(waiting.into_iter().rev());
    if after_operand {
        Ok(postfix)
    } else {
        Err(Cause::ExpectedOperand)
    }
}

impl FromStr for TagExpression {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        lex(text)
            .and_then(to_postfix)
            .map(Self)
            .map_err(|cause| Error {
                expression: text.to_owned(),
                cause,
            })
    }
}

impl TagExpression {
    /// Whether a scenario with these tags is selected. The leading `@` is optional on both sides.
    pub fn matches(&self, tags: &[String]) -> bool {
        let has = |wanted: &str| {
            tags.iter()
                .any(|tag| tag.trim_start_matches('@') == wanted.trim_start_matches('@'))
        };
        self.fold(
            has,
            |value| !value,
            |left, operator, right| match operator {
                Token::And => left && right,
                _ => left || right,
            },
        )
        .unwrap_or(true)
    }

    /// Evaluates the expression from its tags up. `None` if it is empty.
    fn fold<T>(
        &self,
        tag: impl Fn(&str) -> T,
        not: impl Fn(T) -> T,
        join: impl Fn(T, &Token, T) -> T,
    ) -> Option<T> {
        let mut values = Vec::new();
        for token in &self.0 {
            let value = match token {
                Token::Tag(name) => tag(name),
                Token::Not => not(values.pop()?),
                operator => {
                    let right = values.pop()?;
                    join(values.pop()?, operator, right)
                }
            };
            values.push(value);
        }
        values.pop()
    }
}

impl fmt::Display for TagExpression {
    /// Shows the expression with all of its parentheses.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escape = |tag: &str| {
            let mut escaped = String::new();
            for c in tag.chars() {
                if needs_escape(c) {
                    escaped.push('\\');
                }
                escaped.push(c);
            }
            escaped
        };
        let not = |text: String| {
            if text.starts_with('(') {
                format!("not {text}")
            } else {
                format!("not ( {text} )")
            }
        };
        let join = |left, operator: &Token, right| {
            format!(
                "( {left} {} {right} )",
                if *operator == Token::And { "and" } else { "or" }
            )
        };
        f.write_str(&self.fold(escape, not, join).unwrap_or_default())
    }
}
