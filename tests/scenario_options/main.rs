//! Selecting, retrying, limiting and serialising scenarios, and what steps attach.

#![forbid(unsafe_code)]

mod attachments;
mod keep_going;
mod retry;
mod serial;
mod steps;
mod tags;
mod timeout;
