//! Offers the steps that fit a keyword, and the keywords themselves.

use std::collections::HashSet;
use std::fmt::Write;

use bdd_runner::editor::{Definition, Part};
use bdd_runtime::Role;
use lsp_types::{
    CompletionItem, CompletionItemKind, Documentation, InsertTextFormat, MarkupContent, MarkupKind,
    Range, TextEdit,
};

use super::client::Client;

pub fn keywords(keywords: &[&str], range: Range) -> Vec<CompletionItem> {
    let item = |keyword: &&str| CompletionItem {
        label: keyword.trim_end().to_owned(),
        kind: Some(CompletionItemKind::KEYWORD),
        text_edit: Some(TextEdit::new(range, (*keyword).to_owned()).into()),
        ..CompletionItem::default()
    };
    keywords.iter().map(item).collect()
}

/// Without a role, as after `*`, every step fits.
pub fn steps(
    definitions: &[Definition],
    role: Option<Role>,
    range: Range,
    client: Client,
) -> Vec<CompletionItem> {
    let mut seen = HashSet::new();
    definitions
        .iter()
        .filter(|definition| role.is_none_or(|role| definition.roles.contains(&role)))
        .map(|definition| step(definition, range, client))
        .filter(|item| !item.label.is_empty() && seen.insert(item.label.clone()))
        .collect()
}

fn step(definition: &Definition, range: Range, client: Client) -> CompletionItem {
    let label = plain(&definition.parts);
    let (format, new_text) = if client.has_snippets {
        (InsertTextFormat::SNIPPET, snippet(&definition.parts))
    } else {
        (InsertTextFormat::PLAIN_TEXT, label.clone())
    };
    let documentation = (!definition.doc.is_empty()).then(|| {
        let value = definition.doc.clone();
        if client.markdown_in_completion {
            let kind = MarkupKind::Markdown;
            Documentation::MarkupContent(MarkupContent { kind, value })
        } else {
            Documentation::String(value)
        }
    });
    CompletionItem {
        label,
        kind: Some(CompletionItemKind::FUNCTION),
        documentation,
        insert_text_format: Some(format),
        text_edit: Some(TextEdit::new(range, new_text).into()),
        ..CompletionItem::default()
    }
}

fn plain(parts: &[Part]) -> String {
    let written = |part: &Part| match part {
        Part::Text(text) => text.clone(),
        Part::Placeholder(name) => format!("{{{name}}}"),
    };
    parts.iter().map(written).collect()
}

/// A tab stop keeps its braces, so the snippet reads as its label. Neovim matches a shorter one by its first word alone.
fn snippet(parts: &[Part]) -> String {
    let escape = |text: &str| {
        text.replace('\\', r"\\")
            .replace('$', r"\$")
            .replace('}', r"\}")
    };
    let mut snippet = String::new();
    let mut stops = 0;
    for part in parts {
        match part {
            Part::Text(text) => snippet += &escape(text),
            Part::Placeholder(name) => {
                stops += 1;
                let placeholder = escape(&format!("{{{name}}}"));
                _ = write!(snippet, "${{{stops}:{placeholder}}}");
            }
        }
    }
    snippet
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wording_stays_text_in_a_snippet() {
        let text = |text: &str| Part::Text(text.to_owned());
        let value = |name: &str| Part::Placeholder(name.to_owned());
        let parts = [text("$"), value("sum"), text(r" in ${a}\"), value("}")];
        assert_eq!(snippet(&parts), r"\$${1:{sum\}} in \${a\}\\${2:{\}\}}");
    }
}
