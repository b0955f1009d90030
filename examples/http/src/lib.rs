//! A server of notes: `PUT` stores one under its path, `GET` reads it and `DELETE` removes it.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

/// The most bytes that are read of one request.
const LIMIT: u64 = 64 * 1024;

type Notes = Mutex<HashMap<String, String>>;

/// Answers one request on each connection, until the listener fails.
pub async fn serve(listener: TcpListener) -> io::Result<()> {
    let notes = Arc::<Notes>::default();
    loop {
        let (stream, _) = listener.accept().await?;
        tokio::spawn(answer(stream, notes.clone()));
    }
}

async fn answer(mut stream: TcpStream, notes: Arc<Notes>) -> io::Result<()> {
    let (status, body) = match Request::read(BufReader::new((&mut stream).take(LIMIT))).await {
        Some(request) => request.apply(&mut notes.lock().expect("no request panics")),
        None => ("400 Bad Request", String::new()),
    };
    let head = format!(
        "Allow: GET, PUT, DELETE\r\nConnection: close\r\nContent-Length: {}",
        body.len()
    );
    stream
        .write_all(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}").as_bytes())
        .await
}

struct Request {
    method: String,
    path: String,
    body: String,
}

impl Request {
    /// `None` if it is malformed, too long or cut short.
    async fn read(reader: impl AsyncBufRead + Unpin) -> Option<Self> {
        let mut lines = reader.lines();
        let start = lines.next_line().await.ok()??;
        let [method, path, "HTTP/1.0" | "HTTP/1.1"] = start.split(' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let mut length = 0;
        loop {
            let header = lines.next_line().await.ok()??;
            if header.is_empty() {
                break;
            }
            let (name, value) = header.split_once(':')?;
            if name.eq_ignore_ascii_case("content-length") {
                length = value.trim().parse().ok()?;
            }
        }
        let mut body = String::new();
        let read = lines
            .into_inner()
            .take(length)
            .read_to_string(&mut body)
            .await
            .ok()?;
        (read as u64 == length).then(|| Self {
            method: method.to_owned(),
            path: path.to_owned(),
            body,
        })
    }

    fn apply(self, notes: &mut HashMap<String, String>) -> (&'static str, String) {
        let note = match self.method.as_str() {
            "GET" => notes.get(&self.path).cloned(),
            "DELETE" => notes.remove(&self.path),
            "PUT" => {
                let replaced = notes.insert(self.path, self.body).is_some();
                return (
                    if replaced { "200 OK" } else { "201 Created" },
                    String::new(),
                );
            }
            _ => return ("405 Method Not Allowed", String::new()),
        };
        note.map_or(("404 Not Found", String::new()), |note| ("200 OK", note))
    }
}
