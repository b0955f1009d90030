//! A database for each scenario, dropped when the scenario ends.

use std::env;

use anyhow::{Context, Result};
use bdd::prelude::*;
use deadpool_postgres::{Manager, Pool};
use tokio_postgres::NoTls;

/// Which store a scenario runs against. It comes from `each`.
#[derive(State)]
pub enum Backend {
    Memory,
    Postgres,
}

/// The PostgreSQL server that all scenarios share. Those in memory run without one.
#[derive(State)]
#[state(shared = Cluster::from_env)]
pub struct Cluster(Option<Admin>);

struct Admin {
    config: tokio_postgres::Config,
    pool: Pool,
}

impl Cluster {
    /// The pool connects when it is first used.
    fn from_env() -> Result<Self> {
        let Ok(url) = env::var("DATABASE_URL") else {
            return Ok(Self(None));
        };
        let config: tokio_postgres::Config = url.parse().context("DATABASE_URL is not valid")?;
        let pool = Pool::builder(Manager::new(config.clone(), NoTls))
            .max_size(4)
            .build()?;
        Ok(Self(Some(Admin { config, pool })))
    }

    fn admin(&self) -> Result<&Admin> {
        let remedy = "set DATABASE_URL to a PostgreSQL server, or run `cargo test ::memory`";
        self.0.as_ref().context(remedy)
    }
}

impl Admin {
    async fn execute(&self, sql: &str) -> Result<()> {
        let client = self
            .pool
            .get()
            .await
            .context("cannot connect to DATABASE_URL")?;
        client.batch_execute(sql).await.context(sql.to_owned())
    }
}

/// Where one scenario keeps its data. It is apart from `App`, so that it is dropped even if the service cannot start.
#[derive(State)]
#[state(new = Storage::create)]
pub enum Storage {
    Memory,
    Database {
        name: String,
        config: Box<tokio_postgres::Config>,
    },
}

impl Storage {
    async fn create(backend: &Backend, cluster: &Cluster) -> Result<Self> {
        if let Backend::Memory = backend {
            return Ok(Self::Memory);
        }
        // The name is random, because other processes may use the same server, as they do under nextest.
        let name = format!("scenario_{:016x}", fastrand::u64(..));
        let admin = cluster.admin()?;
        admin.execute(&format!("CREATE DATABASE {name}")).await?;
        let mut config = Box::new(admin.config.clone());
        config.dbname(&name);
        Ok(Self::Database { name, config })
    }
}

/// This is a hook because `Drop` cannot wait. It runs whatever the outcome, but only if there is a `Storage`.
#[after]
async fn dropping_the_database(storage: &Storage, cluster: &Cluster) -> Result<()> {
    if let Storage::Database { name, .. } = storage {
        // Hooks run before state is dropped, so the service is still connected.
        let sql = format!("DROP DATABASE {name} WITH (FORCE)");
        cluster.admin()?.execute(&sql).await?;
    }
    Ok(())
}
