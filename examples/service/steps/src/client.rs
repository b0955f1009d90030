//! The service as a customer reaches it: over HTTP.

use std::net::SocketAddr;

use anyhow::{Result, ensure};
use axum::body::{Body, to_bytes};
use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, Request, StatusCode};
use bdd::prelude::*;
use hyper_util::client::legacy::{self, connect::HttpConnector};
use hyper_util::rt::TokioExecutor;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Client {
    address: SocketAddr,
    http: legacy::Client<HttpConnector, Body>,
}

/// The answer to the last request. A step that checks it does not compile without an earlier one that returns it.
#[derive(Debug, State)]
pub struct Reply {
    pub status: StatusCode,
    pub body: String,
}

impl Reply {
    /// The body, if the request was accepted.
    pub fn accepted(&self) -> Result<&str> {
        let Self { status, body } = self;
        ensure!(status.is_success(), "the reply is {status}: {body:?}");
        Ok(body)
    }
}

/// A line of the programme. Its fields are also the columns of a table.
#[derive(Deserialize, Serialize)]
pub struct Show {
    pub name: String,
    pub seats_left: u16,
}

impl Client {
    pub(crate) fn new(address: SocketAddr) -> Self {
        let http = legacy::Client::builder(TokioExecutor::new()).build_http();
        Self { address, http }
    }

    pub async fn shows(&self) -> Result<Vec<Show>> {
        let reply = self.send(Method::GET, &["shows"], None).await?;
        Ok(serde_json::from_str(reply.accepted()?)?)
    }

    pub async fn add_show(&self, name: &str, seats: u16) -> Result<Reply> {
        let show = json!({ "name": name, "seats": seats });
        self.send(Method::POST, &["shows"], Some(show)).await
    }

    pub async fn book(&self, show: &str, customer: &str, seats: u16) -> Result<Reply> {
        let path = ["shows", show, "bookings"];
        let booking = json!({ "customer": customer, "seats": seats });
        self.send(Method::POST, &path, Some(booking)).await
    }

    pub async fn cancel(&self, show: &str, customer: &str) -> Result<Reply> {
        let path = ["shows", show, "bookings", customer];
        self.send(Method::DELETE, &path, None).await
    }

    async fn send(&self, method: Method, path: &[&str], json: Option<Value>) -> Result<Reply> {
        let mut url = format!("http://{}", self.address);
        for segment in path {
            url.push('/');
            url.extend(utf8_percent_encode(segment, NON_ALPHANUMERIC));
        }
        let request = Request::builder().method(method).uri(url);
        let request = match json {
            Some(json) => request
                .header(CONTENT_TYPE, "application/json")
                .body(json.to_string().into())?,
            None => request.body(Body::empty())?,
        };
        let (head, body) = self.http.request(request).await?.into_parts();
        let body = to_bytes(Body::new(body), usize::MAX).await?;
        Ok(Reply {
            status: head.status,
            body: String::from_utf8(body.into())?,
        })
    }
}
