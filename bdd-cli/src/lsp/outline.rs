//! A document's headings as symbols.

use bdd_documents::Kind;
use bdd_runner::editor::Heading;
use lsp_types::SymbolKind;
use serde_json::{Value, json};

use super::text::Text;

pub fn nested(headings: &[Heading], text: &Text) -> Vec<Value> {
    let symbol = |heading: &Heading| {
        json!({
            "name": name(heading),
            "kind": kind(heading),
            "range": text.range(heading.span.clone()),
            "selectionRange": text.range(heading.line.clone()),
            "children": nested(&heading.children, text),
        })
    };
    headings.iter().map(symbol).collect()
}

/// For an editor that shows no tree.
pub fn flat(headings: &[Heading], parent: Option<&Heading>, uri: &str, text: &Text) -> Vec<Value> {
    let mut symbols = Vec::new();
    for heading in headings {
        symbols.push(json!({
            "name": name(heading),
            "kind": kind(heading),
            "location": { "uri": uri, "range": text.range(heading.span.clone()) },
            "containerName": parent.map(name).unwrap_or_default(),
        }));
        symbols.extend(flat(&heading.children, Some(heading), uri, text));
    }
    symbols
}

/// The protocol allows no empty name.
fn name(heading: &Heading) -> String {
    match (heading.keyword.trim(), heading.title.trim()) {
        ("", "") => format!("{:?}", heading.kind),
        (only, "") | ("", only) => only.to_owned(),
        (keyword, title) => format!("{keyword}: {title}"),
    }
}

fn kind(heading: &Heading) -> SymbolKind {
    match heading.kind {
        Kind::Feature => SymbolKind::MODULE,
        Kind::Rule => SymbolKind::NAMESPACE,
        Kind::Background => SymbolKind::CONSTRUCTOR,
        Kind::Scenario => SymbolKind::FUNCTION,
        Kind::Examples => SymbolKind::ARRAY,
    }
}
