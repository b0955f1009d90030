//! Messages, limits, and documents that nobody would write.

use std::fs;
use std::time::{Duration, Instant};

use bdd_documents::read::MAX_BYTES;

use crate::{assert_refuses, read, summary};

/// Each ending, with the lines up to a first step.
const FORMATS: [(&str, &str); 4] = [
    ("feature", "Feature:\nScenario:\nGiven <a>\n"),
    ("feature.md", "# Feature:\n## Scenario:\n* Given <a>\n"),
    ("md", "# Scenario:\n- Given <a>\n"),
    ("adoc", "= Scenario:\n- Given <a>\n"),
];

#[test]
fn each_error_shows_its_line_without_control_characters() {
    let error = read::text(
        "a\u{7}.md",
        "# Scenario\n-\tThn \u{1b}[2J\u{202e}\n```".to_owned(),
    )
    .unwrap_err();
    let expected = "\
a�.md:2:3: this keyword is misspelt, so the line would not count
  | -\tThn �[2J�
  |  \t^
  help: write `Then` exactly so, with a plain space or a colon after it; if this is prose, reword it
a�.md:3:1: this block is never closed
  | ```
  | ^
  help: end it with a line of ```";
    assert_eq!(error.to_string(), expected);
    assert!(
        !read("adoc", "|===\u{1b}[2J")
            .unwrap_err()
            .to_string()
            .contains('\u{1b}')
    );
}

#[test]
fn a_flood_of_errors_gives_a_short_message() {
    let message = read("feature", &format!("{}\n", "x".repeat(1000)).repeat(2000))
        .unwrap_err()
        .to_string();
    assert!(
        message.len() < 20_000 && message.ends_with("a.feature: and at least 950 more"),
        "{message}"
    );
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let path = format!("{}/latin-1.feature", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, b"Feature:\r\n Scenario: caf\xe9\r\n").unwrap();
    let message = read::file(&path).unwrap_err().to_string();
    assert!(
        message.starts_with(&format!(
            "{path}:2:15: this file is not UTF-8\n  |  Scenario: caf�\n"
        )),
        "{message}"
    );
    assert!(
        read::file("missing.md")
            .unwrap_err()
            .to_string()
            .ends_with("check the path and its permissions")
    );
    assert_refuses("txt", "", &["0:0 UnknownFormat"]);
}

#[test]
fn a_document_past_a_limit_is_refused() {
    assert_refuses("md", &" ".repeat(MAX_BYTES + 1), &["0:0 TooLarge"]);
    for (ending, start) in FORMATS {
        let table = format!("{start}{}", "  |a|b|\n".repeat(333_334));
        assert_refuses(ending, &table, &["0:0 TooManyCells"]);
    }
    let outline =
        |steps: &str, rows: &str| format!("Feature:\nScenario:\n{steps}\nExamples:\n|a|\n{rows}");
    assert!(
        read(
            "feature",
            &outline(&"* a\n".repeat(1000), &"|1|\n".repeat(1000))
        )
        .is_ok()
    );
    for text in [
        outline(&"* a\n".repeat(1000), &"|1|\n".repeat(1001)),
        outline(
            &format!("* {}", "<a>".repeat(20_000)),
            &format!("|{}|", "x".repeat(20_000)),
        ),
    ] {
        assert_refuses("feature", &text, &["2:1 ExpandsTooFar"]);
    }
}

/// The syntax of every format, in pieces.
#[rustfmt::skip]
const PIECES: [&str; 66] = [
    "\n", "\r\n", "\r", " ", "\t", "\u{a0}", "\u{feff}", "\0", "é", "İ", "🥒", "a", ":", "#", "=", "-", "*", "_", "`", "\\",
    "|", "@", "<", "<a>", "`@t`", "<!--", "-->", "[", "]", "1. ", "a <!--\n", "*a ", "\n```", "\n~~~", "\n\"\"\"", "\n----\n",
    "\n////\n", "\n|===\n", "\n[cols=2]\n", "\n[comment]\n", "\n  | a |", "\n  | --- |", "\n@t", "\n# language: ja\n",
    "\nFeature:", "\nRule:", "\nBackground:", "\nScenario:", "\nExamples:", "\nThen a", "\n# Feature:", "\n# Rule:",
    "\n# Background:", "\n# Scenario:", "\n# Examples:", "\n- Then a",
    "\n\n", "\n    ", "\n> ", "<pre>", "\n---\n", "\n+\n", "\n====\n", "\n  ```\n", "\n- ```\n", "\nifdef::a[]\n",
];

/// Reads and expands `text`, or shows its errors. Says whether it was read.
fn exercise(ending: &str, text: &str) -> bool {
    match read(ending, text) {
        Ok(document) => {
            for pickle in document.pickles() {
                assert!(summary(&pickle).contains(':'));
                let mut blocks = pickle
                    .steps()
                    .into_iter()
                    .filter_map(|step| step.doc_string);
                assert!(
                    blocks.all(|block| text[block.span.end..]
                        .trim_start()
                        .starts_with(&block.delimiter)),
                    "{text:?}"
                );
            }
            true
        }
        Err(error) => {
            let message = error.to_string();
            assert!(
                !message.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')),
                "{message:?}"
            );
            assert!(
                error.errors.is_sorted_by_key(|error| error.at) && error.errors[0].at.line > 0,
                "{text:?}"
            );
            false
        }
    }
}

#[test]
fn random_documents_are_read_or_refused() {
    const COUNT: usize = 10_000;
    let mut random = fastrand::Rng::with_seed(5);
    let mut below = |limit| random.usize(..limit);
    for (ending, start) in FORMATS {
        let mut accepted = 0;
        for _ in 0..COUNT {
            let mut text = ["", start, start][below(3)].to_owned();
            text.extend((0..below(24)).map(|_| PIECES[below(PIECES.len())]));
            accepted += usize::from(exercise(ending, &text));
        }
        assert!(
            (COUNT / 20..COUNT * 19 / 20).contains(&accepted),
            "{accepted} of {ending} were read"
        );
    }
}

#[test]
fn time_grows_in_line_with_size() {
    for (ending, start) in FORMATS {
        for piece in PIECES {
            let time = |count| {
                let (text, started) = (
                    format!("{start}- Then {}", piece.repeat(count)),
                    Instant::now(),
                );
                exercise(ending, &text);
                exercise(ending, &text.replacen("- Then ", "", 1));
                started.elapsed()
            };
            // A busy machine may slow one attempt, but not all.
            let is_linear = |_| time(4000) < time(250) * 64 + Duration::from_millis(1);
            assert!((0..10).any(is_linear), "{piece:?} in {ending}");
        }
    }
}
