//! A block of text as a step's argument.

use std::fmt;

/// The block of text below a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DocString {
    /// Its lines, with `\n` between them and none at the end.
    pub content: String,
    /// What follows its opening fence, such as `json`.
    pub media_type: Option<String>,
}

impl DocString {
    /// A block with no media type.
    pub fn new(content: impl Into<String>) -> Self {
        Self {
            content: content.into(),
            media_type: None,
        }
    }
}

impl fmt::Display for DocString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.content)
    }
}
