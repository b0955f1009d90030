use crate::Refusal;

const PIN_TRIES: u8 = 3;

/// A balance, and the PIN of the card that draws on it.
#[derive(Debug)]
pub struct Account {
    balance: u32,
    pin: u16,
    tries_left: u8,
}

impl Account {
    /// Opens an account.
    pub fn new(balance: u32, pin: u16) -> Self {
        Self {
            balance,
            pin,
            tries_left: PIN_TRIES,
        }
    }

    /// What the account holds.
    pub fn balance(&self) -> u32 {
        self.balance
    }

    /// Checks a PIN. The third wrong one in a row blocks the card for good.
    pub fn verify(&mut self, pin: u16) -> Result<(), Refusal> {
        if self.tries_left > 0 && pin == self.pin {
            self.tries_left = PIN_TRIES;
            return Ok(());
        }
        self.tries_left = self.tries_left.saturating_sub(1);
        Err(match self.tries_left {
            0 => Refusal::CardBlocked,
            tries_left => Refusal::WrongPin { tries_left },
        })
    }

    /// Moves money to another account.
    pub fn transfer(&mut self, to: &mut Self, amount: u32) -> Result<(), Refusal> {
        let credited = to
            .balance
            .checked_add(amount)
            .ok_or(Refusal::BalanceTooLarge)?;
        self.debit(amount)?;
        to.balance = credited;
        Ok(())
    }

    pub(crate) fn debit(&mut self, amount: u32) -> Result<(), Refusal> {
        if amount > self.balance {
            return Err(Refusal::InsufficientFunds {
                short_by: amount - self.balance,
            });
        }
        self.balance -= amount;
        Ok(())
    }
}
