//! Shared state's tasks, and connections that every scenario uses.

use std::net::SocketAddr;

use bdd::prelude::*;
use support::Launch;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Mutex;

use crate::{all_is_well, it_fails};

/// An echo server, and a pool of one connection that the first scenario to need it opens.
#[derive(State)]
#[state(shared = start)]
struct Service {
    address: SocketAddr,
    connection: Mutex<Option<TcpStream>>,
}

async fn start() -> Service {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        let (mut stream, _) = listener.accept().await.unwrap();
        while let Ok(byte) = stream.read_u8().await {
            tracing::info!("echoing {byte}");
            bdd::attach("request", "application/octet-stream", [byte]);
            stream.write_u8(byte).await.unwrap();
        }
    });
    Service {
        address,
        connection: Mutex::default(),
    }
}

#[when("{byte} is echoed")]
async fn echoes(service: &Service, byte: u8) {
    let mut pooled = service.connection.lock().await;
    if pooled.is_none() {
        *pooled = Some(TcpStream::connect(service.address).await.unwrap());
    }
    let stream = pooled.as_mut().unwrap();
    stream.write_u8(byte).await.unwrap();
    assert_eq!(stream.read_u8().await.unwrap(), byte);
}

#[scenario(start_paused)]
#[ignore = "fixture"]
fn a_paused_one() {
    when(echoes(1));
    then(all_is_well());
}

#[scenario]
#[ignore = "fixture"]
fn b_passing() {
    when(echoes(2));
    then(all_is_well());
}

#[scenario(timeout = "60s")]
#[ignore = "fixture"]
fn c_failing() {
    when(echoes(3));
    and(echoes(4));
    then(it_fails());
}

#[test]
fn a_connection_outlives_its_scenario_and_shared_lines_show_with_a_failure() {
    for first in ["shared::a_paused_one", "shared::b_passing"] {
        Launch::exact(&[
            first,
            "shared::c_failing",
            "--test-threads=1",
            "--nocapture",
        ])
        .run()
        .shows("1 passed; 1 failed")
        .shows(
            "  ✔ When 3 is echoed
      [shared]  INFO services::shared: echoing 3
      attached: [shared] request (application/octet-stream, 1 bytes)
  ✔ And 4 is echoed
      [shared]  INFO services::shared: echoing 4
",
        )
        .lacks("echoing 1")
        .lacks("echoing 2");
    }
}
