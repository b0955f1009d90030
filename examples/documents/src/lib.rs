//! A lending library: books go out for three weeks, and cost a fine for each day over.

use std::collections::BTreeMap;
use std::fmt;

const LOAN_DAYS: u32 = 21;
const MOST_LOANS: usize = 2;
const CENTS_A_DAY: u32 = 20;
const MOST_CENTS: u32 = 500;

#[derive(Debug, Default)]
pub struct Library {
    today: u32,
    shelf: BTreeMap<String, u32>,
    loans: Vec<Loan>,
    fines: BTreeMap<String, u32>,
}

#[derive(Debug)]
struct Loan {
    member: String,
    title: String,
    due: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    NoCopy,
    TooManyLoans,
    UnpaidFine,
    NotBorrowed,
    Overdue,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoCopy => "no copy is on the shelf",
            Self::TooManyLoans => "too many books are out",
            Self::UnpaidFine => "a fine is unpaid",
            Self::NotBorrowed => "the book was not borrowed",
            Self::Overdue => "the book is overdue",
        })
    }
}

impl std::error::Error for Refusal {}

impl Library {
    pub fn shelve(&mut self, title: &str, copies: u32) {
        *self.shelf.entry(title.to_owned()).or_default() += copies;
    }

    pub fn copies(&self, title: &str) -> u32 {
        self.shelf.get(title).copied().unwrap_or(0)
    }

    pub fn wait(&mut self, days: u32) {
        self.today += days;
    }

    pub fn lend(&mut self, member: &str, title: &str) -> Result<(), Refusal> {
        if self.fine(member) > 0 {
            return Err(Refusal::UnpaidFine);
        }
        if self.loans_of(member).count() >= MOST_LOANS {
            return Err(Refusal::TooManyLoans);
        }
        *self
            .shelf
            .get_mut(title)
            .filter(|copies| **copies > 0)
            .ok_or(Refusal::NoCopy)? -= 1;
        self.loans.push(Loan {
            member: member.to_owned(),
            title: title.to_owned(),
            due: self.today + LOAN_DAYS,
        });
        Ok(())
    }

    pub fn renew(&mut self, member: &str, title: &str) -> Result<(), Refusal> {
        let index = self.find(member, title)?;
        if self.loans[index].due < self.today {
            return Err(Refusal::Overdue);
        }
        self.loans[index].due = self.today + LOAN_DAYS;
        Ok(())
    }

    pub fn take_back(&mut self, member: &str, title: &str) -> Result<(), Refusal> {
        let loan = self.loans.remove(self.find(member, title)?);
        let days_late = self.today.saturating_sub(loan.due);
        *self.fines.entry(loan.member).or_default() += (days_late * CENTS_A_DAY).min(MOST_CENTS);
        self.shelve(title, 1);
        Ok(())
    }

    /// In cents.
    pub fn fine(&self, member: &str) -> u32 {
        self.fines.get(member).copied().unwrap_or(0)
    }

    /// A letter that lists the member's overdue books, if there are any.
    pub fn reminder(&self, member: &str) -> Option<String> {
        let overdue = self.loans_of(member).filter(|loan| loan.due < self.today);
        let lines: Vec<_> = overdue
            .map(|loan| format!("{}: {} days late", loan.title, self.today - loan.due))
            .collect();
        (!lines.is_empty())
            .then(|| format!("Dear {member}, please bring back:\n{}", lines.join("\n")))
    }

    fn loans_of(&self, member: &str) -> impl Iterator<Item = &Loan> {
        self.loans.iter().filter(move |loan| loan.member == member)
    }

    fn find(&self, member: &str, title: &str) -> Result<usize, Refusal> {
        self.loans
            .iter()
            .position(|loan| loan.member == member && loan.title == title)
            .ok_or(Refusal::NotBorrowed)
    }
}
