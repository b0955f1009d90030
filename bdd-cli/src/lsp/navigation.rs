//! From a step to its definition: where it is, and what its doc comment says.

use std::fs;

use bdd_documents::At;
use bdd_runner::editor::{Analysis, Definition, Location, Step};
use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};
use serde_json::{Value, json};

use super::client::Client;
use super::text::{Encoding, Text};
use super::uri;

/// The step on the cursor's line, so that its bullet and its indentation count too.
pub fn step_at<'a>(analysis: &'a Analysis, text: &Text, cursor: Position) -> Option<&'a Step> {
    let line = text.line(cursor.line);
    let mut steps = analysis.steps.iter();
    steps.find(|step| step.span.start <= line.end && line.start < step.span.end)
}

pub fn definitions(step: &Step, encoding: Encoding) -> Vec<Value> {
    let locations = step.definitions.iter().flat_map(|it| &it.location);
    let mut places: Vec<_> = locations.map(|it| place(it, encoding)).collect();
    places.dedup();
    places
}

fn place(location: &Location, encoding: Encoding) -> Value {
    let Location { file, line, column } = location;
    // The file is only read to count the column as the editor does.
    let position = match fs::read_to_string(file) {
        Ok(source) => {
            let source = Text::new(source, encoding);
            let (line, column) = (*line, *column);
            source.position(source.offset_at(At { line, column }))
        }
        Err(_) => Position::new(line.saturating_sub(1), 0),
    };
    json!({ "uri": uri::of(file), "range": { "start": position, "end": position } })
}

pub fn hover(step: &Step, text: &Text, client: Client) -> Option<Hover> {
    let (kind, rule) = match client.markdown_in_hover {
        true => (MarkupKind::Markdown, "\n\n---\n\n"),
        false => (MarkupKind::PlainText, "\n\n"),
    };
    let described: Vec<_> = (step.definitions.iter())
        .map(|definition| describe(definition, client.markdown_in_hover))
        .collect();
    let value = described.join(rule);
    (!value.is_empty()).then(|| Hover {
        contents: HoverContents::Markup(MarkupContent { kind, value }),
        range: Some(text.range(step.span.clone())),
    })
}

fn describe(Definition { pattern, doc, .. }: &Definition, as_markdown: bool) -> String {
    let described = if as_markdown {
        // The fence is longer than any run of backticks in the pattern.
        let longest = pattern.split(|c| c != '`').map(str::len).max();
        let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
        format!("{fence}text\n{pattern}\n{fence}\n\n{doc}")
    } else {
        format!("{pattern}\n\n{doc}")
    };
    described.trim_end().to_owned()
}
