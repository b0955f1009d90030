//! The routes, and the log of each request.

use std::num::NonZeroU16;
use std::sync::Arc;

use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Extension, Json, Router};
use serde::Deserialize;

use crate::store::{Error, Show, Store};

pub fn router<S: Store>(store: S) -> Router {
    Router::new()
        .route("/shows", get(shows::<S>).post(add_show::<S>))
        .route("/shows/{show}/bookings", post(book::<S>))
        .route("/shows/{show}/bookings/{customer}", delete(cancel::<S>))
        .layer(middleware::from_fn(log_request))
        .with_state(Arc::new(store))
}

#[derive(Deserialize)]
struct NewShow {
    name: String,
    seats: u16,
}

#[derive(Deserialize)]
struct NewBooking {
    customer: String,
    seats: NonZeroU16,
}

async fn shows<S: Store>(State(store): State<Arc<S>>) -> Result<Json<Vec<Show>>, Error> {
    store.shows().await.map(Json)
}

async fn add_show<S: Store>(
    State(store): State<Arc<S>>,
    Json(show): Json<NewShow>,
) -> Result<StatusCode, Error> {
    store.add_show(&show.name, show.seats.into()).await?;
    Ok(StatusCode::CREATED)
}

async fn book<S: Store>(
    State(store): State<Arc<S>>,
    Path(show): Path<String>,
    Json(booking): Json<NewBooking>,
) -> Result<StatusCode, Error> {
    let seats = booking.seats.get().into();
    store.book(&show, &booking.customer, seats).await?;
    Ok(StatusCode::CREATED)
}

async fn cancel<S: Store>(
    State(store): State<Arc<S>>,
    Path((show, customer)): Path<(String, String)>,
) -> Result<StatusCode, Error> {
    store.cancel(&show, &customer).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Why a request failed. It travels with the response to the log, and is not sent to the client.
#[derive(Clone)]
struct Cause(String);

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = match self {
            Self::NoSuchShow | Self::NoSuchBooking => StatusCode::NOT_FOUND,
            Self::AlreadyOnSale | Self::AlreadyBooked | Self::TooFewSeats => StatusCode::CONFLICT,
            Self::Database(_) | Self::Pool(_) => {
                let cause = Extension(Cause(self.to_string()));
                return (StatusCode::INTERNAL_SERVER_ERROR, cause).into_response();
            }
        };
        (status, self.to_string()).into_response()
    }
}

async fn log_request(request: Request, next: Next) -> Response {
    let (method, uri) = (request.method().clone(), request.uri().clone());
    let response = next.run(request).await;
    match response.extensions().get() {
        Some(Cause(cause)) => tracing::error!("{method} {uri}: {cause}"),
        None => tracing::info!("{method} {uri}: {}", response.status()),
    }
    response
}
