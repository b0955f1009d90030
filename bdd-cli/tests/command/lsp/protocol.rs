//! The server's life, and messages that are wrong.

use serde_json::{Value, json};

use super::editor::{Editor, uri_of};

const BROKEN: &str = "# Scenario: a\n- Thn it fails\n";

#[track_caller]
fn still_serves(editor: &mut Editor) {
    assert_eq!(editor.open("a.md", BROKEN)[0]["source"], "bdd");
}

#[test]
fn it_lives_from_initialize_to_exit() {
    let mut editor = Editor::launch(|command| command.arg("--stdio"));
    let code = |response: Value| response["error"]["code"].clone();
    assert_eq!(code(editor.request("shutdown", Value::Null)), -32002);
    let introduction = editor.ask("initialize", json!({ "rootUri": "not a [uri]" }));
    assert_eq!(introduction["serverInfo"]["name"], "bdd");
    assert_eq!(introduction["capabilities"]["positionEncoding"], "utf-16");
    assert_eq!(code(editor.request("initialize", json!({}))), -32600);
    assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
    assert_eq!(
        code(editor.request("textDocument/hover", json!({}))),
        -32600
    );
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_code(), Some(0));
}

#[test]
fn it_ends_with_its_input() {
    let mut editor = Editor::with(json!({}));
    editor.write(b"Content-Length: 100\r\n\r\n{\"id\"");
    assert_eq!(editor.hang_up(), Some(1));
}

#[test]
fn a_bad_request_gets_an_error() {
    let mut editor = Editor::with(json!({}));
    still_serves(&mut editor);
    let document = json!({ "uri": editor.uri });
    let negative = json!({ "textDocument": document, "position": { "line": -1, "character": 0 } });
    for (method, params, code) in [
        ("textDocument/rename", json!({}), -32601),
        ("textDocument/hover", json!([1]), -32602),
        ("textDocument/hover", negative, -32602),
        (
            "textDocument/codeAction",
            json!({ "textDocument": document }),
            -32602,
        ),
        (
            "workspace/executeCommand",
            json!({ "command": "other" }),
            -32602,
        ),
    ] {
        let response = editor.request(method, params);
        assert_eq!(response["error"]["code"], code, "{response}");
    }
    editor.notify("textDocument/didChange", json!({ "textDocument": 3 }));
    editor.notify("$/cancelRequest", json!({ "id": 1 }));
    still_serves(&mut editor);
}

#[test]
fn what_is_no_message_gets_an_error() {
    let mut editor = Editor::with(json!({}));
    for (body, id, code) in [
        ("{\"id\": 7,", Value::Null, -32700),
        ("", Value::Null, -32700),
        (&"[".repeat(100_000), Value::Null, -32700),
        ("[]", Value::Null, -32600),
        (r#"{"id": 7, "method": 1}"#, json!(7), -32600),
        (r#"{"id": 1.5, "method": "shutdown"}"#, json!(1.5), -32600),
    ] {
        editor.send(body);
        let response = editor.wait_for(|message| message["error"].is_object());
        assert_eq!(response["id"], id);
        assert_eq!(response["error"]["code"], code);
    }
    still_serves(&mut editor);
}

#[test]
fn it_finds_the_message_after_a_broken_header() {
    let mut editor = Editor::with(json!({}));
    for broken in [
        &b"Content-Length: many\r\n\r\n{}"[..],
        b"\xff\xfe\n",
        b"Content-Type: text\r\n\r\n",
        b"content-length:2\n\n\xff\xff",
    ] {
        editor.write(broken);
        still_serves(&mut editor);
    }
}

#[test]
fn half_a_character_keeps_its_width() {
    let mut editor = Editor::with(json!({}));
    let uri = uri_of(&editor.folder.path().join("a.md"));
    let text = r"# Scenario: a\n- Thn \ud83d \ud83d\ude00 \\ud83d";
    editor.send(&format!(
        r#"{{"method":"textDocument/didOpen","params":{{"textDocument":{{"uri":"{uri}","text":"{text}"}}}}}}"#
    ));
    let published = editor.next("textDocument/publishDiagnostics");
    assert_eq!(published["diagnostics"][0]["range"]["end"]["character"], 17);
}

#[test]
fn a_uri_comes_back_as_it_was_sent() {
    let mut editor = Editor::with(json!({}));
    let folder = uri_of(editor.folder.path());
    for name in ["a b/[é]#1.md", "%5b%C3%A9%5D.MD", "100%.md", "%FF%00.md"] {
        editor.open_uri(&format!("{folder}/{name}"), BROKEN);
        assert_eq!(editor.diagnostics()[0]["source"], "bdd", "{name}");
    }
}

#[test]
fn what_is_no_document_gets_nothing() {
    let mut editor = Editor::with(json!({}));
    for uri in ["untitled:Untitled-1", "git:/a.md", "", "file:///a.rs"] {
        editor.open_uri(uri, BROKEN);
        assert_eq!(editor.ask_at("documentSymbol", 0, 0), Value::Null);
    }
    still_serves(&mut editor);
    assert_eq!(editor.unread, [Value::Null; 0]);
}
