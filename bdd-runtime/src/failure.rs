//! The error that a step returned.

use std::any::Any;
use std::error::Error;
use std::fmt::{self, Write};

use crate::Problem;

/// The state that `fails(..)` leaves: the `Err` that was expected.
///
/// It displays as the error's message, and with `{:#}` also its chain of causes.
pub struct Failure {
    pub(crate) message: String,
    pub(crate) error: Box<dyn Any>,
    /// Sees `error` as a `dyn Error`, if it is one or holds one.
    pub(crate) as_error: fn(&dyn Any) -> Option<&(dyn Error + 'static)>,
}

impl Failure {
    /// The error, if the step's error type is exactly `E`.
    pub fn downcast_ref<E: Any>(&self) -> Option<&E> {
        self.error.downcast_ref()
    }

    /// The first `E` among the error and its causes. It looks inside boxed errors and anyhow's.
    pub fn cause<E: Error + 'static>(&self) -> Option<&E> {
        std::iter::successors((self.as_error)(&*self.error), |&error| error.source())
            .find_map(<dyn Error>::downcast_ref)
    }
}

pub(crate) fn with_causes(error: &dyn Error) -> String {
    let mut text = error.to_string();
    for cause in std::iter::successors(error.source(), |&cause| cause.source()) {
        let _ = write!(text, "\ncaused by: {cause}");
    }
    text
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.as_error)(&*self.error) {
            Some(error) if f.alternate() => f.write_str(&with_causes(error)),
            _ => f.pad(&self.message),
        }
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Failure").field(&self.message).finish()
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        // Showing the error and dropping it both run the user's code.
        match crate::unwind::catch(move || format!("{failure:#}")) {
            Ok(message) => Self::failed(message),
            Err(panic) => Self::failed(panic.message),
        }
    }
}
