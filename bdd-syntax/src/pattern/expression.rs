//! Cucumber Expressions: `I have {int} cuke(s) in my belly/stomach`.

use std::fmt;
use std::iter::Peekable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    Text(String),
    Optional(String),
    /// Each alternative holds only texts and optionals.
    Alternation(Vec<Vec<Node>>),
    Parameter(String),
}

/// It displays as what is wrong, then a `help:` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    /// Counted from 1, in characters.
    pub column: usize,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    BadEscape,
    Unclosed(char),
    InName(char),
    InOptional(char),
    EmptyOptional,
    EmptyAlternative,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mark, fault) = match self.fault {
            Fault::BadEscape => ('\\', "escapes nothing that is special"),
            Fault::Unclosed(mark) => (mark, "is never closed"),
            Fault::InName(mark) => (mark, "cannot be in a parameter's name"),
            Fault::InOptional(mark) => (mark, "cannot be inside optional text"),
            Fault::EmptyOptional => ('(', "opens optional text that is empty"),
            Fault::EmptyAlternative => {
                writeln!(
                    f,
                    "the alternative at column {} has no text that is required",
                    self.column
                )?;
                return f.write_str("help: write `\\/` for the character `/` itself");
            }
        };
        write!(
            f,
            "the `{mark}` at column {} {fault}\nhelp: write `\\{mark}` for the character itself",
            self.column
        )
    }
}

impl std::error::Error for Error {}

fn is_special(c: char) -> bool {
    matches!(c, '\\' | '(' | ')' | '{' | '}' | '/')
}

/// An expression that matches `text` alone.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_special(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

#[derive(Clone, Copy)]
enum Token {
    Plain(char),
    /// A special character or white space, not escaped.
    Mark(char),
}

type Tokens = Peekable<std::vec::IntoIter<(usize, Token)>>;

fn tokens(source: &str) -> Result<Tokens, Error> {
    let is_mark = |c: char| is_special(c) || c.is_whitespace();
    let (mut tokens, mut characters) =
        (Vec::with_capacity(source.len()), (1..).zip(source.chars()));
    while let Some((column, c)) = characters.next() {
        let token = match c {
            '\\' => match characters.next() {
                Some((_, c)) if is_mark(c) => Token::Plain(c),
                _ => {
                    return Err(Error {
                        column,
                        fault: Fault::BadEscape,
                    });
                }
            },
            c if is_mark(c) => Token::Mark(c),
            c => Token::Plain(c),
        };
        tokens.push((column, token));
    }
    Ok(tokens.into_iter().peekable())
}

pub fn parse(source: &str) -> Result<Vec<Node>, Error> {
    let (mut tokens, mut nodes, end) = (tokens(source)?, Vec::new(), source.chars().count() + 1);
    loop {
        word(&mut tokens, end, &mut nodes)?;
        match tokens.next() {
            None => return Ok(nodes),
            Some((column, Token::Mark('{'))) => {
                nodes.push(Node::Parameter(name(&mut tokens, column)?))
            }
            Some((_, Token::Mark(space) | Token::Plain(space))) => {
                push(&mut nodes, Node::Text(space.into()))
            }
        }
    }
}

fn push(nodes: &mut Vec<Node>, node: Node) {
    match (nodes.last_mut(), node) {
        (Some(Node::Text(text)), Node::Text(more)) => text.push_str(&more),
        (_, node) => nodes.push(node),
    }
}

/// Reads up to white space or a parameter, which is as far as an alternation reaches.
fn word(tokens: &mut Tokens, end: usize, nodes: &mut Vec<Node>) -> Result<(), Error> {
    let (mut alternatives, mut hollow) = (Vec::new(), None);
    loop {
        let (start, mut alternative) = (tokens.peek().map_or(end, |token| token.0), Vec::new());
        while let Some(&(column, token)) = tokens.peek() {
            if matches!(token, Token::Mark(mark) if !matches!(mark, '(' | ')' | '}')) {
                break;
            }
            tokens.next();
            let node = match token {
                Token::Mark('(') => Node::Optional(optional(tokens, column)?),
                Token::Mark(c) | Token::Plain(c) => Node::Text(c.into()),
            };
            push(&mut alternative, node);
        }
        if !alternative.iter().any(|node| matches!(node, Node::Text(_))) {
            hollow = hollow.or(Some(start));
        }
        alternatives.push(alternative);
        if tokens
            .next_if(|token| matches!(token.1, Token::Mark('/')))
            .is_none()
        {
            break;
        }
    }
    match (alternatives.len(), hollow) {
        (1, _) => alternatives
            .remove(0)
            .into_iter()
            .for_each(|node| push(nodes, node)),
        (_, Some(column)) => {
            return Err(Error {
                column,
                fault: Fault::EmptyAlternative,
            });
        }
        (_, None) => nodes.push(Node::Alternation(alternatives)),
    }
    Ok(())
}

fn optional(tokens: &mut Tokens, opened: usize) -> Result<String, Error> {
    // What is misplaced inside is only the mistake if the parenthesis does close.
    let (mut text, mut depth, mut misplaced) = (String::new(), 1_usize, None);
    while let Some((column, token)) = tokens.next() {
        match token {
            Token::Mark(')') => depth -= 1,
            Token::Mark(mark @ ('(' | '{' | '/')) => {
                if mark == '{' {
                    name(tokens, column)?;
                }
                depth += usize::from(mark == '(');
                misplaced = misplaced.or(Some(Error {
                    column,
                    fault: Fault::InOptional(mark),
                }));
            }
            Token::Mark(c) | Token::Plain(c) => text.push(c),
        }
        if depth == 0 {
            let empty = text.is_empty().then_some(Error {
                column: opened,
                fault: Fault::EmptyOptional,
            });
            return misplaced.or(empty).map_or(Ok(text), Err);
        }
    }
    Err(Error {
        column: opened,
        fault: Fault::Unclosed('('),
    })
}

fn name(tokens: &mut Tokens, opened: usize) -> Result<String, Error> {
    let mut name = String::new();
    for (column, token) in tokens {
        match token {
            Token::Mark('}') => return Ok(name),
            Token::Mark(mark @ ('(' | ')' | '{' | '/')) => {
                return Err(Error {
                    column,
                    fault: Fault::InName(mark),
                });
            }
            Token::Mark(c) | Token::Plain(c) => name.push(c),
        }
    }
    Err(Error {
        column: opened,
        fault: Fault::Unclosed('{'),
    })
}
