use std::env;
use std::error::Error;

use box_office::store::Postgres;
use deadpool_postgres::{Manager, Pool};
use tokio::net::TcpListener;
use tokio_postgres::NoTls;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    tracing_subscriber::fmt::init();
    let address = env::args().nth(1).ok_or("usage: box-office HOST:PORT")?;
    let url = env::var("DATABASE_URL").map_err(|_| "set DATABASE_URL to a PostgreSQL database")?;
    let pool = Pool::builder(Manager::new(url.parse()?, NoTls)).build()?;
    let store = Postgres::open(pool).await?;
    let listener = TcpListener::bind(address).await?;
    tracing::info!(address = %listener.local_addr()?, "listening");
    Ok(axum::serve(listener, box_office::router(store)).await?)
}
