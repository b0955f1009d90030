//! Why a run cannot start.

use std::{fmt, io};

use bdd_runtime::ExtensionError;

/// Why a run cannot start.
#[derive(Debug)]
pub enum Error {
    Extension(ExtensionError),
    Reports(bdd_reports::Error),
    /// An environment variable has a value that cannot be used.
    Variable {
        name: &'static str,
        cause: bdd_runtime::Error,
    },
    #[cfg(feature = "documents")]
    Flags(crate::flags::Error),
    /// The configuration has the scenario source with this name, and the standard harness cannot run it.
    UnusedSource(String),
    /// Cargo could not say where its target directory is, for this reason.
    Cargo(String),
    NoThreads,
    NoExitHook,
    NoSignalHandler(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Extension(error) => error.fmt(f),
            Self::Reports(error) => error.fmt(f),
            Self::Variable { name, cause } => write!(f, "{name}: {cause}"),
            #[cfg(feature = "documents")]
            Self::Flags(error) => error.fmt(f),
            Self::UnusedSource(name) => write!(
                f,
                "the scenario source `{name}` would never run, since only `bdd::main!` runs those of the configuration\n\
                 help: pass it to `bdd::run` in a `#[test]` instead"
            ),
            Self::Cargo(reason) => {
                write!(
                    f,
                    "could not find the target directory: {reason}\nhelp: set `CARGO_TARGET_DIR`"
                )
            }
            Self::NoThreads => f.write_str("`config.threads` is 0, so nothing would run\nhelp: write a number above 0, or `None`"),
Self::NoExitHook => f.write_str("could not register the end of the run"),
            Self::NoSignalHandler(cause) => write!(f, "could not prepare for Ctrl-C: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<ExtensionError> for Error {
    fn from(error: ExtensionError) -> Self {
        Self::Extension(error)
    }
}

impl From<bdd_reports::Error> for Error {
    fn from(error: bdd_reports::Error) -> Self {
        Self::Reports(error)
    }
}

#[cfg(feature = "documents")]
impl From<crate::flags::Error> for Error {
    fn from(error: crate::flags::Error) -> Self {
        Self::Flags(error)
    }
}
