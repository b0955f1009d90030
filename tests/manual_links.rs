//! The manual holds together: its links resolve in the repository and in rustdoc's output, and no page is forgotten.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The files with this extension in `folder` and below it.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| {
        if path.is_dir() {
            files(&path, extension)
        } else {
            vec![path]
        }
    });
    paths
        .filter(|path| path.extension().is_some_and(|it| it == extension))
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

fn resolves(link: &str, page: &Path, anchors: fn(&str) -> Vec<String>) -> bool {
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
    for page in files(&root.join("docs"), "md")
        .into_iter()
        .chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name)))
    {
        for link in links(&fs::read_to_string(&page).unwrap())
            .iter()
            .filter(|link| !link.contains("://"))
        {
            checked += 1;
            broken.extend(
                (!resolves(link, &page, anchors)).then(|| format!("{}: {link}", page.display())),
            );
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
    assert!(resolves("#documentation", &readme, anchors));
    assert!(
        !resolves("#no-such-heading", &readme, anchors)
            && !resolves("docs/no-such-page.md", &readme, anchors)
    );
}

/// A folder of pages needs only its first in the README.
#[test]
fn every_page_is_in_the_readme_and_has_a_module() {
    let (listed, modules) = (
        links(include_str!("../README.md")),
        include_str!("../src/manual.rs"),
    );
    for page in files(&Path::new(ROOT).join("docs"), "md") {
        let name = page
            .strip_prefix(ROOT)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/");
        assert!(
            name.matches('/').count() > 1 || listed.contains(&name),
            "the README does not link to {name}"
        );
        assert!(
            modules.contains(&name),
            "src/manual.rs has no module for {name}"
        );
    }
}

/// The values of an attribute in the part of a rustdoc page that holds its text.
fn attributes<'a>(html: &'a str, name: &str) -> Vec<&'a str> {
    let (_, text) = html.split_once("id=\"main-content\"").unwrap();
    let start = format!(" {name}=\"");
    let values = text
        .match_indices(&start)
        .map(|(at, _)| &text[at + start.len()..]);
    values.filter_map(|rest| rest.split('"').next()).collect()
}

#[test]
#[ignore = "needs a minute to build the documentation"]
fn every_link_and_anchor_resolves_in_the_output_of_rustdoc() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let built = Command::new(env!("CARGO"))
        .args(["doc", "--no-deps", "--features", "manual", "--target-dir"])
        .arg(target)
        .current_dir(ROOT)
        .env("RUSTDOCFLAGS", "-D warnings")
        .status();
    assert!(built.unwrap().success());

    let mut pages = files(&target.join("doc/bdd/manual"), "html");
    pages.push(target.join("doc/bdd/index.html"));
    let (mut checked, mut broken) = (0, Vec::new());
    for page in pages {
        let html = fs::read_to_string(&page).unwrap();
        for link in [attributes(&html, "href"), attributes(&html, "src")].concat() {
            // The anchors of a source file are ranges of lines, which a script finds.
            if link.contains("://") || link.starts_with("data:") || link.contains(".rs.html#") {
                continue;
            }
            let ids = |html: &str| {
                attributes(html, "id")
                    .into_iter()
                    .map(str::to_owned)
                    .collect()
            };
            checked += 1;
            broken.extend(
                (!resolves(link, &page, ids)).then(|| format!("{}: {link}", page.display())),
            );
        }
    }
    assert!(
        checked > 200 && broken.is_empty(),
        "of {checked} links, these are broken: {broken:#?}"
    );
}

/// rustdoc passes over a module in silence if it misreads its `cfg`, and then no example can fail.
#[test]
#[ignore = "needs a minute to build the workspace's libraries"]
fn rustdoc_finds_the_examples_of_every_page() {
    let listed = Command::new(env!("CARGO"))
        .args(["test", "--workspace", "--doc", "--", "--list"])
        .current_dir(ROOT)
        .output();
    let listed = String::from_utf8(listed.unwrap().stdout).unwrap();
    for page in files(&Path::new(ROOT).join("docs"), "md") {
        let name = page.file_name().unwrap().to_string_lossy();
        let examples = fs::read_to_string(&page)
            .unwrap()
            .matches("```rust")
            .count();
        assert_eq!(
            listed.matches(&format!("/{name} - ")).count(),
            examples,
            "{name}"
        );
    }
}
