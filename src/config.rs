//! The configuration: the defaults, then each `#[configure]` function, then the environment.

#![allow(unsafe_code, reason = "linkme places statics in link sections")]

use std::env;
use std::ops::{Deref, DerefMut};

use bdd_runtime::generated::linkme::{self, distributed_slice};
use bdd_runtime::{Error, Place, Session};

/// The settings and extensions of a run. A [`configure`](crate::configure) function changes them.
///
/// ```
/// #[bdd::configure]
/// fn setup(config: &mut bdd::Config) {
///     config.keep_going = true;
///     config.humanizer(|name: &str| name.replace('_', " ").to_uppercase());
/// }
/// ```
#[derive(Default)]
pub struct Config {
    pub(crate) pipeline: bdd_runtime::Config,
}

impl Deref for Config {
    type Target = bdd_runtime::Config;

    fn deref(&self) -> &Self::Target {
        &self.pipeline
    }
}

impl DerefMut for Config {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.pipeline
    }
}

pub struct Configure {
    pub name: &'static str,
    pub place: Place,
    pub run: fn(&mut Config) -> Result<(), Error>,
}

#[distributed_slice]
#[linkme(crate = linkme)]
pub static BDD_CONFIGURE: [Option<&'static Configure>];

// An empty list breaks some linkers.
#[distributed_slice(BDD_CONFIGURE)]
#[linkme(crate = linkme)]
static NO_CONFIGURE: Option<&'static Configure> = None;

#[diagnostic::on_unimplemented(message = "a `#[configure]` function returns `()` or a `Result` of it, not `{Self}`")]
pub trait Configured {
    fn into_result(self) -> Result<(), Error>;
}

impl Configured for () {
    fn into_result(self) -> Result<(), Error> {
        Ok(())
    }
}

impl<E: Into<Error>> Configured for Result<(), E> {
    fn into_result(self) -> Result<(), Error> {
        self.map_err(Into::into)
    }
}

impl Config {
    /// Applies the user's functions, in the order of their source, and then the environment.
    pub(crate) fn complete(&mut self) -> Result<(), String> {
        #[cfg(feature = "tokio")]
        self.async_executor(crate::tokio::Tokio::default());

        let mut functions: Vec<_> = BDD_CONFIGURE.iter().flatten().collect();
        functions.sort_by_key(|function| &function.place);
        for function in functions {
            Session::guard("configuration", function.name, &mut || (function.run)(self))?;
        }
        if let Some(tags) = variable("BDD_TAGS")? {
            self.tags = tags.parse().map_err(|malformed| format!("BDD_TAGS: {malformed}"))?;
        }
        Ok(())
    }
}

/// An environment variable, unless it is unset or empty.
pub(crate) fn variable(name: &str) -> Result<Option<String>, String> {
    match env::var(name) {
        Err(env::VarError::NotPresent) => Ok(None),
        Err(error) => Err(format!("{name}: {error}")),
        Ok(value) => Ok(Some(value).filter(|value| !value.is_empty())),
    }
}
