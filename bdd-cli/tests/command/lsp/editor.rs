//! An editor's side of the protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a server that hangs takes so long.
const PATIENCE: Duration = Duration::from_secs(120);

/// The capabilities of an editor that has all that the server can use.
pub fn modern() -> Value {
    json!({ "textDocument": {
        "completion": { "completionItem": { "snippetSupport": true, "documentationFormat": ["markdown"] } },
        "hover": { "contentFormat": ["markdown", "plaintext"] },
        "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
        "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } },
    } })
}

pub fn uri_of(path: &Path) -> String {
    format!("file://{}", path.display())
}

pub fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    let position = |(line, character)| json!({ "line": line, "character": character });
    json!({ "start": position(start), "end": position(end) })
}

/// The string at `key` in each element of an array.
#[track_caller]
pub fn each<'a>(array: &'a Value, key: &str) -> Vec<&'a str> {
    let elements = array.as_array().expect("it is an array").iter();
    elements.map(|it| it[key].as_str().unwrap()).collect()
}

pub struct Editor {
    server: Child,
    input: Option<ChildStdin>,
    output: Receiver<Value>,
    /// Messages that came while another was awaited.
    pub unread: Vec<Value>,
    /// It is in no Cargo project.
    pub folder: TempDir,
    /// The document that was opened last.
    pub uri: String,
    /// The last request's ID, or the last version of a text.
    count: i64,
}

impl Editor {
    pub fn launch(prepare: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_bdd"));
        command.arg("lsp").current_dir(&folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = prepare(&mut command).spawn().unwrap();
        let mut stdout = BufReader::new(server.stdout.take().unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            while let Some(message) = read(&mut stdout) {
                _ = sender.send(message);
            }
        });
        Self {
            input: server.stdin.take(),
            server,
            output,
            unread: Vec::new(),
            folder,
            uri: String::new(),
            count: 0,
        }
    }

    pub fn with(capabilities: Value) -> Self {
        Self::launch(|command| command).initialized(capabilities)
    }

    pub fn initialized(mut self, capabilities: Value) -> Self {
        self.ask("initialize", json!({ "capabilities": capabilities }));
        self.notify("initialized", json!({}));
        self
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    #[track_caller]
    pub fn wait_for(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.unread.iter().position(&is_it) {
            return self.unread.remove(index);
        }
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(message) if is_it(&message) => return message,
                Ok(message) => self.unread.push(message),
                Err(error) => panic!("{error}, after {:#?}", self.unread),
            }
        }
    }

    /// The parameters of the server's next message with this method.
    #[track_caller]
    pub fn next(&mut self, method: &str) -> Value {
        self.wait_for(|message| message["method"] == method)["params"].take()
    }

    /// The whole response to a request.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = self.count;
        let request = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
        self.send(&request.to_string());
        self.wait_for(|message| message["id"] == id && message["method"].is_null())
    }

    /// The result of a request that must succeed.
    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.request(method, params);
        assert!(response["error"].is_null(), "{method}: {response}");
        response["result"].take()
    }

    /// The same for a request about a place in the document.
    #[track_caller]
    pub fn ask_at(&mut self, method: &str, line: u32, character: u32) -> Value {
        let range = range((line, character), (line, character));
        let params = json!({
            "textDocument": { "uri": self.uri },
            "position": range["start"],
            "range": range,
            "context": { "diagnostics": [] },
        });
        self.ask(&format!("textDocument/{method}"), params)
    }

    /// Opens a file of the folder, which is never saved, and returns its diagnostics.
    #[track_caller]
    pub fn open(&mut self, name: &str, text: &str) -> Value {
        self.open_uri(&uri_of(&self.folder.path().join(name)), text);
        self.diagnostics()
    }

    pub fn open_uri(&mut self, uri: &str, text: &str) {
        self.uri = uri.to_owned();
        self.count += 1;
        let document = json!({ "uri": uri, "languageId": "", "version": self.count, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, change: Value) {
        self.count += 1;
        let document = json!({ "uri": self.uri, "version": self.count });
        let params = json!({ "textDocument": document, "contentChanges": [change] });
        self.notify("textDocument/didChange", params);
    }

    /// The diagnostics of the text that was just sent.
    #[track_caller]
    pub fn diagnostics(&mut self) -> Value {
        let (uri, version) = (self.uri.clone(), self.count);
        self.wait_for(|it| it["params"]["uri"] == uri && it["params"]["version"] == version)
            ["params"]["diagnostics"]
            .take()
    }

    /// Closes the server's input, and returns its exit code.
    pub fn hang_up(mut self) -> Option<i32> {
        self.input = None;
        self.exit_code()
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.input = None;
        _ = self.server.wait();
    }
}

/// It is strict, so that anything else on standard output fails a test.
fn read(output: &mut BufReader<impl Read>) -> Option<Value> {
    let mut header = String::new();
    while !header.ends_with("\r\n\r\n") {
        if output.read_line(&mut header).unwrap() == 0 {
            return None;
        }
    }
    let length = header.strip_prefix("Content-Length: ").expect(&header);
    let mut body = vec![0; length.trim().parse().unwrap()];
    output.read_exact(&mut body).unwrap();
    Some(serde_json::from_slice(&body).unwrap())
}
