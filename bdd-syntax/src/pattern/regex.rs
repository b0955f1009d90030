//! The outline of a regular expression that is known to be valid: its groups, and the text around them.

use std::iter::Peekable;
use std::str::Chars;

use super::keys;

#[derive(Debug, Default)]
pub struct Outline {
    /// The capture groups, in the order that they open.
    pub groups: Vec<Group>,
    /// What stands outside all parentheses.
    pub parts: Vec<Part>,
    /// A flag or a `|` makes even its plain text uncertain.
    uncertain: bool,
}

#[derive(Debug)]
pub struct Group {
    /// The index of the capture group around it.
    pub parent: Option<usize>,
    pub name: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Part {
    /// `^` or `$`.
    Anchor,
    Text(String),
    /// A capture group, by its index.
    Group(usize),
    /// What may vary, and a text that it matches if there is an obvious one.
    Varies(Option<String>),
}

type Rest<'a> = Peekable<Chars<'a>>;

impl Outline {
    pub fn of(source: &str) -> Self {
        let (mut outline, mut rest) = (Self::default(), source.chars().peekable());
        // For each open parenthesis, the innermost capture group.
        let mut open: Vec<Option<usize>> = Vec::new();
        // Only the first of some alternatives gives a sample.
        let mut later_alternative = false;
        while let Some(c) = rest.next() {
            let (outside, group) = (open.is_empty(), open.last().copied().flatten());
            let part = match c {
                '(' => {
                    let index = outline.open(&mut rest, group);
                    open.push(index.or(group));
                    index.map_or(Part::Varies(Some(String::new())), Part::Group)
                }
                ')' => {
                    open.pop();
                    later_alternative &= !open.is_empty();
                    continue;
                }
                '|' => {
                    outline.uncertain |= outside;
                    later_alternative |= group.is_none();
                    continue;
                }
                '?' | '*' | '+' | '{' => {
                    while c == '{' && rest.next().is_some_and(|c| c != '}') {}
                    if outside {
                        outline.repeat_last();
                    }
                    continue;
                }
                '[' => class(&mut rest),
                '\\' => escape(&mut rest),
                '^' | '$' => Part::Anchor,
                '.' => Part::Varies(None),
                c => Part::Text(c.into()),
            };
            match (part, outline.parts.last_mut()) {
                _ if group.is_some() || later_alternative => {}
                (Part::Text(more), Some(Part::Text(text))) if outside => text.push_str(&more),
                (Part::Text(text), _) if !outside => outline.parts.push(Part::Varies(Some(text))),
                (part, _) => outline.parts.push(part),
            }
        }
        outline
    }

    /// Reads what follows a `(`. Returns the group's index, if it captures.
    fn open(&mut self, rest: &mut Rest<'_>, parent: Option<usize>) -> Option<usize> {
        let mut name = None;
        if rest.next_if_eq(&'?').is_some() {
            rest.next_if_eq(&'P');
            if rest.next_if_eq(&'<').is_none() {
                while rest.next_if(|c| !matches!(c, ':' | ')')).is_some() {
                    self.uncertain = true;
                }
                rest.next_if_eq(&':');
                return None;
            }
            name = Some(rest.take_while(|&c| c != '>').collect());
        }
        self.groups.push(Group { parent, name });
        Some(self.groups.len() - 1)
    }

    fn repeat_last(&mut self) {
        match self.parts.last_mut() {
            Some(Part::Text(text)) => {
                let last = text.pop().map(String::from);
                self.parts.push(Part::Varies(last));
            }
            Some(anchor @ Part::Anchor) => *anchor = Part::Varies(Some(String::new())),
            _ => {}
        }
    }

    /// The keys of every text that it matches.
    pub fn keys(&self) -> Vec<u8> {
        let mut keys = Vec::new();
        let is_open = |index: usize| self.parts.get(index) != Some(&Part::Anchor);
        for (index, part) in self.parts.iter().enumerate() {
            if let (Part::Text(text), false) = (part, self.uncertain) {
                keys::add(
                    text,
                    is_open(index.wrapping_sub(1)),
                    is_open(index + 1),
                    &mut keys,
                );
            }
        }
        keys
    }
}

fn escape(rest: &mut Rest<'_>) -> Part {
    match rest.next() {
        Some('A' | 'z') => Part::Anchor,
        Some('s') => Part::Varies(Some(" ".to_owned())),
        Some('b' | 'B' | '<' | '>') => Part::Varies(Some(String::new())),
        Some(c) if c.is_ascii_alphanumeric() => {
            let digits = [('x', 2), ('u', 4), ('U', 8)]
                .iter()
                .find(|code| code.0 == c)
                .map_or(0, |code| code.1);
            for _ in 0..digits {
                rest.next_if(char::is_ascii_hexdigit);
            }
            Part::Varies(None)
        }
        other => Part::Text(other.into_iter().collect()),
    }
}

fn class(rest: &mut Rest<'_>) -> Part {
    rest.next_if_eq(&'^');
    rest.next_if_eq(&']');
    while let Some(c) = rest.next() {
        match c {
            '\\' => drop(rest.next()),
            // As in `[[:alpha:]]`.
            '[' => while rest.next().is_some_and(|c| c != ']') {},
            ']' => break,
            _ => {}
        }
    }
    Part::Varies(None)
}
