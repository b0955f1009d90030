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
    /// A flag or an outermost `|` means that a match need not hold the plain text.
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
    /// Something that may vary, with a sample of it if there is an obvious one.
    Varies(Option<String>),
}

type Rest<'a> = Peekable<Chars<'a>>;

impl Outline {
    pub fn of(source: &str) -> Self {
        let mut outline = Self::default();
        let mut rest = source.chars().peekable();
        // For each open parenthesis, the innermost capture group.
        let mut open: Vec<Option<usize>> = Vec::new();
        // Only the first of some alternatives gives a sample.
        let mut later_alternative = false;
        while let Some(c) = rest.next() {
            let outside = open.is_empty();
            let group = open.last().copied().flatten();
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
                    if c == '{' {
                        rest.find(|&c| c == '}');
                    }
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

    /// A repetition applies to the last character or anchor, which so is no longer certain.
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

    /// The keys of every text that it matches, as [`keys::to_bytes`] writes them.
    pub fn keys(&self) -> Vec<u8> {
        if self.uncertain {
            return Vec::new();
        }
        let mut required = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            if let Part::Text(text) = part {
                let open_start = self.parts[..index].last() != Some(&Part::Anchor);
                let open_end = self.parts.get(index + 1) != Some(&Part::Anchor);
                required.extend(keys::of_fragment(text, open_start, open_end));
            }
        }
        keys::to_bytes(&required)
    }
}

/// Reads what follows a backslash.
fn escape(rest: &mut Rest<'_>) -> Part {
    match rest.next() {
        Some('A' | 'z') => Part::Anchor,
        Some('s') => Part::Varies(Some(" ".to_owned())),
        Some('b' | 'B' | '<' | '>') => Part::Varies(Some(String::new())),
        Some(c) if c.is_ascii_alphanumeric() => {
            let digits = match c {
                'x' => 2,
                'u' => 4,
                'U' => 8,
                _ => 0,
            };
            for _ in 0..digits {
                rest.next_if(char::is_ascii_hexdigit);
            }
            Part::Varies(None)
        }
        other => Part::Text(other.into_iter().collect()),
    }
}

/// Reads what follows a `[`.
fn class(rest: &mut Rest<'_>) -> Part {
    rest.next_if_eq(&'^');
    rest.next_if_eq(&']');
    while let Some(c) = rest.next() {
        match c {
            '\\' => {
                rest.next();
            }
            // As in `[[:alpha:]]`.
            '[' => {
                rest.find(|&c| c == ']');
            }
            ']' => break,
            _ => {}
        }
    }
    Part::Varies(None)
}
