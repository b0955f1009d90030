//! Inline scenarios, which share nothing.

#[bdd::story(
    as_a = "bank customer",
    i_want = "the fewest notes that make my amount",
    so_that = "they fit my wallet"
)]
mod choose_notes {
    use atm::Notes;
    use bdd::prelude::*;

    #[scenario]
    fn large_notes_come_first() {
        #[given("plenty of fifties and twenties")]
        let stock = Notes {
            fifties: 10,
            twenties: 10,
        };
        #[when("120 is counted out")]
        let notes = stock.pick(120);
        #[then("it is two fifties and a twenty")]
        assert_eq!(
            notes,
            Some(Notes {
                fifties: 2,
                twenties: 1
            })
        );
    }

    #[scenario]
    fn a_fifty_is_passed_over_when_nothing_completes_it() {
        #[given("plenty of fifties and twenties")]
        let stock = Notes {
            fifties: 10,
            twenties: 10,
        };
        #[when("60 is counted out")]
        let notes = stock.pick(60);
        #[then("it is three twenties")]
        assert_eq!(
            notes,
            Some(Notes {
                fifties: 0,
                twenties: 3
            })
        );
    }
}
