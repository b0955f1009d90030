//! Scenarios among generated Markdown: those that the page shows run, and no others.

use fastrand::Rng;

use crate::{assert_reads, read, summary};

/// Prose that leaves nothing open. `%` stands for the lines of a scenario, which the page does not show as one.
const PROSE: [&str; 27] = [
    "Some *prose*\nover two lines.",
    "- one\n- two\n  1. three\n\n     four",
    "1. ```sh\n   %\n   ```",
    "- - ~~~\n    %\n    ~~~",
    "- an item\n  ```\n  %",
    "10. an item\n\n    ~~~~\n    %\n    ~~~",
    "```\n%\n```",
    "```\n%\n```\t",
    "````md\n```\n%\n```\n````",
    "~~~\n%\n    ~~~\n~~~",
    "> ```\n> %",
    "> A quotation.",
    "<!--\n%\n\n-->",
    "<!-- ``` -->",
    "- an item\n  <!--\n  %\n  -->",
    "<div>\n<!--\n%\n-->\n</div>",
    "Write \\<!-- to open one.",
    "Write `<!--` or <!-- alone.",
    "And --> closes it.",
    "``` a ``` is code.",
    "    ```\n    <!--",
    "<details>\n<summary>More</summary>",
    "<pre>\n```\n\n<b>a</b>\n</pre>",
    "---",
    "A title\n-------",
    "| a | b |\n|---|---|\n| ``` | <!-- |",
    "[a]: <b> '<!--'",
];

const FRONT_MATTER: [&str; 4] = [
    "",
    "---\ntitle: a\n%\n---\n",
    "---\n# Example settings\nnotes:\n  - when ready\n...\n",
    "+++\n%\n+++\n",
];

/// Puts a scenario in the place of `%`, with the same margin on each line.
fn with_hidden_scenario(text: &str) -> String {
    let fill = |line: &str| match line.strip_suffix('%') {
        Some(margin) => format!("{margin}## Scenario: hidden\n{margin}- Given hidden\n"),
        None => format!("{line}\n"),
    };
    text.lines().map(fill).collect()
}

/// A scenario in one of its spellings, and its summary.
fn scenario(number: usize, random: &mut Rng) -> (String, String) {
    let heading = ["## Scenario: %", "Scenario: %\n---", "### Scenario: % ###"][random.usize(..3)];
    let bullet = ["-", "*", "+"][random.usize(..3)];
    let gap = ["\n", "\n\n", "\n<!-- why -->\n"][random.usize(..3)];
    let (end, read) = [
        ("", ""),
        ("\n  wrapped", " wrapped"),
        ("\n  ```\n  # x\n\n  ```", r##" "# x\n""##),
        ("\n~~~\n- y\n~~~", r#" "- y""#),
        ("\n  | k |\n  |---|\n  | v |", r#" [["k"], ["v"]]"#),
    ][random.usize(..5)];
    let heading = heading.replace('%', &number.to_string());
    (
        format!("{heading}{gap}{bullet} Given a{gap}{bullet} Then b{end}\n"),
        format!("{number}: Given a; Then b{read}"),
    )
}

/// A document with `gap` after each of its pieces, and the summaries of its scenarios.
fn document(random: &mut Rng, gap: fn(&mut Rng) -> &'static str) -> (String, Vec<String>) {
    let mut text = with_hidden_scenario(FRONT_MATTER[random.usize(..FRONT_MATTER.len())]);
    text += "# Feature: f\n";
    let mut expected = Vec::new();
    for number in 0..random.usize(1..4) {
        // A rule ends the scenario above in both formats, so no step takes a block of the prose.
        text += "\n## Rule: r\n";
        for _ in 0..random.usize(..4) {
            text += &with_hidden_scenario(PROSE[random.usize(..PROSE.len())]);
            text += gap(random);
        }
        let (written, summary) = scenario(number, random);
        text += &written;
        expected.push(summary);
    }
    (text, expected)
}

#[test]
fn scenarios_among_prose_all_run() {
    let mut random = Rng::with_seed(12);
    for _ in 0..400 {
        let (text, expected) = document(&mut random, |_| "\n<!-- next -->\n\n");
        let expected: Vec<_> = expected.iter().map(String::as_str).collect();
        assert_reads("md", &text, &expected);
        assert_reads("feature.md", &text, &expected);
    }
}

/// Without a gap, a piece may swallow the next. Then the document must be refused.
#[test]
fn no_scenario_vanishes_where_pieces_touch() {
    const COUNT: usize = 2000;
    let mut random = Rng::with_seed(13);
    let mut accepted = 0;
    for _ in 0..COUNT {
        let (text, expected) = document(&mut random, |random| ["", "\n"][random.usize(..2)]);
        if let Ok(document) = read("md", &text) {
            let found: Vec<_> = document.pickles().iter().map(summary).collect();
            assert_eq!(found, expected, "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > COUNT / 2, "{accepted}");
}
