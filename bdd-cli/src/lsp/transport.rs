//! Messages on standard input and output.
//!
//! `lsp_server`'s own reader stops at the first message that it cannot parse. This one goes on to the next.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// A longer message is passed over without being kept.
const MAX_BYTES: u64 = 256 << 20;

/// A message, or the error response to something that is none.
pub type Incoming = Result<Message, Value>;

/// Reads on a thread, so that the server can tell whether more is waiting. The channel closes with the input.
pub fn listen() -> Receiver<Incoming> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(incoming) = read(&mut input)
            && sender.send(incoming).is_ok()
        {}
    });
    receiver
}

/// A client that has stopped reading also closes the input, which ends the server.
pub fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

/// Sends a response whose `id` may be null, which [`Message`] cannot hold.
pub fn send_refusal(response: &Value) {
    use io::Write;
    let body = response.to_string();
    let mut output = io::stdout().lock();
    _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len());
    _ = output.flush();
}

fn read(input: &mut impl BufRead) -> Option<Incoming> {
    let length = read_headers(input)?;
    let mut body = input.take(length);
    if length > MAX_BYTES {
        io::copy(&mut body, &mut io::sink()).ok()?;
        let why = format!("a message may have at most {} MiB", MAX_BYTES >> 20);
        return Some(Err(refusal(&Value::Null, ErrorCode::InvalidRequest, &why)));
    }
    let mut bytes = Vec::new();
    body.read_to_end(&mut bytes).ok()?;
    Some(parse(&String::from_utf8_lossy(&bytes)))
}

/// The length of the next body. What is left of a broken message may stand before the header, on its line.
fn read_headers(input: &mut impl BufRead) -> Option<u64> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(MAX_BYTES).read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if line.trim().is_empty() && length.is_some() {
            return length;
        }
    }
}

fn parse(body: &str) -> Incoming {
    let value: Value = serde_json::from_str(body)
        .or_else(|_| serde_json::from_str(&without_half_characters(body)))
        .map_err(|error| refusal(&Value::Null, ErrorCode::ParseError, &error.to_string()))?;
    let id = value.get("id").cloned().unwrap_or_default();
    match serde_json::from_value(value) {
        // A request with an `id` that does not fit would pass for a notification, and never be answered.
        Ok(Message::Notification(_)) if !id.is_null() => {
            Err("its `id` is no string or 32-bit number")
        }
        Ok(message) => Ok(message),
        Err(_) => Err("this is no request, response or notification"),
    }
    .map_err(|why| refusal(&id, ErrorCode::InvalidRequest, why))
}

fn refusal(id: &Value, code: ErrorCode, why: &str) -> Value {
    json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": why } })
}

/// An editor that counts in UTF-16 may hold half of a surrogate pair. U+FFFD in its place keeps the positions.
fn without_half_characters(mut json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut repaired = String::new();
    while let Some(start) = json.find('\\') {
        let (before, escape) = json.split_at(start);
        repaired += before;
        let (replacement, length) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (&escape[..12], 12),
            (Some(0xd800..0xe000), _) => ("\u{fffd}", 6),
            _ if escape.starts_with(r"\\") => (r"\\", 2),
            _ => (r"\", 1),
        };
        repaired += replacement;
        json = &escape[length..];
    }
    repaired + json
}
