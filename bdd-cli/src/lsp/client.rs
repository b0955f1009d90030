//! What the editor said that it can do.

use serde_json::Value;

use super::text::Encoding;

/// The default is an editor that has only what the protocol requires.
#[derive(Clone, Copy, Default)]
pub struct Client {
    pub encoding: Encoding,
    pub has_snippets: bool,
    pub markdown_in_hover: bool,
    pub markdown_in_completion: bool,
    pub has_nested_outline: bool,
    /// A code action may be an edit, and not only a command.
    pub has_action_literals: bool,
}

impl Client {
    /// Reads each capability alone, so that an odd one among the hundreds of others does no harm.
    pub fn of(initialize: &Value) -> Self {
        let capabilities = &initialize["capabilities"];
        let document = &capabilities["textDocument"];
        let item = &document["completion"]["completionItem"];
        let has_markdown = |formats| strings(formats).any(|format| format == "markdown");
        Self {
            encoding: strings(&capabilities["general"]["positionEncodings"])
                .find_map(Encoding::named)
                .unwrap_or_default(),
            has_snippets: item["snippetSupport"] == true,
            markdown_in_hover: has_markdown(&document["hover"]["contentFormat"]),
            markdown_in_completion: has_markdown(&item["documentationFormat"]),
            has_nested_outline: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"]
                == true,
            has_action_literals: document["codeAction"]["codeActionLiteralSupport"].is_object(),
        }
    }
}

fn strings(array: &Value) -> impl Iterator<Item = &str> {
    let values = array.as_array().into_iter().flatten();
    values.filter_map(Value::as_str)
}
