//! A step's bullet: the lines that continue its sentence, and what else stands in it or near it.

use std::borrow::Cow;

use super::lines::{Line, Lines};
use super::page::{Page, Part, Setting, Shape};
use super::slips::Slips;
use super::token::{self, Context};
use super::{Error, emphasis, spelling};
use crate::{At, Content, Surroundings};

#[derive(Default)]
pub(super) struct Bullets {
    pub(super) found: Surroundings,
    last_step: Option<At>,
    /// The depth of the outermost step whose bullet is still open.
    depth: Option<usize>,
    /// The last line of the last block or table.
    last_argument_line: Option<u32>,
}

impl Bullets {
    /// Notes a part if it stands in a step's bullet. `end` is the number of its last line.
    pub(super) fn note_part(&mut self, line: Line<'_>, part: &Part<'_>, end: u32) {
        self.depth
            .take_if(|depth| part.within.is_some_and(|within| within < *depth));
        let follows_argument = self.last_argument_line == Some(line.number - 1);
        let is_indented = line.text.len() < line.whole.len();
        match &part.shape {
            Shape::Block(_) | Shape::OtherBlock => {
                self.last_argument_line = Some(end);
                self.note(part.at, Content::Block);
            }
            Shape::Table(rows) => {
                self.note(rows.first().map_or(part.at, |it| it.at), Content::Table)
            }
            Shape::Row(_) => {
                self.last_argument_line = Some(end);
                if !follows_argument {
                    self.note(part.at, Content::Table);
                }
            }
            Shape::Text(Setting::Paragraph, _) if follows_argument && is_indented => {
                self.note(part.at, Content::Text);
            }
            Shape::Text(Setting::Code | Setting::Quote, _) => self.note(part.at, Content::Block),
            Shape::Text(Setting::Html, html) if !as_markdown(html).trim().is_empty() => {
                self.note(part.at, Content::Block);
            }
            _ => {}
        }
    }

    pub(super) fn is_in_step(&self) -> bool {
        self.depth.is_some()
    }

    pub(super) fn note_step(&mut self, at: At, depth: usize) {
        self.last_step = Some(at);
        self.depth.get_or_insert(depth);
    }

    /// Checks a list item that is no step for slips, and notes it if it is in a scenario. Its text starts `at`.
    pub(super) fn other_item(
        &mut self,
        line: Line<'_>,
        at: At,
        text: &str,
        slips: &mut Slips,
        context: Context,
    ) -> Result<(), Error> {
        slips.check_item(line, text, context)?;
        slips.note_prose(line.start(), text);
        if !context.step_fits {
            return Ok(());
        }
        if self.is_in_step() {
            self.note(at, Content::List);
        } else {
            self.note_remark(at, text);
            self.note_prose(at, text);
        }
        Ok(())
    }

    /// Notes a line of prose, if its first word is a step's keyword or nearly one.
    pub(super) fn note_prose(&mut self, at: At, text: &str) {
        if let Some((word, rest)) = emphasis::without_emphasis(text).split_once(' ')
            && spelling::nearest_english_step(word).is_some()
        {
            self.note_remark(at, rest);
        }
    }

    /// Notes prose that is a lost step if some definition matches it.
    pub(super) fn note_remark(&mut self, at: At, text: &str) {
        if let Some(step) = self.last_step {
            let text = emphasis::without_emphasis(text).trim().to_owned();
            self.found.remarks.push((step, at, text));
        }
    }

    fn note(&mut self, at: At, content: Content) {
        if let Some(step) = self.last_step.filter(|_| self.is_in_step()) {
            self.found.contents.push((step, at, content));
        }
    }
}

/// A list item's first paragraph, up to a table or the tags of the next heading.
pub(super) struct Sentence<'a> {
    /// With `\n` between its lines.
    pub(super) text: String,
    pub(super) further_lines: Vec<(Line<'a>, Cow<'a, str>)>,
    /// The lines after it.
    pub(super) rest: Lines<'a>,
}

impl<'a> Sentence<'a> {
    pub(super) fn read(first: &str, page: &dyn Page, rest: &Lines<'a>) -> Self {
        let mut sentence = Self {
            text: first.to_owned(),
            further_lines: Vec::new(),
            rest: rest.clone(),
        };
        for line in rest.clone() {
            let Some(text) = page.continuation(line) else {
                break;
            };
            if text.starts_with('|')
                || token::tags(line.start(), line.whole).is_some_and(|_| line.text == line.whole)
            {
                break;
            }
            sentence.rest.next();
            if !text.is_empty() {
                sentence.add(&text);
                sentence.further_lines.push((line, text));
            }
        }
        sentence
    }

    fn add(&mut self, line: &str) {
        // These ask for a line break, in Markdown and in AsciiDoc.
        let above = self
            .text
            .strip_suffix('\\')
            .or(self.text.strip_suffix(" +"));
        self.text
            .truncate(above.unwrap_or(&self.text).trim_end().len());
        self.text.extend(["\n", line]);
    }
}

/// A line of HTML without its tags. A heading or a list item starts a line, with Markdown's mark.
pub(super) fn as_markdown(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (tag, after) = piece.split_once('>').unwrap_or(("", piece));
        let name = tag.split(' ').next().unwrap_or_default();
        match name.to_ascii_lowercase().as_bytes() {
            [b'h', b'1'..=b'6'] => text.push_str("\n# "),
            b"li" => text.push_str("\n- "),
            _ => {}
        }
        text.push_str(after);
    }
    text
}
