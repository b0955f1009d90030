use std::env;
use std::error::Error;

use box_office::store::Postgres;
use tokio::net::TcpListener;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    tracing_subscriber::fmt::init();
    let url = env::var("DATABASE_URL").map_err(|_| "set DATABASE_URL to a PostgreSQL database")?;
    let store = Postgres::open(url.parse()?).await?;
    let address = env::args().nth(1).ok_or("usage: box-office HOST:PORT")?;
    let listener = TcpListener::bind(address).await?;
    tracing::info!(address = %listener.local_addr()?, "listening");
    Ok(axum::serve(listener, box_office::router(store)).await?)
}
