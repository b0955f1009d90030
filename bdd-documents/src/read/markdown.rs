//! A Markdown page, as pulldown-cmark renders it.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::lines::{Line, Lines};
use super::page::{self, Page, Part, Setting, Shape};
use super::{Error, ErrorKind, token};

pub(super) struct Markdown {
    /// Those that have not been read to their end.
    leaves: VecDeque<Leaf>,
    /// In the order of the text.
    comments: Vec<Range<usize>>,
}

/// A block that holds no other.
struct Leaf {
    range: Range<usize>,
    kind: LeafKind,
    /// How many list items it is in.
    depth: usize,
    /// How many of those are also around the leaf before it.
    within: usize,
}

enum LeafKind {
    /// With the place of its text, which leaves out its marks.
    Heading(usize, Range<usize>),
    /// The paragraph that starts a list item.
    Item {
        is_numbered: bool,
    },
    Text(Setting),
    Table,
    /// With the number of lines between its fences.
    Fenced(usize),
    QuotedFence,
    /// HTML with a comment that starts at this offset, and does not end.
    OpenComment(usize),
}

/// Where a document's YAML or TOML front matter ends, or 0 if it has none.
pub(super) fn front_matter_end(text: &str) -> usize {
    let start = Lines::new(text).offset();
    if !text[start..].starts_with(['-', '+']) {
        return 0;
    }
    // With these options the parser would also take the text between any two rules further down.
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let source = for_parser(&text[start..]);
    match Parser::new_ext(&source, options).into_offset_iter().next() {
        Some((Event::Start(Tag::MetadataBlock(_)), range)) => start + range.end,
        _ => 0,
    }
}

/// Unlike CommonMark, pulldown-cmark takes a lone CR in a block for text, and misses a closing fence
/// that has a tab after it. These replacements move no offset.
fn for_parser(text: &str) -> String {
    let mut source = String::with_capacity(text.len());
    let mut lines = Lines::new(text);
    source.push_str(&text[..lines.offset()]);
    while let Some(line) = lines.next() {
        let marks = line.text.trim_end_matches([' ', '\t']);
        if page::fence(marks) == Some(marks) {
            let padding = line.text.len() - marks.len();
            source.push_str(&line.whole[..line.whole.len() - padding]);
            source.push_str(&" ".repeat(padding));
        } else {
            source.push_str(line.whole);
        }
        let ending = &text[line.end()..lines.offset()];
        source.push_str(if ending == "\r" { "\n" } else { ending });
    }
    source
}

impl Markdown {
    /// The page of the text from `start` on.
    pub(super) fn new(text: &str, start: usize) -> Self {
        let mut walk = Walk::default();
        let source = for_parser(&text[start..]);
        for (event, range) in Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter() {
            walk.event(text, event, start + range.start..start + range.end);
        }
        Self {
            leaves: walk.leaves.into(),
            comments: walk.comments,
        }
    }

    /// The place of the text of each heading that is still to come.
    pub(super) fn headings(&self) -> impl Iterator<Item = Range<usize>> {
        self.leaves.iter().filter_map(|leaf| match &leaf.kind {
            LeafKind::Heading(_, text) => Some(text.clone()),
            _ => None,
        })
    }

    /// The part of `line` that is in `range` and in no comment, trimmed.
    fn visible<'a>(&self, line: Line<'a>, range: &Range<usize>) -> Cow<'a, str> {
        let slice = |start: usize, end: usize| &line.whole[start - line.offset..end - line.offset];
        let mut start = range.start.clamp(line.offset, line.end());
        let end = range.end.clamp(start, line.end());
        let first = self.comments.partition_point(|it| it.end <= start);
        let mut kept = String::new();
        for comment in self.comments[first..]
            .iter()
            .take_while(|it| it.start < end)
        {
            kept.push_str(slice(start, comment.start.max(start)));
            start = comment.end.min(end);
        }
        if kept.is_empty() {
            return slice(start, end).trim().into();
        }
        kept.push_str(slice(start, end));
        kept.trim().to_owned().into()
    }

    /// Reads a fenced block that opens at the start of `opening`, and holds so many `lines`.
    fn fenced<'a>(
        &self,
        leaf: &Leaf,
        lines: usize,
        opening: Line<'a>,
        rest: &mut Lines<'a>,
    ) -> Result<Shape<'a>, Error> {
        let marks = page::fence(opening.text).unwrap_or(opening.text);
        if let Some(closing) = rest.clone().nth(lines)
            && closing.offset < leaf.range.end
            && closing.text.starts_with(marks)
        {
            let closes = |line: Line<'_>| line.number == closing.number;
            return token::block(opening, marks, rest, closes).map(Shape::Block);
        }
        while rest.next_before(leaf.range.end).is_some() {}
        if leaf.depth == 0 {
            Err(ErrorKind::UnclosedBlock(marks.to_owned()).at(opening.start()))
        } else if self.next_fence_was_to_close(opening, marks, rest.clone()) {
            Err(ErrorKind::BlockEndsEarly(marks.to_owned()).at(opening.start()))
        } else {
            Ok(Shape::OpenBlock(marks.to_owned()))
        }
    }

    /// A line that lacks its indentation ends a list item, and the block in it. The fence that was to
    /// close that block then opens one, which would hide the scenarios that follow.
    fn next_fence_was_to_close(&self, opening: Line<'_>, marks: &str, lines: Lines<'_>) -> bool {
        let mut later = self.leaves.iter().skip(1);
        let Some(next) = later.find(|leaf| matches!(leaf.kind, LeafKind::Fenced(_))) else {
            return false;
        };
        let mut lines = lines.enumerate();
        let Some((distance, line)) = lines.find(|(_, line)| line.end() > next.range.start) else {
            return false;
        };
        next.depth == 0
            && line.text.trim_end() == marks
            && (distance == 0 || line.start().column == opening.start().column)
    }
}

impl Page for Markdown {
    fn part<'a>(&mut self, line: Line<'a>, rest: &mut Lines<'a>) -> Result<Part<'a>, Error> {
        while self
            .leaves
            .front()
            .is_some_and(|leaf| leaf.range.end <= line.offset)
        {
            self.leaves.pop_front();
        }
        let leaf = self.leaves.front();
        let Some(leaf) = leaf.filter(|it| it.range.start < line.end() && !line.text.is_empty())
        else {
            let is_blank = line.text.is_empty();
            return Ok(Part {
                at: line.start(),
                within: None,
                shape: if is_blank {
                    Shape::Blank
                } else {
                    Shape::Hidden
                },
            });
        };
        let is_first = leaf.range.start >= line.offset;
        let own = line.from(leaf.range.start);
        let mut at = own.start();
        let own_text = || self.visible(line, &(leaf.range.start..line.end()));
        let shape = match &leaf.kind {
            LeafKind::Heading(level, range) => {
                at = line.from(range.start).start();
                let mut text = self.visible(line, range).into_owned();
                while let Some(line) = rest.next_before(leaf.range.end) {
                    text.extend([" ", &self.visible(line, range)]);
                }
                Shape::Heading {
                    level: *level,
                    text: text.trim().to_owned(),
                }
            }
            &LeafKind::Item { is_numbered } if is_first => Shape::Item {
                depth: leaf.depth,
                is_numbered,
                text: own_text(),
            },
            LeafKind::Item { .. } => Shape::of_line(Setting::Paragraph, own_text()),
            LeafKind::Text(Setting::Paragraph) => Shape::of_line(Setting::Paragraph, own_text()),
            // A bullet before it is kept, since the line may be meant as a step.
            LeafKind::Text(setting) => {
                Shape::of_line(*setting, self.visible(line, &(line.offset..line.end())))
            }
            LeafKind::Table => Shape::Row(own_text()),
            &LeafKind::Fenced(lines) if is_first => self.fenced(leaf, lines, own, rest)?,
            LeafKind::OpenComment(start) if (line.offset..line.end()).contains(start) => {
                let kind = ErrorKind::UnclosedBlock("-->".to_owned());
                return Err(kind.at(line.from(*start).start()));
            }
            LeafKind::Fenced(_) | LeafKind::OpenComment(_) => Shape::Hidden,
            LeafKind::QuotedFence => Shape::OtherBlock,
        };
        Ok(Part {
            at,
            within: is_first.then_some(leaf.within),
            shape,
        })
    }

    fn continuation<'a>(&self, line: Line<'a>) -> Option<Cow<'a, str>> {
        let paragraph = self.leaves.front()?;
        (line.offset < paragraph.range.end).then(|| self.visible(line, &(line.offset..line.end())))
    }
}

/// Collects the leaves from the parser's events.
#[derive(Default)]
struct Walk {
    leaves: Vec<Leaf>,
    comments: Vec<Range<usize>>,
    /// For each list that is open, whether it is numbered.
    lists: Vec<bool>,
    /// How many list items are open.
    depth: usize,
    /// The fewest that have been open since the last leaf.
    within: usize,
    quotes: usize,
    /// A `<pre>` is open. In a browser it goes on past blank lines.
    in_pre: bool,
    /// The last leaf is a paragraph that may go on. A tight list has no events for those.
    in_paragraph: bool,
    /// The last leaf is another block, and ends with this.
    ends_with: Option<TagEnd>,
}

impl Walk {
    fn event(&mut self, text: &str, event: Event<'_>, range: Range<usize>) {
        if let Event::InlineHtml(_) = event {
            self.html(text, range.clone());
        }
        if self.ends_with.is_some() {
            return self.inside_leaf(event, range);
        }
        match event {
            Event::Start(Tag::List(number)) => self.lists.push(number.is_some()),
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) => self.depth += 1,
            Event::End(TagEnd::Item) => {
                self.depth -= 1;
                self.within = self.within.min(self.depth);
            }
            Event::Start(Tag::BlockQuote(_)) => self.quotes += 1,
            Event::End(TagEnd::BlockQuote(_)) => self.quotes -= 1,
            Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => {}
            Event::Rule => self.add(range, LeafKind::Text(Setting::Paragraph)),
            Event::Start(
                tag @ (Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::Table(_) | Tag::HtmlBlock),
            ) => self.start_leaf(text, &tag, range),
            _ => return self.inline(text, range),
        }
        self.in_paragraph = false;
    }

    fn start_leaf(&mut self, text: &str, tag: &Tag<'_>, range: Range<usize>) {
        self.ends_with = Some(tag.to_end());
        let kind = match tag {
            Tag::Heading { level, .. } => LeafKind::Heading(*level as usize, 0..0),
            Tag::CodeBlock(CodeBlockKind::Fenced(_)) => LeafKind::Fenced(0),
            Tag::CodeBlock(CodeBlockKind::Indented) => LeafKind::Text(Setting::Code),
            Tag::Table(_) => LeafKind::Table,
            _ => match self.html(text, range.clone()) {
                Some(start) => LeafKind::OpenComment(start),
                None => LeafKind::Text(Setting::Html),
            },
        };
        self.add(range, kind);
    }

    fn inside_leaf(&mut self, event: Event<'_>, range: Range<usize>) {
        let leaf = self.leaves.last_mut().expect("a leaf is open");
        match (&mut leaf.kind, event) {
            (_, Event::End(end)) if Some(end) == self.ends_with => self.ends_with = None,
            (LeafKind::Fenced(lines), Event::Text(text)) => *lines += text.matches('\n').count(),
            (LeafKind::Heading(_, text), _) if text.end == 0 => *text = range,
            (LeafKind::Heading(_, text), _) => text.end = text.end.max(range.end),
            _ => {}
        }
    }

    fn inline(&mut self, text: &str, mut range: Range<usize>) {
        if let Some(paragraph) = self.leaves.last_mut().filter(|_| self.in_paragraph) {
            paragraph.range.end = paragraph.range.end.max(range.end);
            return;
        }
        // The event of an escaped character starts after its backslash.
        range.start -= usize::from(text[..range.start].ends_with('\\'));
        let kind = match self.lists.last() {
            Some(&is_numbered) if self.within < self.depth => LeafKind::Item { is_numbered },
            _ => LeafKind::Text(Setting::Paragraph),
        };
        self.add(range, kind);
        self.in_paragraph = true;
    }

    fn add(&mut self, range: Range<usize>, kind: LeafKind) {
        let kind = match kind {
            LeafKind::OpenComment(_) => kind,
            LeafKind::Fenced(_) if self.quotes > 0 => LeafKind::QuotedFence,
            LeafKind::Fenced(_) => kind,
            _ if self.quotes > 0 => LeafKind::Text(Setting::Quote),
            _ if self.in_pre => LeafKind::Text(Setting::Html),
            _ => kind,
        };
        self.leaves.push(Leaf {
            range,
            kind,
            depth: self.depth,
            within: self.within,
        });
        self.within = self.depth;
    }

    /// Notes the comments and the `<pre>` tags of some HTML. Returns the start of a comment that stays open.
    fn html(&mut self, text: &str, range: Range<usize>) -> Option<usize> {
        let mut offset = range.start;
        while let Some(found) = text[offset..range.end].find('<') {
            let start = offset + found;
            let rest = &text[start + 1..range.end];
            offset = start + 1;
            if rest.starts_with("!--") {
                // The dashes of `<!-->` both open and close it.
                let Some(length) = rest.find("-->") else {
                    return Some(start);
                };
                offset += length + "-->".len();
                self.comments.push(start..offset);
            } else if let Some(name) = rest.split(['>', '<', ' ', '\t', '\r', '\n']).next()
                && name.trim_start_matches('/').eq_ignore_ascii_case("pre")
            {
                self.in_pre = !name.starts_with('/');
            }
        }
        None
    }
}
