//! A database for each scenario, dropped when the scenario ends.

use std::env;

use anyhow::{Context, Result};
use bdd::prelude::*;
use deadpool_postgres::{Manager, Pool};
use tokio_postgres::{Config, NoTls};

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
    config: Config,
    pool: Pool,
}

impl Cluster {
    fn from_env() -> Result<Self> {
        let Ok(url) = env::var("DATABASE_URL") else {
            return Ok(Self(None));
        };
        let config: Config = url.parse().context("DATABASE_URL is not valid")?;
        let pool = pool_for(config.clone())?;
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

/// The pool connects when it is first used.
fn pool_for(config: Config) -> Result<Pool> {
    let manager = Manager::new(config, NoTls);
    Ok(Pool::builder(manager).max_size(4).build()?)
}

/// Where one scenario keeps its data. It is apart from `App`, so that it is dropped even if the service cannot start.
#[derive(State)]
#[state(new = Storage::create)]
pub enum Storage {
    Memory,
    Database { name: String, pool: Pool },
}

impl Storage {
    async fn create(backend: &Backend, cluster: &Cluster) -> Result<Self> {
        if let Backend::Memory = backend {
            return Ok(Self::Memory);
        }
        // The name is random, because other processes may use the same server, as they do under nextest.
        let name = format!("scenario_{:016x}", fastrand::u64(..));
        let admin = cluster.admin()?;
        let mut config = admin.config.clone();
        config.dbname(&name);
        let pool = pool_for(config)?;
        admin.execute(&format!("CREATE DATABASE {name}")).await?;
        Ok(Self::Database { name, pool })
    }
}

/// This is a hook because `Drop` cannot wait. It runs whatever the outcome, but only if there is a `Storage`.
#[after]
async fn dropping_the_database(storage: &Storage, cluster: &Cluster) -> Result<()> {
    if let Storage::Database { name, pool } = storage {
        // Hooks run before state is dropped, so the service is still connected. Closing the pool ends its idle
        // connections quietly, and `FORCE` ends any that a request still holds.
        pool.close();
        let sql = format!("DROP DATABASE {name} WITH (FORCE)");
        cluster.admin()?.execute(&sql).await?;
    }
    Ok(())
}
