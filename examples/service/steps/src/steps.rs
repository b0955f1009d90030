use anyhow::{Context, Result};
use bdd::prelude::*;

use crate::{App, Reply};

#[given("{show} is on sale with {seats} seat(s)")]
pub async fn is_on_sale(app: &App, show: &str, seats: u16) -> Result<()> {
    app.client.add_show(show, seats).await?.accepted()?;
    Ok(())
}

#[given("these shows are on sale")]
pub async fn these_are_on_sale(app: &App, shows: Table) -> Result<()> {
    for row in shows.rows() {
        is_on_sale(app, row.text("name")?, row.get("seats")?).await?;
    }
    Ok(())
}

#[given("{customer} has booked {seats} seat(s) for {show}")]
pub async fn has_booked(app: &App, customer: &str, seats: u16, show: &str) -> Result<()> {
    app.client.book(show, customer, seats).await?.accepted()?;
    Ok(())
}

#[when("{show} is put on sale with {seats} seat(s)")]
pub async fn is_put_on_sale(app: &App, show: &str, seats: u16) -> Result<Reply> {
    app.client.add_show(show, seats).await
}

#[when("{customer} books {seats} seat(s) for {show}")]
pub async fn books(app: &App, customer: &str, seats: u16, show: &str) -> Result<Reply> {
    app.client.book(show, customer, seats).await
}

#[when("{customer} cancels the booking for {show}")]
pub async fn cancels(app: &App, customer: &str, show: &str) -> Result<Reply> {
    app.client.cancel(show, customer).await
}

#[then]
pub fn the_request_is_accepted(reply: &Reply) -> Result<()> {
    reply.accepted().map(drop)
}

#[then("the request is refused with {status}: {reason}")]
pub fn is_refused(reply: &Reply, status: u16, reason: &str) {
    assert_eq!(
        (reply.status.as_u16(), reply.body.as_str()),
        (status, reason)
    );
}

#[then("{show} has {seats} seat(s) left")]
pub async fn has_seats_left(app: &App, show: &str, seats: u16) -> Result<()> {
    let shows = app.client.shows().await?;
    let show = shows.iter().find(|it| it.name == show);
    assert_eq!(show.context("the show is not on sale")?.seats_left, seats);
    Ok(())
}

#[then]
pub async fn the_programme_is(app: &App, expected: Table) -> Result<()> {
    Ok(expected.compare_values(&app.client.shows().await?)?)
}
