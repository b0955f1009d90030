//! Refuses a document that would expand beyond any real use, before it does.

use super::{Error, ErrorKind};
use crate::{Argument, Kind, Section};

/// The size of a document.
pub const MAX_BYTES: usize = 16 << 20;
/// The steps and tags of all of a document's scenarios, with backgrounds and outlines expanded.
pub const MAX_STEPS: u64 = 1_000_000;
/// The text of those steps.
pub(super) const MAX_EXPANDED_BYTES: u64 = 256 << 20;
/// The bars of a document. Each may start a cell, which takes a hundred times their room.
pub(super) const MAX_BARS: usize = 1_000_000;
/// Reading stops after this many errors.
pub(super) const MAX_ERRORS: usize = 1000;

pub(super) fn has_too_many_cells(text: &str) -> bool {
    text.len() > MAX_BARS && text.matches('|').nth(MAX_BARS).is_some()
}

pub(super) fn check(sections: &[Section]) -> Result<(), Error> {
    Total::default().add_sections(sections, Size::default())
}

/// An upper bound on the size of one scenario.
#[derive(Clone, Copy, Default)]
struct Size {
    steps: u64,
    bytes: u64,
    placeholders: u64,
}

impl Size {
    fn add_text(&mut self, text: &str, has_placeholders: bool) {
        // Even an empty cell takes the room of a `String`.
        self.bytes += (text.len() + size_of::<String>()) as u64;
        if has_placeholders {
            self.placeholders += text.matches('<').count() as u64;
        }
    }

    fn with(mut self, section: &Section) -> Self {
        let is_outline = section.kind == Kind::Scenario && !section.children.is_empty();
        self.steps += (section.steps.len() + section.tags.len()) as u64;
        self.add_text(&section.title, is_outline);
        if section.kind == Kind::Scenario {
            self.add_text(&section.description, false);
        }
        for tag in &section.tags {
            self.add_text(&tag.name, false);
        }
        for step in &section.steps {
            self.add_text(&step.text, is_outline);
            for argument in &step.arguments {
                match argument {
                    Argument::DocString(block) => {
                        self.add_text(&block.content, is_outline);
                        self.add_text(block.media_type.as_deref().unwrap_or_default(), is_outline);
                    }
                    Argument::Table(rows) => {
                        for cell in rows.iter().flat_map(|row| &row.cells) {
                            self.add_text(&cell.text, is_outline);
                        }
                    }
                }
            }
        }
        self
    }
}

/// An upper bound on the size of all scenarios so far.
#[derive(Default)]
struct Total {
    steps: u64,
    bytes: u64,
}

impl Total {
    /// `inherited` is what each scenario gets from the features, rules and backgrounds above it.
    fn add_sections(&mut self, sections: &[Section], mut inherited: Size) -> Result<(), Error> {
        for section in sections {
            let size = inherited.with(section);
            match section.kind {
                Kind::Background => inherited = size,
                Kind::Feature | Kind::Rule => self.add_sections(&section.children, size)?,
                _ if !section.has_examples() => self.add_scenario(size, 0),
                _ => {
                    for examples in &section.children {
                        self.add_examples(size.with(examples), examples);
                    }
                }
            }
            if self.steps > MAX_STEPS || self.bytes > MAX_EXPANDED_BYTES {
                return Err(ErrorKind::ExpandsTooFar.at(section.at));
            }
        }
        Ok(())
    }

    fn add_examples(&mut self, mut size: Size, examples: &Section) {
        let Some((header, rows)) = examples.rows.split_first() else {
            return;
        };
        // Filling a placeholder compares it with each name, then copies at most the longest value.
        let mut search = 0;
        for name in &header.cells {
            size.add_text(&name.text, false);
            search += 1 + name.text.len() / 32;
        }
        for row in rows {
            let longest = row.cells.iter().map(|cell| cell.text.len()).max();
            self.add_scenario(size, (search + longest.unwrap_or(0)) as u64);
        }
    }

    fn add_scenario(&mut self, size: Size, bytes_per_placeholder: u64) {
        self.steps += size.steps.max(1);
        let bytes = size.bytes + size.placeholders * bytes_per_placeholder;
        self.bytes = self.bytes.saturating_add(bytes);
    }
}
