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
    pub kind: ErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    BadEscape,
    Unclosed(char),
    InName(char),
    InOptional(char),
    EmptyOptional,
    EmptyAlternative,
}

impl ErrorKind {
    fn at(self, column: usize) -> Error {
        Error { column, kind: self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mark, what) = match self.kind {
            ErrorKind::BadEscape => ('\\', "escapes nothing that is special"),
            ErrorKind::Unclosed(mark) => (mark, "is never closed"),
            ErrorKind::InName(mark) => (mark, "cannot be in a parameter's name"),
            ErrorKind::InOptional(mark) => (mark, "cannot be inside optional text"),
            ErrorKind::EmptyOptional => ('(', "opens optional text that is empty"),
            ErrorKind::EmptyAlternative => {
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
            "the `{mark}` at column {} {what}\nhelp: write `\\{mark}` for the character itself",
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

/// Each token with its column.
type Tokens = Peekable<std::vec::IntoIter<(usize, Token)>>;

fn tokens(source: &str) -> Result<Tokens, Error> {
    let is_mark = |c: char| is_special(c) || c.is_whitespace();
    let mut tokens = Vec::new();
    let mut characters = (1..).zip(source.chars());
    while let Some((column, c)) = characters.next() {
        let token = match c {
            '\\' => match characters.next() {
                Some((_, c)) if is_mark(c) => Token::Plain(c),
                _ => {
                    return Err(ErrorKind::BadEscape.at(column));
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
    let mut tokens = tokens(source)?;
    let mut nodes = Vec::new();
    let end = source.chars().count() + 1;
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

/// Adds a node, and joins it to the last if both are text.
fn push(nodes: &mut Vec<Node>, node: Node) {
    match (nodes.last_mut(), node) {
        (Some(Node::Text(text)), Node::Text(more)) => text.push_str(&more),
        (_, node) => nodes.push(node),
    }
}

/// Reads up to white space or a parameter, which is as far as an alternation reaches.
/// `end` is the column after the expression.
fn word(tokens: &mut Tokens, end: usize, nodes: &mut Vec<Node>) -> Result<(), Error> {
    let mut alternatives = Vec::new();
    let mut first_empty = None;
    loop {
        let start = tokens.peek().map_or(end, |&(column, _)| column);
        let alternative = alternative(tokens)?;
        if !alternative.iter().any(|node| matches!(node, Node::Text(_))) {
            first_empty.get_or_insert(start);
        }
        alternatives.push(alternative);
        if tokens
            .next_if(|(_, token)| matches!(token, Token::Mark('/')))
            .is_none()
        {
            break;
        }
    }
    if alternatives.len() == 1 {
        for node in alternatives.remove(0) {
            push(nodes, node);
        }
    } else if let Some(column) = first_empty {
        return Err(ErrorKind::EmptyAlternative.at(column));
    } else {
        nodes.push(Node::Alternation(alternatives));
    }
    Ok(())
}

/// Reads up to white space, a parameter or a `/`.
fn alternative(tokens: &mut Tokens) -> Result<Vec<Node>, Error> {
    let mut nodes = Vec::new();
    while let Some((column, token)) =
        tokens.next_if(|(_, token)| matches!(token, Token::Plain(_) | Token::Mark('(' | ')' | '}')))
    {
        let node = match token {
            Token::Mark('(') => Node::Optional(optional(tokens, column)?),
            Token::Mark(c) | Token::Plain(c) => Node::Text(c.into()),
        };
        push(&mut nodes, node);
    }
    Ok(nodes)
}

/// Reads what follows the `(` at column `opened`.
fn optional(tokens: &mut Tokens, opened: usize) -> Result<String, Error> {
    let mut text = String::new();
    let mut depth = 1_usize;
    // A misplaced mark is the error only if the parenthesis does close.
    let mut misplaced = None;
    while let Some((column, token)) = tokens.next() {
        match token {
            Token::Mark(')') => depth -= 1,
            Token::Mark(mark @ ('(' | '{' | '/')) => {
                if mark == '{' {
                    name(tokens, column)?;
                }
                depth += usize::from(mark == '(');
                misplaced = misplaced.or(Some(ErrorKind::InOptional(mark).at(column)));
            }
            Token::Mark(c) | Token::Plain(c) => text.push(c),
        }
        if depth == 0 {
            return match misplaced {
                Some(error) => Err(error),
                None if text.is_empty() => Err(ErrorKind::EmptyOptional.at(opened)),
                None => Ok(text),
            };
        }
    }
    Err(ErrorKind::Unclosed('(').at(opened))
}

/// Reads what follows the `{` at column `opened`.
fn name(tokens: &mut Tokens, opened: usize) -> Result<String, Error> {
    let mut name = String::new();
    for (column, token) in tokens {
        match token {
            Token::Mark('}') => return Ok(name),
            Token::Mark(mark @ ('(' | ')' | '{' | '/')) => {
                return Err(ErrorKind::InName(mark).at(column));
            }
            Token::Mark(c) | Token::Plain(c) => name.push(c),
        }
    }
    Err(ErrorKind::Unclosed('{').at(opened))
}
