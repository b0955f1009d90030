//! The configuration: the defaults, then each `#[configure]` function, then the environment.

#![allow(unsafe_code, reason = "linkme places statics in link sections")]

use std::env;
use std::ops::{Deref, DerefMut};

use bdd_reports::serde_json::Value;
use bdd_reports::{Formatter, Reports};
use bdd_runtime::generated::linkme::{self, distributed_slice};
use bdd_runtime::{Error, Place, guarded, lean};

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
    /// The settings of the command steps. Their flags replace these.
    #[cfg(feature = "commands")]
    pub commands: bdd_commands::Settings,
    pub(crate) pipeline: bdd_runtime::Config,
    pub(crate) reports: Reports,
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

#[diagnostic::on_unimplemented(
    message = "a `#[configure]` function returns `()` or a `Result` of it, not `{Self}`"
)]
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
    /// Chooses reports besides the usual HTML page: `NAME[:PATH]`, or several with commas between
    /// them. `none` turns the usual page off. `BDD_REPORT` and `--report` replace this choice.
    pub fn report(&mut self, list: &str) -> &mut Self {
        self.reports.add(list);
        self
    }

    /// Makes a formatter available under `name`, to be chosen like a built-in report.
    ///
    /// `make` is called when the report is written, with its options, or `{}` if it has none.
    pub fn formatter<F: Formatter + 'static>(
        &mut self,
        name: &str,
        make: impl Fn(&Value) -> Result<F, Error> + Send + Sync + 'static,
    ) -> &mut Self {
        self.reports.register(name, make);
        self
    }

    /// Sets the options of the formatter `name`. Its entry in `BDD_REPORT_OPTIONS` replaces them.
    pub fn formatter_options(&mut self, name: &str, options: Value) -> &mut Self {
        self.reports.set_options(name, options);
        self
    }

    /// Applies the user's functions, in the order of their source, and then the environment.
    pub(crate) fn complete(&mut self) -> Result<(), String> {
        #[cfg(feature = "tokio")]
        self.async_executor(crate::tokio::Tokio::default());

        let mut functions: Vec<_> = BDD_CONFIGURE.iter().flatten().collect();
        lean::sort(&mut functions, &|a, b| a.place.cmp(&b.place));
        for function in functions {
            guarded("configuration", function.name, &mut || (function.run)(self))?;
        }
        if let Some(tags) = variable("BDD_TAGS")? {
            self.tags = tags
                .parse()
                .map_err(|malformed| format!("BDD_TAGS: {malformed}"))?;
        }
        read_report_variables(&mut self.reports)
    }
}

/// Lets `BDD_REPORT` and `BDD_REPORT_OPTIONS` override what has been set.
pub fn read_report_variables(reports: &mut Reports) -> Result<(), String> {
    if let Some(list) = variable("BDD_REPORT")? {
        reports.replace(&list);
    }
    if let Some(json) = variable("BDD_REPORT_OPTIONS")? {
        reports
            .read_options(&json)
            .map_err(|error| format!("BDD_REPORT_OPTIONS: {error}"))?;
    }
    Ok(())
}

/// An environment variable, unless it is unset or empty.
pub fn variable(name: &str) -> Result<Option<String>, String> {
    match env::var(name) {
        Err(env::VarError::NotPresent) => Ok(None),
        Err(error) => Err(format!("{name}: {error}")),
        Ok(value) => Ok(Some(value).filter(|value| !value.is_empty())),
    }
}
