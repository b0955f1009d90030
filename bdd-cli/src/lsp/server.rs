//! The open documents, and what each message does with them.

use std::collections::BTreeMap;

use lsp_server::{Notification, Request};
use lsp_types::{MessageType, Range, ShowMessageParams, TextDocumentContentChangeEvent};
use serde_json::{Value, json};

use super::client::Client;
use super::document::{Document, diagnostic};
use super::project::Project;
use super::refusal::{Refusal, field, guarded};
use super::requests::Question;
use super::text::Text;
use super::transport::send;
use super::{fixes, requests};

pub struct Server {
    client: Client,
    project: Project,
    /// By their URIs.
    documents: BTreeMap<String, Document>,
    requests_sent: i32,
}

impl Server {
    pub fn new(project: Project) -> Self {
        Self {
            client: Client::default(),
            project,
            documents: BTreeMap::new(),
            requests_sent: 0,
        }
    }

    pub fn initialize(&mut self, client: Client) -> Value {
        self.client = client;
        json!({
            "serverInfo": { "name": "bdd", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": self.client.encoding.kind(),
                // Each change brings the whole text, so one that is lost does no lasting harm.
                "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::FULL },
                "definitionProvider": true,
                "hoverProvider": true,
                "documentSymbolProvider": true,
                "completionProvider": { "triggerCharacters": [" "] },
                "codeActionProvider": true,
                "executeCommandProvider": { "commands": [fixes::APPLY, fixes::SHOW] },
            },
        })
    }

    pub fn note(&mut self, method: &str, params: &Value) -> Result<(), Refusal> {
        let uri = || field::<String>(params, "/textDocument/uri");
        let version = params["textDocument"]["version"].as_i64();
        match method {
            "textDocument/didOpen" => {
                let text = Text::new(field(params, "/textDocument/text")?, self.client.encoding);
                if let Some(document) = Document::open(&uri()?, text, version) {
                    self.documents.insert(document.uri.clone(), document);
                }
            }
            "textDocument/didChange" => {
                let changes: Vec<TextDocumentContentChangeEvent> =
                    field(params, "/contentChanges")?;
                if let Some(document) = self.documents.get_mut(&uri()?) {
                    document.version = version;
                    document.forget_analysis();
                    for change in changes {
                        document.text.edit(change.range, change.text);
                    }
                }
            }
            "textDocument/didClose" => {
                if let Some(document) = self.documents.remove(&uri()?) {
                    publish(&document, &[]);
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn answer(&mut self, method: &str, params: &Value) -> Result<Value, Refusal> {
        let answer = match method {
            "textDocument/definition" => requests::definition,
            "textDocument/hover" => requests::hover,
            "textDocument/documentSymbol" => requests::symbols,
            "textDocument/completion" => requests::completions,
            "textDocument/codeAction" => requests::code_actions,
            "workspace/executeCommand" => return self.execute(params),
            _ => return Err(Refusal::UnknownMethod(method.to_owned())),
        };
        let uri: String = field(params, "/textDocument/uri")?;
        match self.documents.get_mut(&uri) {
            Some(document) => answer(Question {
                document,
                params,
                project: &mut self.project,
                client: self.client,
            }),
            None => Ok(Value::Null),
        }
    }

    fn execute(&mut self, params: &Value) -> Result<Value, Refusal> {
        match field::<String>(params, "/command")?.as_str() {
            fixes::APPLY => {
                let edit = json!({ "edit": field::<Value>(params, "/arguments/0")? });
                self.requests_sent += 1;
                let id = self.requests_sent.into();
                send(Request::new(id, "workspace/applyEdit".to_owned(), edit));
            }
            fixes::SHOW => show(field(params, "/arguments/0")?),
            other => return Err(Refusal::UnknownCommand(other.to_owned())),
        }
        Ok(Value::Null)
    }

    pub fn has_unpublished(&self) -> bool {
        (self.documents.values()).any(|document| document.is_unpublished)
    }

    /// Publishes the diagnostics of one document, so that a request never waits for all of them.
    pub fn publish_next(&mut self) {
        let Some(document) = self.documents.values_mut().find(|it| it.is_unpublished) else {
            return;
        };
        document.is_unpublished = false;
        let diagnostics = guarded(|| {
            let (document, analysis) = document.analysed(&mut self.project);
            let found = analysis.diagnostics.iter();
            Ok(found.map(|it| diagnostic(it, &document.text)).collect())
        });
        // No diagnostics would say that the document is sound.
        let diagnostics = diagnostics.unwrap_or_else(|refusal| {
            let message = format!("this document was not checked: {refusal}");
            vec![lsp_types::Diagnostic::new_simple(Range::default(), message)]
        });
        publish(document, &diagnostics);
    }

    pub fn look_for_rebuild(&mut self) {
        if !self.documents.is_empty() && self.project.has_changed() {
            (self.documents.values_mut()).for_each(Document::forget_analysis);
        }
    }

    pub fn show_notices(&mut self) {
        for notice in self.project.take_notices() {
            show(notice);
        }
    }
}

fn publish(document: &Document, diagnostics: &[lsp_types::Diagnostic]) {
    let mut params = json!({ "uri": document.uri, "diagnostics": diagnostics });
    if let Some(version) = document.version {
        params["version"] = version.into();
    }
    let method = "textDocument/publishDiagnostics".to_owned();
    send(Notification::new(method, params));
}

fn show(message: String) {
    let typ = MessageType::INFO;
    let params = ShowMessageParams { typ, message };
    send(Notification::new("window/showMessage".to_owned(), params));
}
