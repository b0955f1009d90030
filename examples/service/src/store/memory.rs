use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use super::{Error, Result, Show, Store};

/// A store that needs no server, and forgets everything when it is dropped.
#[derive(Default)]
pub struct Memory {
    shows: Mutex<BTreeMap<String, Seats>>,
}

struct Seats {
    left: i32,
    by_customer: HashMap<String, i32>,
}

impl Store for Memory {
    async fn shows(&self) -> Result<Vec<Show>> {
        let shows = self.shows.lock().unwrap();
        let shows = shows.iter().map(|(name, seats)| Show {
            name: name.clone(),
            seats_left: seats.left,
        });
        Ok(shows.collect())
    }

    async fn add_show(&self, name: &str, seats: i32) -> Result<()> {
        let mut shows = self.shows.lock().unwrap();
        if shows.contains_key(name) {
            return Err(Error::AlreadyOnSale);
        }
        shows.insert(
            name.to_owned(),
            Seats {
                left: seats,
                by_customer: HashMap::new(),
            },
        );
        Ok(())
    }

    async fn book(&self, show: &str, customer: &str, seats: i32) -> Result<()> {
        let mut shows = self.shows.lock().unwrap();
        let show = shows.get_mut(show).ok_or(Error::NoSuchShow)?;
        if show.left < seats {
            return Err(Error::TooFewSeats);
        }
        if show.by_customer.contains_key(customer) {
            return Err(Error::AlreadyBooked);
        }
        show.by_customer.insert(customer.to_owned(), seats);
        show.left -= seats;
        Ok(())
    }

    async fn cancel(&self, show: &str, customer: &str) -> Result<()> {
        let mut shows = self.shows.lock().unwrap();
        let show = shows.get_mut(show).ok_or(Error::NoSuchBooking)?;
        show.left += show
            .by_customer
            .remove(customer)
            .ok_or(Error::NoSuchBooking)?;
        Ok(())
    }
}
