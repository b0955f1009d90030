use crate::{Account, Notes, Refusal};

/// A cash machine. The default one is empty.
#[derive(Debug, Default)]
pub struct Atm {
    stock: Notes,
}

impl Atm {
    /// A machine that holds these notes.
    pub fn new(stock: Notes) -> Self {
        Self { stock }
    }

    /// The notes that it has left.
    pub fn stock(&self) -> Notes {
        self.stock
    }

    /// Debits the account and hands over the notes, or does neither.
    pub fn withdraw(
        &mut self,
        account: &mut Account,
        pin: u16,
        amount: u32,
    ) -> Result<Notes, Refusal> {
        account.verify(pin)?;
        let notes = self
            .stock
            .pick(amount)
            .ok_or(Refusal::NoSuchNotes { amount })?;
        account.debit(amount)?;
        self.stock.fifties -= notes.fifties;
        self.stock.twenties -= notes.twenties;
        Ok(notes)
    }
}
