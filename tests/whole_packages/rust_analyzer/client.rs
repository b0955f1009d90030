//! As much of an editor as it takes to ask rust-analyzer about one file.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, iter};

use serde_json::{Value, json};

/// The server's answer to a request that an edit has overtaken.
const CONTENT_MODIFIED: i32 = -32801;

pub struct Client {
    server: Child,
    output: BufReader<ChildStdout>,
    uri: String,
    text: String,
    /// Numbers the requests and the versions of the text.
    count: u32,
}

impl Client {
    /// Starts `$RUST_ANALYZER`, or else the one on the `PATH`, and waits until it has loaded the package.
    pub fn open(root: &Path, file: &str, text: &str) -> Self {
        let mut server = command()
            .current_dir(root)
            .env("CARGO_TARGET_DIR", root.with_file_name("target-analyzer"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("rust-analyzer starts");
        let mut client = Self {
            output: BufReader::new(server.stdout.take().unwrap()),
            server,
            uri: uri(&root.join(file)),
            text: text.to_owned(),
            count: 0,
        };
        let start = json!({
            "rootUri": uri(root),
            "capabilities": {
                "textDocument": { "completion": { "completionItem": { "snippetSupport": true } } },
                "experimental": { "serverStatusNotification": true },
            },
            "initializationOptions": {
                "checkOnSave": false,
                "cachePriming": { "enable": false },
                "diagnostics": { "experimental": { "enable": true } },
            },
        });
        client.request("initialize", &start);
        client.send(json!({ "method": "initialized", "params": {} }));
        let status = client.read_until(|message| message["params"]["quiescent"] == true);
        assert_eq!(status["params"]["health"], "ok", "{status}");
        let document =
            json!({ "uri": client.uri, "languageId": "rust", "version": 0, "text": text });
        client.send(
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        );
        client
    }

    /// Changes the text without saving it.
    pub fn edit(&mut self, text: String) {
        self.count += 1;
        let params = json!({
            "textDocument": { "uri": self.uri, "version": self.count },
            "contentChanges": [{ "text": text }],
        });
        self.send(json!({ "method": "textDocument/didChange", "params": params }));
        self.text = text;
    }

    /// Sends `textDocument/{method}`. `place` is a part of the text, with a `$` for the cursor.
    pub fn ask(&mut self, method: &str, place: &str) -> Value {
        let start = self.text.find(&place.replace('$', "")).expect(place);
        let before = &self.text[..start + place.find('$').expect(place)];
        let column = before.rsplit('\n').next().unwrap().len();
        // Each method reads only its own parameters.
        let params = json!({
            "textDocument": { "uri": self.uri },
            "position": { "line": before.matches('\n').count(), "character": column },
            "context": (method == "references").then(|| json!({ "includeDeclaration": true })),
            "newName": "new_name",
        });
        self.request(&format!("textDocument/{method}"), &params)
    }

    fn request(&mut self, method: &str, params: &Value) -> Value {
        loop {
            self.count += 1;
            let id = self.count;
            self.send(json!({ "id": id, "method": method, "params": params }));
            let mut answer =
                self.read_until(|message| message["id"] == id && message["method"].is_null());
            if answer["error"]["code"] != CONTENT_MODIFIED {
                assert!(answer["error"].is_null(), "{method} {params}: {answer}");
                return answer["result"].take();
            }
        }
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let input = self.server.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn read_until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        iter::repeat_with(|| self.read()).find(is_wanted).unwrap()
    }

    fn read(&mut self) -> Value {
        let lines = (&mut self.output).lines().map(Result::unwrap);
        let headers: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let length = headers
            .iter()
            .find_map(|line| line.strip_prefix("Content-Length: "));
        let mut body = vec![0; length.expect("rust-analyzer answers").parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// The server loads macros only from a compiler that it matches, so it gets the one beside it.
fn command() -> Command {
    let Some(program) = env::var_os("RUST_ANALYZER").map(PathBuf::from) else {
        return Command::new("rust-analyzer");
    };
    let folder = program
        .parent()
        .expect("RUST_ANALYZER is a path")
        .to_owned();
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(iter::once(folder).chain(env::split_paths(&path))).unwrap();
    let mut command = Command::new(program);
    command
        .env("PATH", path)
        .env_remove("CARGO")
        .env_remove("RUSTC")
        .env_remove("LD_LIBRARY_PATH");
    command
}

fn uri(path: &Path) -> String {
    let path = path.to_str().unwrap().replace('\\', "/");
    let encode = |byte: u8| match byte {
        b'/' | b':' | b'.' | b'-' | b'_' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let path: String = path.trim_start_matches('/').bytes().map(encode).collect();
    format!("file:///{path}")
}
