//! A page of the manual, with its links rewritten for rustdoc.
//!
//! Pages link to each other by file, which works in the repository. rustdoc has modules instead of
//! those files, and copies neither the pictures nor the rest of the repository.

use std::path::Path;
use std::{env, fs, io};

use base64::prelude::{BASE64_STANDARD, Engine};
use proc_macro2::TokenStream;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};
use quote::ToTokens;
use syn::LitStr;

/// Expands to the text of the page at `path`, which is relative to the package.
pub fn expand(path: &LitStr) -> TokenStream {
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let read = |file: &str| {
        fs::read(Path::new(&package).join(file))
            .map_err(|error| io::Error::other(format!("cannot read {file}: {error}")))
    };
    let page = path.value();
    match read(&page).and_then(|text| relink(&page, &String::from_utf8_lossy(&text), read)) {
        Ok(text) => text.to_token_stream(),
        Err(error) => syn::Error::new(path.span(), error).into_compile_error(),
    }
}

fn relink(
    page: &str,
    text: &str,
    read: impl Fn(&str) -> io::Result<Vec<u8>>,
) -> io::Result<String> {
    let (mut output, mut copied) = (String::new(), 0);
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        let Event::Start(
            Tag::Link {
                link_type,
                dest_url,
                ..
            }
            | Tag::Image {
                link_type,
                dest_url,
                ..
            },
        ) = event
        else {
            continue;
        };
        if dest_url.contains(':') || dest_url.starts_with('#') {
            continue;
        }
        let written = &text[range.clone()];
        let is_plain = link_type == LinkType::Inline && range.start >= copied;
        let Some((label, _)) = written.rsplit_once("](").filter(|_| is_plain) else {
            return Err(io::Error::other(format!(
                "{page}: write `{written}` as `[text](path)`, outside any other link"
            )));
        };
        let (file, anchor) = dest_url.split_at(dest_url.find('#').unwrap_or(dest_url.len()));
        let file = resolve(page, file);

        output += &text[copied..range.start];
        output += &if label.starts_with('!') {
            let kind = file
                .rsplit('.')
                .next()
                .unwrap_or_default()
                .replace("svg", "svg+xml");
            let data = BASE64_STANDARD.encode(read(&file)?);
            format!("{label}](data:image/{kind};base64,{data})")
        } else if let Some(module) = module(&file) {
            format!("{label}]({module}{anchor})")
        } else {
            in_the_repository(&label[1..], &file)
        };
        copied = range.end;
    }
    Ok(output + &text[copied..])
}

/// The path from the package's root to a file that `page` links to.
fn resolve(page: &str, link: &str) -> String {
    let mut parts: Vec<_> = page.split('/').collect();
    parts.pop();
    for part in link.split('/') {
        match part {
            "." | "" => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The module that shows `file`, if it is a page.
fn module(file: &str) -> Option<String> {
    if file == "README.md" {
        return Some("crate".to_owned());
    }
    let name = file.strip_prefix("docs/")?.strip_suffix(".md")?;
    Some(format!("crate::manual::{}", name.replace(['-', '/'], "_")))
}

/// What stands for a link to a file that rustdoc does not show.
fn in_the_repository(label: &str, file: &str) -> String {
    if label.trim_matches('`') == file {
        format!("`{file}`")
    } else {
        format!("{label} (`{file}`)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> io::Result<String> {
        relink("docs/command/tour.md", text, |file| Ok(file.into()))
    }

    #[test]
    fn each_kind_of_link_is_rewritten() {
        for (written, expected) in [
            (
                "[a](../order-rules.md#b)",
                "[a](crate::manual::order_rules#b)",
            ),
            (
                "[`a`](./results.md)",
                "[`a`](crate::manual::command_results)",
            ),
            ("[a](../../README.md#limits)", "[a](crate#limits)"),
            ("[examples/atm](../../examples/atm/)", "`examples/atm`"),
            ("[a story](../../examples/atm)", "a story (`examples/atm`)"),
            (
                "![a](../b.png)",
                "![a](data:image/png;base64,ZG9jcy9iLnBuZw==)",
            ),
        ] {
            let line = |link| format!("See {link} and {link}.");
            assert_eq!(shown(&line(written)).unwrap(), line(expected));
        }
    }

    #[test]
    fn code_and_links_that_already_work_are_left_alone() {
        let text = "[a](#b) [c](https://example.com/d.md) `[e](f.md)`\n\n```text\n[g](h.md)\n```\n";
        assert_eq!(shown(text).unwrap(), text);
    }

    #[test]
    fn a_link_that_cannot_be_rewritten_is_refused() {
        for text in ["[a]\n\n[a]: b.md", "[![a](b.png)](c.md)"] {
            assert!(shown(text).is_err(), "{text}");
        }
    }
}
