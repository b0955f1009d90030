//! A run as Cucumber Messages.

use bdd_runtime::Error;
use serde_json::Value;

use crate::Report;

/// Passes each envelope of the run to `emit`, in the order of the protocol.
pub fn each(_report: &Report, _emit: &mut dyn FnMut(Value) -> Result<(), Error>) -> Result<(), Error> {
    Err("unsupported".into())
}
