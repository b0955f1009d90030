//! An AsciiDoc page, as Asciidoctor renders it. A test compares the two.

use std::borrow::Cow;
use std::mem;

use super::lines::{Line, Lines};
use super::page::{self, Page, Part, Setting, Shape};
use super::{Error, ErrorKind, asciidoc_table, token};

/// The styles that make a paragraph or an open block literal.
const LITERAL_STYLES: [&str; 5] = ["source", "listing", "literal", "verse", "pass"];

#[derive(Default)]
pub(super) struct AsciiDoc {
    /// What stood between the brackets above the next block, such as `source,json`.
    attributes: String,
    /// The paragraph that the last line was in.
    paragraph: Option<Paragraph>,
    /// The marks of the list items that are open, outermost first.
    items: Vec<String>,
    /// The delimiter of each open block that holds other blocks, and how many items are around it.
    containers: Vec<(String, usize)>,
    after_blank: bool,
    /// A `+` has attached the next block to the open item.
    is_attached: bool,
    /// How many conditions wait for their `endif::`.
    conditions: usize,
}

#[derive(Clone, Copy)]
struct Paragraph {
    /// A comment has none.
    setting: Option<Setting>,
    ends_at_item: bool,
    ends_at_block: bool,
}

impl Page for AsciiDoc {
    fn part<'a>(&mut self, line: Line<'a>, rest: &mut Lines<'a>) -> Result<Part<'a>, Error> {
        let mut part = Part {
            at: line.start(),
            within: None,
            shape: Shape::Blank,
        };
        let text = line.whole.trim_end();
        if text.is_empty() {
            self.paragraph = None;
            self.after_blank = true;
            return Ok(part);
        }
        if is_directive(text) {
            if text.starts_with("endif") {
                self.conditions = self.conditions.saturating_sub(1);
            } else if text.starts_with("ifeval") || (text.starts_with("if") && text.ends_with("[]"))
            {
                self.conditions += 1;
            }
            part.shape = Shape::Directive;
            return Ok(part);
        }
        if let Some(text) = self.continuation(line) {
            part.shape = match self.paragraph.and_then(|paragraph| paragraph.setting) {
                Some(setting) => Shape::of_line(setting, text),
                None => Shape::Hidden,
            };
        } else {
            self.paragraph = None;
            self.leave_items(line);
            part.within = Some(self.items.len());
            self.after_blank = false;
            self.start_block(line, rest, &mut part)?;
        }
        if self.conditions > 0 {
            part.shape = match part.shape {
                Shape::Heading { text, .. } => {
                    Shape::Text(Setting::Condition, format!("= {text}").into())
                }
                Shape::Item { .. } => Shape::Text(Setting::Condition, line.text.into()),
                shape => shape,
            };
        }
        Ok(part)
    }

    fn continuation<'a>(&self, line: Line<'a>) -> Option<Cow<'a, str>> {
        let paragraph = self.paragraph?;
        let text = line.whole.trim_end();
        let starts_block = is_delimiter(text)
            || attributes(text).is_some()
            || (paragraph.setting == Some(Setting::Paragraph) && false_fence(line).is_some());
        let ends = matches!(text, "" | "+")
            || is_directive(text)
            || self.containers.iter().any(|(open, _)| open == text)
            || (paragraph.ends_at_block && starts_block)
            || (paragraph.ends_at_item && item(line.text).is_some());
        let text = if is_comment(text) { "" } else { text.trim() };
        (!ends).then(|| text.into())
    }
}

impl AsciiDoc {
    /// How many items are around the innermost container. Nothing inside it can end those.
    fn outer_items(&self) -> usize {
        self.containers.last().map_or(0, |(_, items)| *items)
    }

    fn in_list(&self) -> bool {
        self.items.len() > self.outer_items()
    }

    /// Ends the items that the block on this line is not in.
    fn leave_items(&mut self, line: Line<'_>) {
        let text = line.whole.trim_end();
        let outer = self.outer_items();
        if let Some((mark, _)) = item(line.text) {
            if let Some(sibling) = self.items[outer..].iter().position(|open| open == mark) {
                self.items.truncate(outer + sibling);
            }
            return;
        }
        let is_indented = line.text.len() < line.whole.len();
        let stays = self.is_attached
            || text == "+"
            || is_indented
            || !(self.after_blank || is_delimiter(text));
        if !stays {
            self.items.truncate(outer);
        }
    }

    fn start_block<'a>(
        &mut self,
        line: Line<'a>,
        rest: &mut Lines<'a>,
        part: &mut Part<'a>,
    ) -> Result<(), Error> {
        let text = line.whole.trim_end();
        part.shape = Shape::Hidden;
        if text == "+" && self.in_list() {
            self.is_attached = true;
            return Ok(());
        }
        if let Some(attributes) = attributes(text) {
            // Asciidoctor may join the lines below to the item's text, or drop the attributes.
            let text_follows = rest.clone().next().is_some_and(|next| {
                !next.text.is_empty()
                    && !next.text.starts_with('[')
                    && !is_delimiter(next.whole.trim_end())
                    && item(next.text).is_none()
            });
            let is_unsure = attributes == "comment" || (is_styleless(attributes) && text_follows);
            if is_unsure && self.in_list() && !self.is_attached {
                return Err(ErrorKind::AttributesInList.at(line.start()));
            }
            if !is_styleless(attributes) {
                self.attributes = attributes.to_owned();
            }
            return Ok(());
        }
        if is_comment(text) || is_block_title(text) || is_attribute_entry(text) {
            return Ok(());
        }
        self.is_attached = false;
        let attributes = mem::take(&mut self.attributes);
        let style = attributes.split([',', '#', '.', '%']).next().unwrap_or("");
        let takes_title = (self.items.is_empty() && self.containers.is_empty())
            || matches!(style, "discrete" | "float");
        if takes_title && let Some((level, title)) = title(text, rest) {
            part.at = line.at(&line.whole[line.whole.find(title).unwrap_or(0)..]);
            part.shape = Shape::Heading {
                level,
                text: title.to_owned(),
            };
        } else if is_delimiter(text) {
            part.shape = self.delimited(line, rest, style, &attributes)?;
        } else if let Some(marks) = false_fence(line) {
            rest.find(|line| line.text.trim_end() == marks);
            return Err(ErrorKind::NotAFence.at(line.start()));
        } else if is_block_of_one_line(text) {
            part.shape = Shape::Text(Setting::Paragraph, text.into());
        } else {
            self.start_paragraph(line, style, part);
        }
        Ok(())
    }

    fn start_paragraph<'a>(&mut self, line: Line<'a>, style: &str, part: &mut Part<'a>) {
        let text = line.text.trim_end();
        let is_literal = LITERAL_STYLES.contains(&style);
        let mut paragraph = Paragraph {
            setting: Some(Setting::Paragraph),
            ends_at_item: self.in_list(),
            ends_at_block: !is_literal,
        };
        match item(line.text) {
            // Asciidoctor shows a list below `[comment]`, though its author meant to hide it.
            Some(_) if style == "comment" => paragraph.setting = Some(Setting::Code),
            Some((mark, after)) if !is_literal => {
                self.items.push(mark.to_owned());
                paragraph.ends_at_item = true;
                self.paragraph = Some(paragraph);
                part.at = line.at(after);
                part.shape = Shape::Item {
                    depth: self.items.len(),
                    is_numbered: !mark.starts_with(['-', '*', '•']),
                    text: after.trim_end().into(),
                };
                return;
            }
            _ if style == "comment" => paragraph.setting = None,
            _ if is_literal || line.text.len() < line.whole.len() => {
                paragraph.setting = Some(Setting::Code);
                paragraph.ends_at_item &= is_literal;
            }
            _ if text.starts_with("> ") => paragraph.setting = Some(Setting::Quote),
            _ => {}
        }
        self.paragraph = Some(paragraph);
        if let Some(setting) = paragraph.setting {
            part.shape = Shape::of_line(setting, text.into());
        }
    }

    /// Reads a delimited block, or the delimiter of one that holds other blocks.
    fn delimited<'a>(
        &mut self,
        opening: Line<'a>,
        rest: &mut Lines<'a>,
        style: &str,
        attributes: &str,
    ) -> Result<Shape<'a>, Error> {
        let text = opening.text.trim_end();
        if let Some(index) = self.containers.iter().position(|(open, _)| open == text) {
            self.items.truncate(self.containers[index].1);
            self.containers.truncate(index);
            return Ok(Shape::Hidden);
        }
        let is_literal = style == "comment" || LITERAL_STYLES.contains(&style);
        let holds_blocks = match text.as_bytes() {
            b"--" => !is_literal,
            [b'_', ..] => style != "verse",
            [mark, ..] => matches!(mark, b'=' | b'*'),
            [] => false,
        };
        if holds_blocks {
            self.containers.push((text.to_owned(), self.items.len()));
            return Ok(Shape::Hidden);
        }
        let delimiter = page::fence(text).unwrap_or(text);
        let closes = |line: Line<'_>| line.whole.trim_end() == delimiter;
        let mut inside = rest.clone().take_while(|&line| !closes(line));
        let has_directive = inside.any(|line| is_directive(line.whole.trim_end()));
        if text.starts_with('|') {
            let rows = asciidoc_table::read(opening, rest, attributes)?;
            return Ok(if has_directive {
                Shape::Directive
            } else {
                Shape::Table(rows)
            });
        }
        let mut block = token::block(opening, delimiter, rest, closes)?;
        if text.starts_with('/') || (text == "--" && style == "comment") {
            return Ok(Shape::Hidden);
        }
        if has_directive {
            return Ok(Shape::Directive);
        }
        if !(text.starts_with("----") || text.starts_with('`')) || style == "comment" {
            return Ok(Shape::OtherBlock);
        }
        if let Some(language) = attributes
            .strip_prefix("source,")
            .or(attributes.strip_prefix(","))
        {
            let language = language.split(',').next().unwrap_or(language);
            block.media_type = Some(language.trim().to_owned());
        }
        let lines: Vec<_> = block.content.split('\n').map(unescape_directive).collect();
        block.content = lines.join("\n");
        Ok(Shape::Block(block))
    }
}

fn is_run_of(marks: &[char], text: &str) -> bool {
    let first = text.chars().next();
    first.is_some_and(|mark| marks.contains(&mark) && text.chars().all(|c| c == mark))
}

fn is_delimiter(text: &str) -> bool {
    let is_table = |rest: &str| rest.len() >= 3 && is_run_of(&['='], rest);
    text == "--"
        || (text.len() >= 4 && is_run_of(&['-', '.', '/', '+', '=', '*', '_'], text))
        || text
            .strip_prefix(['|', ',', ':', '!'])
            .is_some_and(is_table)
        || page::fence(text) == Some("```")
}

/// The marks of a line that looks like the start of a listing, and is text on the page.
fn false_fence(line: Line<'_>) -> Option<&str> {
    let text = line.text.trim_end();
    let dashes = (text.len() >= 4 && is_run_of(&['-'], text)).then_some(text);
    let marks = page::fence(text).or(dashes)?;
    (!is_delimiter(line.whole.trim_end())).then_some(marks)
}

/// The level and the text of a title. An underline is taken from `rest`.
fn title<'a>(text: &'a str, rest: &mut Lines<'_>) -> Option<(usize, &'a str)> {
    for mark in ['=', '#'] {
        let after = text.trim_start_matches(mark);
        let marks = &text[..text.len() - after.len()];
        if (1..=6).contains(&marks.len()) && after.starts_with([' ', '\t']) {
            let closed = after.strip_suffix(marks).filter(|it| it.ends_with(' '));
            return Some((marks.len(), closed.unwrap_or(after).trim()));
        }
    }
    let underline = rest.clone().next()?.whole.trim_end();
    let marks = ['=', '-', '~', '^', '+'];
    let level = marks.iter().position(|&it| is_run_of(&[it], underline))?;
    let fits = text.chars().count().abs_diff(underline.len()) < 2;
    if !fits || text.starts_with('.') || !text.contains(char::is_alphanumeric) {
        return None;
    }
    rest.next();
    Some((level + 1, text.trim_start()))
}

/// The mark of a list item, which its siblings share, and what follows it.
fn item(text: &str) -> Option<(&str, &str)> {
    if is_comment(text) {
        return None;
    }
    if let Some((mark, after)) = text.split_once([' ', '\t'])
        && !after.trim().is_empty()
    {
        if matches!(mark, "-" | "•") || is_run_of(&['*', '.'], mark) {
            return Some((mark, after.trim_start()));
        }
        if let Some(number) = mark.strip_suffix('.')
            && number.parse::<u64>().is_ok()
        {
            return Some(("1.", after.trim_start()));
        }
    }
    let is_term = text.contains(":: ") || text.trim_end().ends_with("::");
    is_term.then_some(("::", text))
}

/// What stands between the brackets of a line such as `[source,json]`.
fn attributes(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('[')?.strip_suffix(']')?;
    let starts_well = |c: char| c.is_alphanumeric() || "_.#%{,\"'[".contains(c);
    inside
        .chars()
        .next()
        .is_none_or(starts_well)
        .then_some(inside)
}

/// Whether a block's attributes are only an anchor, a role or an option.
fn is_styleless(attributes: &str) -> bool {
    attributes.starts_with(['[', '#', '.', '%'])
}

fn is_comment(text: &str) -> bool {
    text.starts_with("//") && !text.starts_with("///")
}

fn is_block_title(text: &str) -> bool {
    text.strip_prefix('.')
        .is_some_and(|title| title.starts_with(|c: char| !matches!(c, ' ' | '\t' | '.')))
}

/// A line such as `:toc: left`.
fn is_attribute_entry(text: &str) -> bool {
    let entry = text.strip_prefix(':').and_then(|it| it.split_once(':'));
    entry.is_some_and(|(name, value)| {
        !name.is_empty() && (value.is_empty() || value.starts_with([' ', '\t']))
    })
}

/// A rule, a page break or a macro such as `image::a.png[]`.
fn is_block_of_one_line(text: &str) -> bool {
    matches!(text, "'''" | "<<<" | "---" | "***" | "___")
        || is_macro(&["image", "video", "audio", "toc"], text)
}

fn is_directive(text: &str) -> bool {
    is_macro(&["include", "ifdef", "ifndef", "ifeval", "endif"], text)
}

fn is_macro(names: &[&str], text: &str) -> bool {
    text.ends_with(']')
        && text
            .split_once("::")
            .is_some_and(|(name, rest)| names.contains(&name) && rest.contains('['))
}

/// A backslash makes a directive text, and is not shown.
fn unescape_directive(line: &str) -> &str {
    line.strip_prefix('\\')
        .filter(|rest| is_directive(rest.trim_end()))
        .unwrap_or(line)
}
