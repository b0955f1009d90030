//! Where a document's blocks are, and how to put other text into them.

use std::path::Path;
use std::sync::Arc;

use bdd_documents::{Argument, DocString, Format, read};

use super::ErrorKind;

/// A document's text, and the blocks of its steps in the order of the text.
pub(super) struct Layout {
    pub(super) text: Arc<str>,
    pub(super) slots: Vec<Slot>,
    format: Format,
}

pub(super) struct Slot {
    pub(super) block: DocString,
    /// How many scenarios run its step.
    pub(super) users: usize,
    /// Whether an example row changes it.
    pub(super) has_placeholders: bool,
}

impl Layout {
    /// `None` if the text has errors.
    pub(super) fn read(file: &Path, text: String) -> Option<Self> {
        let document = read::text(&file.to_string_lossy(), text).ok()?;
        let mut slots = Vec::<Slot>::new();
        for step in document.pickles().iter().flat_map(|pickle| pickle.steps()) {
            for argument in &step.source.arguments {
                let Argument::DocString(block) = argument else {
                    continue;
                };
                let index = slots.partition_point(|slot| slot.block.span.start < block.span.start);
                if slots
                    .get(index)
                    .is_none_or(|slot| slot.block.span != block.span)
                {
                    slots.insert(
                        index,
                        Slot {
                            block: block.clone(),
                            users: 0,
                            has_placeholders: false,
                        },
                    );
                }
                slots[index].users += 1;
                slots[index].has_placeholders |= step
                    .doc_string
                    .as_ref()
                    .is_some_and(|it| it.content != block.content);
            }
        }
        Some(Self {
            text: document.text,
            slots,
            format: document.format,
        })
    }

    /// The pieces of text before, between and after the blocks.
    pub(super) fn frame(&self) -> impl Iterator<Item = &str> {
        let starts = [0]
            .into_iter()
            .chain(self.slots.iter().map(|slot| slot.block.span.end));
        let ends = self
            .slots
            .iter()
            .map(|slot| slot.block.span.start)
            .chain([self.text.len()]);
        starts.zip(ends).map(|(start, end)| &self.text[start..end])
    }

    /// What the block at `index` would be read as, if it held `actual`.
    pub(super) fn content(&self, index: usize, actual: &[u8]) -> Result<String, ErrorKind> {
        let Slot {
            block,
            has_placeholders,
            ..
        } = &self.slots[index];
        if *has_placeholders {
            return Err(ErrorKind::Placeholders);
        }
        let text = str::from_utf8(actual)
            .map_err(|_| ErrorKind::NotText)?
            .replace("\r\n", "\n");
        if text.contains(['\r', '\0']) {
            return Err(ErrorKind::NotText);
        }
        let fence = &*block.delimiter;
        let closes = |line: &str| {
            line.starts_with(fence) && line.bytes().all(|mark| mark == fence.as_bytes()[0])
        };
        if self.format != Format::Gherkin && text.lines().map(str::trim).any(closes) {
            return Err(ErrorKind::HoldsFence(fence.to_owned()));
        }
        Ok(text.strip_suffix('\n').unwrap_or(&text).to_owned())
    }

    /// The text with these contents, one for each slot. `None` leaves a block as it is.
    pub(super) fn with(&self, contents: &[Option<&str>]) -> String {
        let mut text = String::with_capacity(self.text.len());
        let mut frame = self.frame();
        for ((Slot { block, .. }, content), before) in
            self.slots.iter().zip(contents).zip(&mut frame)
        {
            text.push_str(before);
            match content {
                Some(content) => self.write(block, content, &mut text),
                None => text.push_str(&self.text[block.span.clone()]),
            }
        }
        text.extend(frame);
        text
    }

    /// Lines get the indentation and the ending of the opening fence.
    fn write(&self, block: &DocString, content: &str, text: &mut String) {
        let before = &self.text[..block.span.start];
        let (before, ending) = before.split_at(before.trim_end_matches(['\r', '\n']).len());
        let opening = before.rsplit(['\r', '\n']).next().unwrap_or(before);
        // A fence may follow a bullet.
        let margin = opening
            .chars()
            .take(block.at.column as usize - 1)
            .map(|c| if c == '\t' { c } else { ' ' });
        let content = match self.format {
            Format::Gherkin => content.replace(
                &block.delimiter,
                &format!("\\{}", &block.delimiter[..1]).repeat(3),
            ),
            _ => content.to_owned(),
        };
        for line in content.split('\n').filter(|_| !content.is_empty()) {
            if !line.is_empty() {
                text.extend(margin.clone());
            }
            text.extend([line, ending]);
        }
    }
}
