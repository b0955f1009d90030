use std::error::Error;
use std::fmt;

/// Why a request was turned down. No money has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The PIN is not the card's.
    WrongPin { tries_left: u8 },
    /// Too many wrong PINs were entered in a row.
    CardBlocked,
    /// The account holds less than the amount.
    InsufficientFunds { short_by: u32 },
    /// No choice of the machine's notes adds up to the amount.
    NoSuchNotes { amount: u32 },
    /// The receiving account cannot hold that much.
    BalanceTooLarge,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongPin { tries_left } => write!(f, "wrong PIN, tries left: {tries_left}"),
            Self::CardBlocked => f.write_str("this card is blocked"),
            Self::InsufficientFunds { short_by } => write!(f, "the account is {short_by} short"),
            Self::NoSuchNotes { amount } => write!(f, "this machine cannot pay out {amount}"),
            Self::BalanceTooLarge => f.write_str("the receiving account cannot hold that much"),
        }
    }
}

impl Error for Refusal {}
