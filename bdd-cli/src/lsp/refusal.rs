//! Why a message was not acted on. None of these ends the server.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::ErrorCode;
use serde::de::DeserializeOwned;
use serde_json::Value;

#[derive(Debug)]
pub enum Refusal {
    NotInitialized,
    AlreadyInitialized,
    ShutDown,
    UnknownMethod(String),
    UnknownCommand(String),
    BadParameter(&'static str, serde_json::Error),
    Panicked,
}

impl Refusal {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::NotInitialized => ErrorCode::ServerNotInitialized,
            Self::AlreadyInitialized | Self::ShutDown => ErrorCode::InvalidRequest,
            Self::UnknownMethod(_) => ErrorCode::MethodNotFound,
            Self::UnknownCommand(_) | Self::BadParameter(..) => ErrorCode::InvalidParams,
            Self::Panicked => ErrorCode::InternalError,
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotInitialized => f.write_str("`initialize` must come first"),
            Self::AlreadyInitialized => f.write_str("`initialize` may come only once"),
            Self::ShutDown => f.write_str("only `exit` may follow `shutdown`"),
            Self::UnknownMethod(name) => write!(f, "this server has no method `{name}`"),
            Self::UnknownCommand(name) => write!(f, "this server has no command `{name}`"),
            Self::BadParameter(pointer, error) => write!(f, "the parameter {pointer}: {error}"),
            Self::Panicked => {
                f.write_str("`bdd lsp` met a bug of its own; the editor's log has the details")
            }
        }
    }
}

/// One part of a message's parameters. The parts that the server does not need may be anything.
pub fn field<T: DeserializeOwned>(params: &Value, pointer: &'static str) -> Result<T, Refusal> {
    T::deserialize(params.pointer(pointer).unwrap_or(&Value::Null))
        .map_err(|error| Refusal::BadParameter(pointer, error))
}

/// Turns a panic into a refusal. Its message goes to standard error, which editors keep as the server's log.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Refusal::Panicked))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_refusal() {
        let outcome = guarded::<()>(|| panic!("a bug"));
        assert!(matches!(outcome, Err(Refusal::Panicked)));
    }
}
