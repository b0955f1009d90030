//! The service, running for one scenario.

use std::io;

use anyhow::Result;
use bdd::prelude::*;
use box_office::router;
use box_office::store::{Memory, Postgres};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use crate::Client;
use crate::storage::Storage;

#[derive(State)]
#[state(new = App::start)]
pub struct App {
    pub client: Client,
    server: JoinHandle<io::Result<()>>,
}

impl App {
    async fn start(storage: &Storage) -> Result<Self> {
        let router = match storage {
            Storage::Memory => router(Memory::default()),
            Storage::Database { pool, .. } => router(Postgres::open(pool.clone()).await?),
        };
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let client = Client::new(listener.local_addr()?);
        // The scenario spawns the server, so the server's events show under the scenario's steps.
        let server = tokio::spawn(axum::serve(listener, router).into_future());
        Ok(Self { client, server })
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.server.abort();
    }
}
