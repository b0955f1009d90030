//! The manual holds together: its links resolve, and no page is forgotten.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The Markdown files in `folder` and below it.
fn pages(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| {
        if path.is_dir() {
            pages(&path)
        } else {
            vec![path]
        }
    });
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

/// Where the links and images of a page point.
fn links(page: &str) -> Vec<String> {
    let target = |event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(dest_url.into_string())
        }
        _ => None,
    };
    Parser::new_ext(page, Options::ENABLE_TABLES)
        .filter_map(target)
        .collect()
}

/// The anchors that GitHub gives to the headings of a page.
fn anchors(page: &str) -> Vec<String> {
    let (mut anchors, mut text) = (Vec::new(), String::new());
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Text(words) | Event::Code(words) => text.push_str(&words.to_lowercase()),
            Event::End(TagEnd::Heading(_)) => {
                anchors.push(
                    text.replace(' ', "-")
                        .replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""),
                );
            }
            _ => {}
        }
    }
    anchors
}

fn resolves(link: &str, page: &Path) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() {
        page.to_owned()
    } else {
        page.parent().unwrap().join(file)
    };
    let has_anchor = || {
        fs::read_to_string(&target).is_ok_and(|text| anchors(&text).iter().any(|it| it == anchor))
    };
    target.exists() && (anchor.is_empty() || has_anchor())
}

#[test]
fn every_relative_link_and_anchor_resolves() {
    let root = Path::new(ROOT);
    let (mut checked, mut broken) = (0, Vec::new());
    for page in pages(&root.join("docs"))
        .into_iter()
        .chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name)))
    {
        for link in links(&fs::read_to_string(&page).unwrap())
            .iter()
            .filter(|link| !link.contains("://"))
        {
            checked += 1;
            broken.extend((!resolves(link, &page)).then(|| format!("{}: {link}", page.display())));
        }
    }
    assert!(
        checked > 50 && broken.is_empty(),
        "of {checked} links, these are broken: {broken:#?}"
    );
}

#[test]
fn a_missing_file_or_heading_is_noticed() {
    let readme = Path::new(ROOT).join("README.md");
    assert!(resolves("#documentation", &readme));
    assert!(!resolves("#no-such-heading", &readme) && !resolves("docs/no-such-page.md", &readme));
}

/// A folder of pages needs only its first in the README.
#[test]
fn every_page_is_in_the_readme_and_its_examples_are_compiled() {
    let (listed, doctests) = (
        links(include_str!("../README.md")),
        include_str!("../src/manual.rs"),
    );
    for page in pages(&Path::new(ROOT).join("docs")) {
        let name = page
            .strip_prefix(ROOT)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/");
        assert!(
            name.matches('/').count() > 1 || listed.contains(&name),
            "the README does not link to {name}"
        );
        let has_examples = fs::read_to_string(&page).unwrap().contains("```rust");
        assert!(
            !has_examples || doctests.contains(&name),
            "src/manual.rs does not compile the examples of {name}"
        );
    }
}
