//! Users' text in XML.

use std::borrow::Cow;
use std::fmt::{self, Write as _};

/// In bytes. GitLab refuses a whole file of 30 MB, and libxml2 one with a text of 10 MB.
const LONGEST_TEXT: usize = 64 * 1024;
const LONGEST_ATTRIBUTE: usize = 4 * 1024;

/// Displays any text as XML 1.0. Characters that XML forbids are spelled as in Rust, and a long text loses its middle.
pub(super) enum Xml<'a> {
    Text(&'a str),
    /// Parsers turn a bare line break or tab in an attribute into a space.
    Attribute(&'a str),
}

impl fmt::Display for Xml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Text(text) | Self::Attribute(text)) = self;
        let text = shorten(
            text,
            match self {
                Self::Text(_) => LONGEST_TEXT,
                Self::Attribute(_) => LONGEST_ATTRIBUTE,
            },
        );
        let mut escaped = String::with_capacity(text.len());
        for c in text.chars() {
            match c {
                '&' => escaped.push_str("&amp;"),
                '<' => escaped.push_str("&lt;"),
                '>' => escaped.push_str("&gt;"),
                '"' => escaped.push_str("&quot;"),
                '\n' | '\t' if matches!(self, Self::Text(_)) => escaped.push(c),
                '\n' | '\t' | '\r' => write!(escaped, "&#{};", c as u32)?,
                _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                    write!(escaped, "{}", c.escape_default())?
                }
                _ => escaped.push(c),
            }
        }
        // CI systems would take this for a file to publish.
        f.write_str(&escaped.replace("[[ATTACHMENT|", "[[ATTACHMENT |"))
    }
}

fn shorten(text: &str, longest: usize) -> Cow<'_, str> {
    if text.len() <= longest {
        return Cow::Borrowed(text);
    }
    let boundary = |near: usize| {
        (near..)
            .find(|&index| text.is_char_boundary(index))
            .unwrap_or(near)
    };
    let (start, end) = (boundary(longest / 2), boundary(text.len() - longest / 2));
    Cow::Owned(format!(
        "{}\n… {} bytes left out; the HTML report has them …\n{}",
        &text[..start],
        end - start,
        &text[end..]
    ))
}
