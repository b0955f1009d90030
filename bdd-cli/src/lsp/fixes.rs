//! The quick fixes of an undefined step.

use std::path::{Path, PathBuf};

use bdd_runner::editor::{Analysis, Definition, Diagnostic};
use lsp_types::{Position, Range, TextEdit};
use serde_json::{Value, json};

use super::client::Client;
use super::document::{Document, diagnostic};
use super::uri;

/// Has the editor apply its argument, for those that take no edit in a code action.
pub const APPLY: &str = "bdd.applyEdit";
/// Shows its argument as a message.
pub const SHOW: &str = "bdd.showDefinition";

/// The fixes of one diagnostic. `steps_file` is where a new definition would go.
pub fn of(
    found: &Diagnostic,
    document: &Document,
    steps_file: Option<&Path>,
    client: Client,
) -> Vec<Value> {
    let mut fixes = Vec::new();
    for wording in &found.wordings {
        let edit = TextEdit::new(document.text.range(found.span.clone()), wording.clone());
        let edit = json!({ "changes": { &document.uri: [edit] } });
        fixes.push((format!("Change to: {wording}"), APPLY, edit));
    }
    // Outside a Cargo project there is nowhere to put a definition.
    if let Some(snippet) = &found.snippet
        && workspace_of(&document.path).is_some()
    {
        if let Some(file) = steps_file {
            let shown = workspace_of(file).and_then(|root| file.strip_prefix(root).ok());
            let title = format!("Define this step in {}", shown.unwrap_or(file).display());
            fixes.push((title, APPLY, append(file, snippet)));
        }
        let title = "Show a definition for this step".to_owned();
        fixes.push((title, SHOW, json!(snippet)));
    }
    let action = |(title, command, argument): (String, &str, Value)| {
        let as_command = json!({ "title": title, "command": command, "arguments": [argument] });
        if !client.has_action_literals {
            return as_command;
        }
        let fixed = [diagnostic(found, &document.text)];
        let mut action = json!({ "title": title, "kind": "quickfix", "diagnostics": fixed });
        match command {
            APPLY => action["edit"] = argument,
            _ => action["command"] = as_command,
        }
        action
    };
    fixes.into_iter().map(action).collect()
}

/// The editor's copy of the file may be longer than the saved one. A line past its end means its end.
fn append(file: &Path, snippet: &str) -> Value {
    let end = Position::new(i32::MAX as u32 - 1, 0);
    let edit = TextEdit::new(Range::new(end, end), format!("\n{snippet}"));
    json!({ "changes": { uri::of(file): [edit] } })
}

/// The file that defines the step closest to `found`, or else any step. It is one of the workspace's own.
pub fn steps_file(
    found: &Diagnostic,
    document: &Path,
    analysis: &Analysis,
    all: &[Definition],
) -> Option<PathBuf> {
    let root = workspace_of(document)?.canonicalize().ok()?;
    let mut steps: Vec<_> = analysis.steps.iter().collect();
    steps.sort_by_key(|step| step.span.start.abs_diff(found.span.start));
    let definitions = steps.iter().flat_map(|step| &step.definitions).chain(all);
    let mut files = definitions.filter_map(|it| Some(&it.location.as_ref()?.file));
    files.find(|file| is_written_in(&root, file)).cloned()
}

fn workspace_of(file: &Path) -> Option<&Path> {
    (file.ancestors()).find(|folder| folder.join("Cargo.lock").is_file())
}

/// Cargo marks its target directory and each vendored crate, where an edit would be lost.
fn is_written_in(root: &Path, file: &Path) -> bool {
    let is_cargos = |folder: &Path| {
        let marks = ["CACHEDIR.TAG", ".cargo-checksum.json"];
        marks.iter().any(|mark| folder.join(mark).exists())
    };
    file.canonicalize().is_ok_and(|file| {
        let mut folders = file.ancestors().take_while(|folder| *folder != root);
        file.starts_with(root) && !folders.any(is_cargos)
    })
}
