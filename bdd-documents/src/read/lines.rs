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
    /// The position of `rest`, which is an end of this line.
    pub(super) fn at(&self, rest: &str) -> At {
        At {
            line: self.number,
            column: self.whole[..self.whole.len() - rest.len()].chars().count() as u32 + 1,
        }
    }

    /// The position of `rest`, which is an end of `text`: this line's text, perhaps less its comments.
    pub(super) fn within(&self, text: &str, rest: &str) -> At {
        let start = self.start();
        At {
            column: start.column + text[..text.len() - rest.len()].chars().count() as u32,
            ..start
        }
    }

    /// Where its text starts.
    pub(super) fn start(&self) -> At {
        self.at(self.text)
    }

    /// The line less at most `width` characters of its indentation.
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

    /// Where the next line starts.
    pub(super) fn offset(&self) -> usize {
        self.offset
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    // Slice patterns, unlike searches of a `str`, are quick without optimisation.
    fn next(&mut self) -> Option<Line<'a>> {
        let (offset, all) = (self.offset, self.text.as_bytes());
        let mut rest = all.get(offset..).filter(|rest| !rest.is_empty())?;
        while let [b' ' | b'\t', tail @ ..] = rest {
            rest = tail;
        }
        let start = all.len() - rest.len();
        while let [14.. | 0..=9 | 11 | 12, tail @ ..] = rest {
            rest = tail;
        }
        let end = all.len() - rest.len();
        self.offset = end
            + if let [b'\r', b'\n', ..] = rest {
                2
            } else {
                rest.len().min(1)
            };
        self.number += 1;
        Some(Line {
            number: self.number,
            offset,
            whole: &self.text[offset..end],
            text: self.text[start..end].trim_start(),
        })
    }
}
