//! A story that is its own scenario: the methods run from top to bottom.

use atm::{Account, Refusal};
use bdd::prelude::*;

use crate::PIN;

struct StolenCard {
    account: Account,
    answer: Result<(), Refusal>,
}

impl Default for StolenCard {
    fn default() -> Self {
        Self {
            account: Account::new(100, PIN),
            answer: Ok(()),
        }
    }
}

#[story(
    title = "Block a stolen card",
    as_a = "card holder",
    i_want = "three wrong PINs to block my card",
    so_that = "a thief cannot keep guessing"
)]
impl StolenCard {
    #[when(
        "a thief tries the PIN {guess}",
        args(guess = 1234),
        args(guess = 1111)
    )]
    fn guesses(&mut self, guess: u16) {
        self.answer = self.account.verify(guess);
    }

    #[then]
    fn one_try_is_left(&self) {
        assert_eq!(self.answer, Err(Refusal::WrongPin { tries_left: 1 }));
    }

    #[when("the thief guesses wrong once more")]
    fn guesses_again(&mut self) {
        self.guesses(9999);
    }

    #[then("even the right PIN is refused")]
    fn is_blocked(&mut self) {
        assert_eq!(self.account.verify(PIN), Err(Refusal::CardBlocked));
    }
}
