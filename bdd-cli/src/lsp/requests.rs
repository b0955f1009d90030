//! The requests about one document.

use bdd_documents::read::{self, Typing};
use lsp_types::{Position, Range};
use serde_json::{Value, json};

use super::client::Client;
use super::document::Document;
use super::project::Project;
use super::refusal::{Refusal, field};
use super::{completion, fixes, navigation, outline};

pub struct Question<'a> {
    pub document: &'a mut Document,
    pub params: &'a Value,
    pub project: &'a mut Project,
    pub client: Client,
}

pub fn definition(asked: Question<'_>) -> Result<Value, Refusal> {
    let cursor = field(asked.params, "/position")?;
    let (document, analysis) = asked.document.analysed(asked.project);
    let step = navigation::step_at(analysis, &document.text, cursor);
    let places = step.map(|step| navigation::definitions(step, asked.client.encoding));
    Ok(json!(places))
}

pub fn hover(asked: Question<'_>) -> Result<Value, Refusal> {
    let cursor = field(asked.params, "/position")?;
    let (document, analysis) = asked.document.analysed(asked.project);
    let step = navigation::step_at(analysis, &document.text, cursor);
    let hover = step.and_then(|step| navigation::hover(step, &document.text, asked.client));
    Ok(json!(hover))
}

pub fn symbols(asked: Question<'_>) -> Result<Value, Refusal> {
    let (document, analysis) = asked.document.analysed(asked.project);
    Ok(Value::Array(if asked.client.has_nested_outline {
        outline::nested(&analysis.outline, &document.text)
    } else {
        outline::flat(&analysis.outline, None, &document.uri, &document.text)
    }))
}

pub fn completions(asked: Question<'_>) -> Result<Value, Refusal> {
    let position: Position = field(asked.params, "/position")?;
    let Document {
        text, format, path, ..
    } = &*asked.document;
    let cursor = text.offset(position);
    let items = match read::typing(*format, &text.as_str()[..cursor]) {
        None => Vec::new(),
        Some(Typing::Keyword { start, keywords }) => {
            completion::keywords(&keywords, text.range(start..cursor))
        }
        Some(Typing::Text { start, role }) => {
            // A wording is a whole step, so it also replaces a quote that the editor closed by itself.
            let range = text.range(start..text.line(position.line).end.max(cursor));
            completion::steps(&asked.project.definitions(path), role, range, asked.client)
        }
    };
    Ok(json!(items))
}

/// The fixes of the diagnostics on the selected lines.
pub fn code_actions(asked: Question<'_>) -> Result<Value, Refusal> {
    let range: Range = field(asked.params, "/range")?;
    let mut actions = Vec::new();
    let kinds = asked.params["context"]["only"].as_array();
    if kinds.is_some_and(|kinds| !kinds.iter().any(|kind| kind == "quickfix" || kind == "")) {
        return Ok(Value::Array(actions));
    }
    let (document, analysis) = asked.document.analysed(asked.project);
    let text = &document.text;
    let (start, end) = (
        text.line(range.start.line).start,
        text.line(range.end.line).end,
    );
    let mut definitions = None;
    for found in &analysis.diagnostics {
        if found.span.start <= end && start <= found.span.end {
            let file = found.snippet.as_ref().and_then(|_| {
                let path = &document.path;
                let all = definitions.get_or_insert_with(|| asked.project.definitions(path));
                fixes::steps_file(found, path, analysis, all)
            });
            actions.extend(fixes::of(found, document, file.as_deref(), asked.client));
        }
    }
    Ok(Value::Array(actions))
}
