//! Tags that link to a tracker.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// Makes a link of each tag that starts with a prefix.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TagLink {
    /// With its `@`.
    prefix: String,
    /// Its `{}` stands for what follows the prefix.
    url: String,
}

impl TagLink {
    /// The `@` of the prefix is optional.
    pub fn new(prefix: &str, url: &str) -> Result<Self, Error> {
        if prefix.contains(char::is_whitespace) {
            return Err(Error::TagLinkPrefix(prefix.to_owned()));
        }
        if !is_on_the_web(url) || !url.contains("{}") {
            return Err(Error::TagLinkAddress(url.to_owned()));
        }
        Ok(Self {
            prefix: format!("@{}", prefix.trim_start_matches('@')),
            url: url.to_owned(),
        })
    }

    /// Adds links, each in place of an earlier one with its prefix.
    pub(crate) fn merge(links: &mut Vec<Self>, later: Vec<Self>) {
        for link in later {
            links.retain(|earlier| earlier.prefix != link.prefix);
            links.push(link);
        }
    }

    /// Where `tag` leads. The longest prefix counts, and of two that are equal, the later.
    pub(crate) fn address(links: &[Self], tag: &str) -> Option<String> {
        let link = links
            .iter()
            .filter(|link| tag.len() > link.prefix.len() && tag.starts_with(&link.prefix))
            .max_by_key(|link| link.prefix.len())?;
        let mut rest = String::new();
        for byte in tag[link.prefix.len()..].bytes() {
            if byte.is_ascii_alphanumeric() || b"-_.!~*'()".contains(&byte) {
                rest.push(char::from(byte));
            } else {
                rest += &format!("%{byte:02X}");
            }
        }
        // A link that was read from a journal has not been through `new`.
        Some(link.url.replace("{}", &rest)).filter(|url| is_on_the_web(url))
    }
}

impl FromStr for TagLink {
    type Err = Error;

    /// Reads `PREFIX=URL`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (prefix, url) = text.split_once('=').ok_or(Error::TagLinkShape)?;
        Self::new(prefix, url)
    }
}

/// Whether it is an address of the web that can stand between `<` and `>` in Markdown.
pub(crate) fn is_on_the_web(url: &str) -> bool {
    (url.starts_with("https://") || url.starts_with("http://"))
        && !url.contains(|c: char| c.is_control() || matches!(c, ' ' | '<' | '>' | '\\' | '`'))
}

#[cfg(test)]
mod tests {
    use super::TagLink;

    #[test]
    fn the_longest_prefix_gives_the_address() {
        let links = ["J=https://a.example/{}", "@JIRA-=https://b.example/?id={}"];
        let links = links.map(|text| text.parse::<TagLink>().unwrap());
        let address = |tag| TagLink::address(&links, tag);
        assert_eq!(address("@JIRA-7").unwrap(), "https://b.example/?id=7");
        assert_eq!(address("@J/é>").unwrap(), "https://a.example/%2F%C3%A9%3E");
        assert_eq!((address("@J"), address("@slow")), (None, None));
    }

    #[test]
    fn a_link_that_could_not_work_is_refused() {
        for text in [
            "J",
            "J=javascript:{}",
            "J=https://a.example",
            "a b=https://a.example/{}",
        ] {
            assert!(text.parse::<TagLink>().is_err(), "{text}");
        }
    }
}
