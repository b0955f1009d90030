//! The sentences that skip a scenario on a machine that cannot run it.

use super::{Commands, Error};
use crate::grammar::Platform;
use crate::process;

/// Only a program that is not found is a reason to skip. One that is there and could not start is a mistake.
pub(super) fn require_program(command: &str, state: &Commands) -> Result<(), Error> {
    let name = &state.saved.words(command)?[0];
    let own = state.steps.find_program(name)?;
    let program = own
        .as_deref()
        .map_or(name.into(), |path| path.to_string_lossy());
    match state.folder.find(&program, &state.environment) {
        Err(process::Error::NotFound { .. }) if own.is_none() => {
            bdd_runtime::skip(format!("`{name}` is not installed"))
        }
        found => found.map_err(Error::Process),
    }
}

pub(super) fn require_platform(platform: Platform) {
    if !platform.is_current {
        bdd_runtime::skip(format!("the platform is not `{}`", platform.name));
    }
}
