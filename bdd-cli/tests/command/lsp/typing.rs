//! A seeded session of random typing, in which every answer must fit the text.

use serde_json::{Value, json};

use super::documents::FORMATS;
use super::editor::{Editor, modern, range};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\r\n", "\n- ", "\n* ", "\n  ", "\nWhen ", "\n- When ", "\n* Then ", "\n* And ", "Given ", "I run `",
    "I rnu `ls`", "the output contains ", "`", "\"", "**", "_", " ", "\t", "é", "😀", "İ", "\u{feff}", "\u{a0}", "<a>",
    "\n## Scenario: ", "\n== Scenario: ", "\nScenario Outline: ", "\nExamples:", "\n### Examples:", "\nRule: ",
    "\nBackground:", "\n  | a | b |", "|", "\n```", "\n----", "\n\"\"\"", "<!--", "-->", "\n@tag", "\\", " (fails)",
];

/// The position of an offset, in UTF-16.
fn position(text: &str, offset: usize) -> (u32, u32) {
    let before = text[..offset].replace("\r\n", "\n");
    let lines: Vec<_> = before.split(['\n', '\r']).collect();
    let width = lines[lines.len() - 1].encode_utf16().count();
    (lines.len() as u32 - 1, width as u32)
}

/// Every place where a cursor can be.
fn places(text: &str) -> Vec<usize> {
    let splits_ending = |at: usize| text[..at].ends_with('\r') && text[at..].starts_with('\n');
    (0..=text.len())
        .filter(|&at| text.is_char_boundary(at) && !splits_ending(at))
        .collect()
}

#[track_caller]
fn assert_ranges_fit(answer: &Value, positions: &[(u32, u32)], text: &str) {
    let pair = |it: &Value| {
        Some((
            it["line"].as_u64()? as u32,
            it["character"].as_u64()? as u32,
        ))
    };
    if let (Some(start), Some(end)) = (pair(&answer["start"]), pair(&answer["end"])) {
        let fits = start <= end && positions.contains(&start) && positions.contains(&end);
        assert!(fits, "{answer} in {text:?}");
    }
    let elements = answer.as_array().into_iter().flatten();
    let fields = answer.as_object().into_iter().flat_map(|it| it.values());
    for inner in elements.chain(fields) {
        assert_ranges_fit(inner, positions, text);
    }
}

#[test]
fn random_typing_is_always_answered() {
    let mut random = fastrand::Rng::with_seed(17);
    let mut editor = Editor::with(modern());
    for (name, start) in FORMATS.repeat(6) {
        let mut text = format!("{start}When I run `true`");
        editor.open(name, &text);
        for _ in 0..25 {
            let all = places(&text);
            let first = random.usize(..all.len() * 2).min(all.len() - 1);
            let last = (first + random.usize(..3)).min(all.len() - 1);
            let piece = *random.choice(PIECES).unwrap();
            let replaced = range(position(&text, all[first]), position(&text, all[last]));
            text.replace_range(all[first]..all[last], piece);
            editor.change(json!({ "range": replaced, "text": piece }));

            let positions: Vec<_> = places(&text)
                .iter()
                .map(|&at| position(&text, at))
                .collect();
            let found = editor.diagnostics();
            assert!(!found.to_string().contains("was not checked"), "{text:?}");
            assert_ranges_fit(&found, &positions, &text);
            // Also inside a character, and past the end of a line or of the text.
            let (line, character) = position(&text, all[first] + piece.len());
            let (line, character) = (line + random.u32(..5) / 4, character + random.u32(..3));
            for method in [
                "completion",
                "hover",
                "definition",
                "codeAction",
                "documentSymbol",
            ] {
                assert_ranges_fit(&editor.ask_at(method, line, character), &positions, &text);
            }
        }
        let typed = editor.ask_at("documentSymbol", 0, 0);
        editor.open(name, &text);
        assert_eq!(editor.ask_at("documentSymbol", 0, 0), typed, "{text:?}");
    }
}
