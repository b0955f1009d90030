//! Scenarios in code, against both stores. Each is a plain test, such as `booking::too_many_seats::postgres`.

use axum::http::StatusCode;
use bdd::prelude::*;
use box_office_steps::*;
use tokio::task::JoinSet;

#[story(
    as_a = "theatregoer",
    i_want = "to book seats",
    so_that = "I am sure to get in",
    each(memory = Backend::Memory, postgres = Backend::Postgres)
)]
mod booking {
    use super::*;

    #[background]
    fn a_small_theatre() {
        given(is_on_sale("Hamlet", 10));
    }

    #[scenario]
    fn too_many_seats() {
        given(has_booked("Ann", 8, "Hamlet"));
        when(books("Bob", 3, "Hamlet"));
        then(is_refused(409, "too few seats are left"));
        and(has_seats_left("Hamlet", 2));
    }

    #[scenario]
    fn a_second_booking() {
        given(has_booked("Ann", 2, "Hamlet"));
        when(books("Ann", 1, "Hamlet"));
        then(is_refused(409, "the customer already has a booking"));
        and(has_seats_left("Hamlet", 8));
    }

    #[scenario]
    fn a_show_that_is_not_on_sale() {
        when(books("Ann", 2, "Cardenio"));
        then(is_refused(404, "there is no such show"));
    }

    #[scenario]
    fn cancelling() {
        given(has_booked("Ann", 2, "Hamlet"));
        when(cancels("Ann", "Hamlet"));
        then(the_request_is_accepted());
        and(has_seats_left("Hamlet", 10));
    }

    #[scenario]
    fn cancelling_without_a_booking() {
        given(has_booked("Ann", 2, "Hamlet"));
        when(cancels("Eve", "Hamlet"));
        then(is_refused(404, "there is no such booking"));
        and(has_seats_left("Hamlet", 8));
    }

    // No other scenario has these steps, so they are written inline.
    #[scenario]
    async fn no_seat_is_sold_twice(app: &App) -> anyhow::Result<()> {
        #[when("25 customers each book a seat at the same time")]
        let mut requests = JoinSet::new();
        for number in 1..=25 {
            let (client, customer) = (app.client.clone(), format!("Customer {number}"));
            requests.spawn(async move { client.book("Hamlet", &customer, 1).await });
        }
        let replies = requests.join_all().await;
        let replies = replies.into_iter().collect::<Result<Vec<_>, _>>()?;

        #[then("10 get one, and the rest are refused")]
        let count = |status| replies.iter().filter(|it| it.status == status).count();
        assert_eq!(count(StatusCode::CREATED), 10);
        assert_eq!(count(StatusCode::CONFLICT), 15);
        Ok(())
    }
}
