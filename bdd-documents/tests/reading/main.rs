//! What each format reads, and what it refuses.

mod asciidoc;
mod bad_input;
mod gherkin;
mod gherkin_markdown;
mod markdown;
mod outlines;
mod pages;
mod transcripts;

use bdd_documents::read::{self, FileError};
use bdd_documents::{Document, Pickle};

fn read(ending: &str, text: &str) -> Result<Document, FileError> {
    read::text(&format!("a.{ending}"), text.to_owned())
}

/// As `title @tag: Given step [["cell"]] json"block"; Then step`.
fn summary(pickle: &Pickle<'_>) -> String {
    let tags: String = pickle
        .tags()
        .iter()
        .flat_map(|tag| [" ", &tag.name])
        .collect();
    let steps = pickle.steps().into_iter().map(|step| {
        let table = step.table.map(|table| format!(" {:?}", table.cells()));
        let block = step.doc_string.map(|block| {
            format!(
                " {}{:?}",
                block.media_type.unwrap_or_default(),
                block.content
            )
        });
        format!(
            "{}{}{}{}",
            step.source.keyword,
            step.text,
            table.unwrap_or_default(),
            block.unwrap_or_default()
        )
    });
    format!(
        "{}{tags}: {}",
        pickle.title(),
        steps.collect::<Vec<_>>().join("; ")
    )
}

/// Checks the scenarios of `text`, also as Windows and old Macs would save it.
#[track_caller]
fn assert_reads(ending: &str, text: &str, expected: &[&str]) {
    for text in [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
    ] {
        let document = read(ending, &text).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(
            document.pickles().iter().map(summary).collect::<Vec<_>>(),
            expected,
            "{text:?}"
        );
    }
}

/// Checks each error, as `line:column ErrorKind`.
#[track_caller]
fn assert_refuses(ending: &str, text: &str, expected: &[&str]) {
    let error = read(ending, text).expect_err(text);
    let found = error
        .errors
        .iter()
        .map(|it| format!("{}:{} {:?}", it.at.line, it.at.column, it.kind));
    assert_eq!(found.collect::<Vec<_>>(), expected, "{error}");
}

#[test]
fn a_block_knows_its_bytes_in_the_file() {
    for (ending, start, fence) in [
        ("feature", "Feature: é\nScenario:\nThen a", "\"\"\""),
        ("feature.md", "# Feature: é\n## Scenario:\n* Then a", "```"),
        ("md", "# Scenario: é\n- Then a\n\nProse.", "~~~"),
        ("adoc", "= Scenario: é\n- Then a", "----"),
    ] {
        for (mark, newline) in [("", "\n"), ("\u{feff}", "\r\n")] {
            let fence = if ending == "adoc" {
                fence.to_owned()
            } else {
                format!("  {fence}")
            };
            for lines in ["", "\n", "  ü \n\n    b\n"] {
                let [before, lines, after] = [
                    &format!("{mark}{start}\n{fence}\n"),
                    lines,
                    &format!("{fence}\n"),
                ]
                .map(|part| part.replace('\n', newline));
                let document = read(ending, &format!("{before}{lines}{after}")).unwrap();
                let span = document.pickles()[0].steps()[0]
                    .doc_string
                    .clone()
                    .unwrap()
                    .span;
                let text = &document.text;
                assert_eq!(
                    [&text[..span.start], &text[span.clone()], &text[span.end..]],
                    [before, lines, after]
                );
            }
        }
    }
}
