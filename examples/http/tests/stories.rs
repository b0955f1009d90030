//! One server for all scenarios. They run in parallel, so each has a path of its own.

use std::error::Error;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicU32, Ordering};

use bdd::prelude::*;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(State)]
#[state(shared = Server::start)]
struct Server {
    address: SocketAddr,
    task: JoinHandle<io::Result<()>>,
    clients: AtomicU32,
}

impl Server {
    async fn start() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let address = listener.local_addr()?;
        Ok(Self {
            address,
            task: tokio::spawn(notes::serve(listener)),
            clients: AtomicU32::new(0),
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}

#[derive(State)]
#[state(new = Client::of)]
struct Client {
    address: SocketAddr,
    path: String,
}

impl Client {
    fn of(server: &Server) -> Self {
        Self {
            address: server.address,
            path: format!("/notes/{}", server.clients.fetch_add(1, Ordering::Relaxed)),
        }
    }

    async fn send(&self, method: &str, body: &str) -> Fallible<Response> {
        let Self { address, path } = self;
        let head = format!(
            "{method} {path} HTTP/1.1\r\nHost: {address}\r\nContent-Length: {}",
            body.len()
        );
        let mut stream = TcpStream::connect(address).await?;
        stream
            .write_all(format!("{head}\r\n\r\n{body}").as_bytes())
            .await?;
        let mut text = String::new();
        stream.read_to_string(&mut text).await?;
        let (head, body) = text
            .split_once("\r\n\r\n")
            .ok_or("the response is cut short")?;
        let status = head
            .split(' ')
            .nth(1)
            .ok_or("the response has no status")?
            .parse()?;
        Ok(Response {
            status,
            body: body.to_owned(),
        })
    }
}

#[derive(State)]
struct Response {
    status: u16,
    body: String,
}

#[given("a note that says {text}")]
async fn a_note(client: &Client, text: &str) -> Fallible<()> {
    assert_eq!(client.send("PUT", text).await?.status, 201);
    Ok(())
}

#[when("the client sends {method}")]
async fn sending(client: &Client, method: &str) -> Fallible<Response> {
    client.send(method, "").await
}

#[then]
fn the_status_is(response: &Response, status: u16) {
    assert_eq!(response.status, status);
}

#[then("the body is {text}")]
fn the_body_is(response: &Response, text: &str) {
    assert_eq!(response.body, text);
}

#[story(
    as_a = "forgetful person",
    i_want = "to keep notes on a server",
    so_that = "I can read them anywhere"
)]
mod keeping_notes {
    use super::*;

    #[scenario(timeout = "30s")]
    fn reading_a_note() {
        given(a_note("crème brûlée"));
        when(sending("GET"));
        then(the_status_is(200));
        and(the_body_is("crème brûlée"));
    }

    #[scenario]
    fn deleting_a_note() {
        given(a_note("buy tea"));
        when(sending("DELETE"));
        then(the_status_is(200));
        when(sending("GET"));
        then(the_status_is(404));
    }

    #[scenario]
    #[example(method = "GET", status = 404)]
    #[example(method = "DELETE", status = 404)]
    #[example(method = "POST", status = 405)]
    fn there_is_no_note(method: &str, status: u16) {
        when(sending(method));
        then(the_status_is(status));
    }
}
