//! A text, and the three ways to name a place in it: the editor's, the reader's, and an offset in bytes.

use std::ops::Range;

use bdd_documents::At;
use lsp_types::{Position, PositionEncodingKind};

/// What the editor counts in a line.
#[derive(Clone, Copy, Default)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn named(name: &str) -> Option<Self> {
        [Self::Utf8, Self::Utf16, Self::Utf32]
            .into_iter()
            .find(|encoding| encoding.kind().as_str() == name)
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    fn width(self, c: char) -> usize {
        match self {
            Self::Utf8 => c.len_utf8(),
            Self::Utf16 => c.len_utf16(),
            Self::Utf32 => 1,
        }
    }

    /// The length in bytes of the whole characters among the first `units` of `line`.
    fn bytes(self, line: &str, units: u32) -> usize {
        let mut counted = 0;
        let past = line.char_indices().find(|&(_, c)| {
            counted += self.width(c);
            counted > units as usize
        });
        past.map_or(line.len(), |(offset, _)| offset)
    }
}

/// A place past the end of a line or of the text means that end.
pub struct Text {
    content: String,
    /// Without their endings, which are LF, CRLF or a lone CR. There is at least one.
    lines: Vec<Range<usize>>,
    encoding: Encoding,
}

impl Text {
    pub fn new(content: String, encoding: Encoding) -> Self {
        let mut lines = Vec::new();
        let mut start = 0;
        for (end, byte) in content.bytes().enumerate() {
            if matches!(byte, b'\r' | b'\n') && end >= start {
                lines.push(start..end);
                start = end + 1 + usize::from(content[end..].starts_with("\r\n"));
            }
        }
        lines.push(start..content.len());
        Self {
            content,
            lines,
            encoding,
        }
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// Replaces a range, or else everything.
    pub fn edit(&mut self, range: Option<lsp_types::Range>, mut new: String) {
        if let Some(range) = range {
            let start = self.offset(range.start);
            let end = self.offset(range.end).max(start);
            new = [&self.content[..start], &new, &self.content[end..]].concat();
        }
        *self = Self::new(new, self.encoding);
    }

    /// A line, counted from 0, without a byte order mark.
    pub fn line(&self, index: u32) -> Range<usize> {
        let line = self.whole_line(index);
        let text = &self.content[line.clone()];
        match index {
            0 => line.end - text.trim_start_matches('\u{feff}').len()..line.end,
            _ => line,
        }
    }

    fn whole_line(&self, index: u32) -> Range<usize> {
        let end = self.content.len();
        self.lines.get(index as usize).cloned().unwrap_or(end..end)
    }

    pub fn offset(&self, position: Position) -> usize {
        let line = self.whole_line(position.line);
        line.start + self.encoding.bytes(&self.content[line], position.character)
    }

    pub fn offset_at(&self, at: At) -> usize {
        let line = self.line(at.line.saturating_sub(1));
        line.start + Encoding::Utf32.bytes(&self.content[line], at.column.saturating_sub(1))
    }

    pub fn position(&self, offset: usize) -> Position {
        let index = self.lines.partition_point(|line| line.start <= offset) - 1;
        let line = &self.lines[index];
        let before = &self.content[line.start..offset.min(line.end)];
        let units: usize = before.chars().map(|c| self.encoding.width(c)).sum();
        Position::new(index as u32, units as u32)
    }

    pub fn range(&self, offsets: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(offsets.start), self.position(offsets.end))
    }
}
