//! Fenced blocks, in Markdown and in AsciiDoc.

use std::collections::BTreeMap;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::Error;
use super::lines::{Line, Lines};
use super::markdown;
use super::token::{self, Token};

/// The fenced blocks of a rendered page. AsciiDoc has the default, which knows of none.
#[derive(Default)]
pub(super) struct Fences {
    /// For the offset of each opening fence, the offset at which its block ends.
    rendered: BTreeMap<usize, usize>,
}

impl Fences {
    pub(super) fn of_markdown(text: &str) -> Self {
        if !text.contains("```") && !text.contains("~~~") {
            return Self::default();
        }
        // pulldown-cmark takes a byte order mark for text, and in a block a lone CR too.
        // These replacements move no offset.
        let page = text.trim_start_matches('\u{feff}');
        let skipped = text.len() - page.len();
        let page = page.replace("\r\n", " \n").replace('\r', "\n");
        let rendered = Parser::new(&page)
            .into_offset_iter()
            .filter(|(event, _)| {
                matches!(
                    event,
                    Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_)))
                )
            })
            .map(|(_, block)| (skipped + block.start, skipped + block.end))
            .collect();
        Self { rendered }
    }

    /// Reads the block that opens on `line`, if one does. One that is not `wanted` by a step is prose.
    pub(super) fn token<'a>(
        &self,
        line: Line<'a>,
        rest: &mut Lines<'a>,
        wanted: bool,
    ) -> Result<Option<Token>, Error> {
        let rendered = self.rendered_from(line);
        // Indentation means nothing in our formats. So a fence also counts where the page would
        // show it as text, and a step's block goes on to its closing fence, past its list item.
        let text = match &rendered {
            Some(block) => &line.whole[block.start - line.offset..],
            None => markdown::after_bullet(line.text).unwrap_or(line.text),
        };
        let opening = Line { text, ..line };
        let Some(fence) = Fence::opened_by(opening) else {
            return Ok(None);
        };
        if !wanted
            && let Some(block) = rendered
            && fence.ends_with_its_item(block.end, rest.clone())
        {
            while rest.offset() < block.end && rest.next().is_some() {}
            return Ok(Some(Token::Nothing));
        }
        let block = token::block(opening, fence.marks, rest, |line| fence.is_closed_by(line))?;
        Ok(Some(if wanted {
            Token::Block(block)
        } else {
            Token::Nothing
        }))
    }

    /// The block that the page opens on this line. One in a quotation is prose, like all of that.
    fn rendered_from(&self, line: Line<'_>) -> Option<Range<usize>> {
        let bytes = line.offset..line.offset + line.whole.len();
        let (&start, &end) = self.rendered.range(bytes).next()?;
        let is_quoted = line.whole[..start - line.offset].contains('>');
        (!is_quoted).then_some(start..end)
    }
}

/// An opening fence.
struct Fence<'a> {
    /// Three or more backticks or tildes.
    marks: &'a str,
    mark: char,
    column: u32,
}

impl<'a> Fence<'a> {
    fn opened_by(line: Line<'a>) -> Option<Self> {
        let mark = line
            .text
            .chars()
            .next()
            .filter(|c| matches!(c, '`' | '~'))?;
        let info = line.text.trim_start_matches(mark);
        let marks = &line.text[..line.text.len() - info.len()];
        let is_inline_code = mark == '`' && info.contains('`');
        (marks.len() >= 3 && !is_inline_code).then(|| Self {
            marks,
            mark,
            column: line.start().column,
        })
    }

    /// A fence that is indented by four more than this one is content.
    fn is_closed_by(&self, line: Line<'_>) -> bool {
        line.text.starts_with(self.marks)
            && line.text.trim_start_matches(self.mark).trim().is_empty()
            && line.start().column < self.column + 4
    }

    /// Whether the page ends the block at `end`, before the document ends, with no closing fence.
    /// If the next fence would close it or fits inside it, its lines merely lack their indentation.
    fn ends_with_its_item(&self, end: usize, lines: Lines<'_>) -> bool {
        let mut text_follows = false;
        for line in lines {
            if self.is_closed_by(line) {
                return false;
            }
            text_follows = line.offset >= end;
            if text_follows && line.text.contains(&self.marks[..3]) {
                return line.text.contains(self.marks);
            }
        }
        text_follows
    }
}
