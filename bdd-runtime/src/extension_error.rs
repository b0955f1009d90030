//! Calls users' extensions, and names the one that fails.

use std::fmt;

use crate::{Error, failure, unwind};

/// An extension panicked or returned an error.
#[derive(Clone, Debug)]
pub struct ExtensionError {
    /// What kind of extension it is, such as `processor`.
    pub(crate) part: &'static str,
    pub(crate) name: String,
    pub(crate) cause: String,
}

impl fmt::Display for ExtensionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the {} `{}` failed: {}",
            self.part, self.name, self.cause
        )
    }
}

impl std::error::Error for ExtensionError {}

/// Calls the extension `name`, which is a `part` of the pipeline.
pub fn guarded<T>(
    part: &'static str,
    name: &str,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<T, ExtensionError> {
    // Showing the error runs the user's code too.
    let cause = match unwind::catch(|| work().map_err(|error| failure::with_causes(&*error))) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(cause)) => cause,
        Err(panic) => panic.message,
    };
    Err(ExtensionError {
        part,
        name: name.to_owned(),
        cause,
    })
}
