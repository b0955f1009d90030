use deadpool_postgres::Pool;

use super::{Error, Result, Show, Store};

pub struct Postgres {
    pool: Pool,
}

impl Postgres {
    /// Makes the tables that the database lacks.
    pub async fn open(pool: Pool) -> Result<Self> {
        let client = pool.get().await?;
        client.batch_execute(include_str!("schema.sql")).await?;
        Ok(Self { pool })
    }
}

impl Store for Postgres {
    async fn shows(&self) -> Result<Vec<Show>> {
        let client = self.pool.get().await?;
        let select = "SELECT name, seats_left FROM shows ORDER BY name";
        let rows = client.query(select, &[]).await?;
        let shows = rows.iter().map(|row| Show {
            name: row.get("name"),
            seats_left: row.get("seats_left"),
        });
        Ok(shows.collect())
    }

    async fn add_show(&self, name: &str, seats: i32) -> Result<()> {
        let client = self.pool.get().await?;
        let insert = "INSERT INTO shows VALUES ($1, $2) ON CONFLICT DO NOTHING";
        match client.execute(insert, &[&name, &seats]).await? {
            0 => Err(Error::AlreadyOnSale),
            _ => Ok(()),
        }
    }

    async fn book(&self, show: &str, customer: &str, seats: i32) -> Result<()> {
        let mut client = self.pool.get().await?;
        let transaction = client.transaction().await?;

        // The lock makes customers who want the same seats take turns.
        let select = "SELECT seats_left FROM shows WHERE name = $1 FOR UPDATE";
        let row = transaction.query_opt(select, &[&show]).await?;
        let left: i32 = row.ok_or(Error::NoSuchShow)?.get("seats_left");
        if left < seats {
            return Err(Error::TooFewSeats);
        }
        let insert = "INSERT INTO bookings VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        if transaction
            .execute(insert, &[&show, &customer, &seats])
            .await?
            == 0
        {
            return Err(Error::AlreadyBooked);
        }
        let update = "UPDATE shows SET seats_left = seats_left - $2 WHERE name = $1";
        transaction.execute(update, &[&show, &seats]).await?;
        Ok(transaction.commit().await?)
    }

    async fn cancel(&self, show: &str, customer: &str) -> Result<()> {
        let mut client = self.pool.get().await?;
        let transaction = client.transaction().await?;

        // The show is locked before the booking, as in `book`, so that the two cannot deadlock.
        let lock = "SELECT FROM shows WHERE name = $1 FOR UPDATE";
        transaction.execute(lock, &[&show]).await?;
        let delete = "DELETE FROM bookings WHERE show = $1 AND customer = $2 RETURNING seats";
        let row = transaction.query_opt(delete, &[&show, &customer]).await?;
        let seats: i32 = row.ok_or(Error::NoSuchBooking)?.get("seats");
        let update = "UPDATE shows SET seats_left = seats_left + $2 WHERE name = $1";
        transaction.execute(update, &[&show, &seats]).await?;
        Ok(transaction.commit().await?)
    }
}
