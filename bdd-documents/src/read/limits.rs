//! Refuses a document that would expand beyond any real use, before it does.

use super::{Cause, Mistake};
use crate::{Argument, Kind, Section};

/// The size of a document.
pub const MAX_BYTES: usize = 16 << 20;
/// The steps and tags of all of a document's scenarios, with backgrounds and outlines expanded.
pub const MAX_STEPS: u64 = 1_000_000;
/// The text of those steps.
pub const MAX_EXPANDED_BYTES: u64 = 256 << 20;
/// Reading stops after this many mistakes.
pub(super) const MAX_MISTAKES: usize = 1000;

/// An upper bound on what some steps come to.
#[derive(Clone, Copy, Default)]
struct Size {
    steps: u64,
    bytes: u64,
    placeholders: u64,
}

impl Size {
    fn add_text(&mut self, text: &str, outline: bool) {
        // A table's cell costs more than its text.
        self.bytes += text.len() as u64 + size_of::<String>() as u64;
        self.placeholders += if outline {
            text.matches('<').count() as u64
        } else {
            0
        };
    }

    fn with(mut self, section: &Section) -> Self {
        let outline = section.kind == Kind::Scenario && !section.children.is_empty();
        self.steps += (section.steps.len() + section.tags.len()) as u64;
        self.add_text(&section.title, outline);
        self.add_text(
            if section.kind == Kind::Scenario {
                &section.description
            } else {
                ""
            },
            false,
        );
        for tag in &section.tags {
            self.add_text(&tag.name, false);
        }
        for step in &section.steps {
            self.add_text(&step.text, outline);
            for argument in &step.arguments {
                match argument {
                    Argument::DocString(block) => {
                        self.add_text(&block.content, outline);
                        self.add_text(block.media_type.as_deref().unwrap_or_default(), outline);
                    }
                    Argument::Table(rows) => rows
                        .iter()
                        .flat_map(|row| &row.cells)
                        .for_each(|cell| self.add_text(&cell.text, outline)),
                }
            }
        }
        self
    }
}

pub(super) fn check(sections: &[Section]) -> Option<Mistake> {
    measure(sections, Size::default(), &mut Size::default())
}

fn measure(sections: &[Section], mut inherited: Size, total: &mut Size) -> Option<Mistake> {
    for section in sections {
        let own = inherited.with(section);
        match section.kind {
            Kind::Background => inherited = own,
            Kind::Feature | Kind::Rule => {
                if let Some(mistake) = measure(&section.children, own, total) {
                    return Some(mistake);
                }
            }
            Kind::Scenario | Kind::Examples => {
                let mut add = |size: Size, each_placeholder: u64| {
                    total.steps += size.steps.max(1);
                    total.bytes = total
                        .bytes
                        .saturating_add(size.bytes + size.placeholders * each_placeholder);
                };
                if section.children.is_empty() {
                    add(own, 0);
                }
                for examples in &section.children {
                    let Some((header, rows)) = examples.rows.split_first() else {
                        continue;
                    };
                    let mut size = own.with(examples);
                    header
                        .cells
                        .iter()
                        .for_each(|name| size.add_text(&name.text, false));
                    // Filling a placeholder compares it with each name, then copies at most the longest value.
                    let search: usize = header
                        .cells
                        .iter()
                        .map(|name| 1 + name.text.len() / 32)
                        .sum();
                    for row in rows {
                        add(
                            size,
                            (search
                                + row
                                    .cells
                                    .iter()
                                    .map(|cell| cell.text.len())
                                    .max()
                                    .unwrap_or(0)) as u64,
                        );
                    }
                }
                if total.steps > MAX_STEPS || total.bytes > MAX_EXPANDED_BYTES {
                    return Some(Mistake {
                        at: section.at,
                        cause: Cause::ExpandsTooFar,
                    });
                }
            }
        }
    }
    None
}
