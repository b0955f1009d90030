//! A document's lines.

use crate::At;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: u32,
    /// Where it starts in the document, in bytes.
    pub(super) offset: usize,
    /// Without its ending.
    pub(super) whole: &'a str,
    /// Without its indentation.
    pub(super) text: &'a str,
}

impl<'a> Line<'a> {
    /// The position of `rest`, with which this line ends.
    pub(super) fn at(&self, rest: &str) -> At {
        At {
            line: self.number,
            column: self.whole[..self.whole.len() - rest.len()].chars().count() as u32 + 1,
        }
    }

    /// Where it ends in the document, before its line ending.
    pub(super) fn end(&self) -> usize {
        self.offset + self.whole.len()
    }

    /// The line with its text starting at this offset of the document, or as it is if that is above it.
    pub(super) fn from(self, offset: usize) -> Self {
        let start = offset.clamp(self.offset, self.end()) - self.offset;
        Self {
            text: self.whole[start..].trim_start(),
            ..self
        }
    }

    /// Where its text starts.
    pub(super) fn start(&self) -> At {
        self.at(self.text)
    }

    /// The line without the first `width` characters of its indentation.
    pub(super) fn outdented(&self, width: u32) -> &'a str {
        let indentation = &self.whole[..self.whole.len() - self.text.len()];
        indentation
            .char_indices()
            .nth(width as usize)
            .map_or(self.text, |(index, _)| &self.whole[index..])
    }
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    text: &'a str,
    offset: usize,
    number: u32,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            text,
            offset: text.len() - text.trim_start_matches('\u{feff}').len(),
            number: 0,
        }
    }

    /// The number of the last line that was taken.
    pub(super) fn number(&self) -> u32 {
        self.number
    }

    /// Takes the next line if it starts before `end`.
    pub(super) fn next_before(&mut self, end: usize) -> Option<Line<'a>> {
        if self.offset < end { self.next() } else { None }
    }

    /// Where the next line starts.
    pub(super) fn offset(&self) -> usize {
        self.offset
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    /// A line ends with LF, CRLF or a lone CR.
    fn next(&mut self) -> Option<Line<'a>> {
        let offset = self.offset;
        let rest = &self.text[offset..];
        if rest.is_empty() {
            return None;
        }
        let end = rest
            .as_bytes()
            .iter()
            .position(|&byte| byte == b'\n' || byte == b'\r');
        let (whole, after) = rest.split_at(end.unwrap_or(rest.len()));
        let ending = if after.starts_with("\r\n") {
            2
        } else {
            after.len().min(1)
        };
        self.offset += whole.len() + ending;
        self.number += 1;
        Some(Line {
            number: self.number,
            offset,
            whole,
            text: whole.trim_start(),
        })
    }
}
