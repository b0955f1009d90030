//! One run of the runner, from its configuration to its reports. `bdd::main!` and the `bdd` command both drive it.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use bdd_documents::read::Unreadable;
use bdd_documents::runner::flags::Arguments;
use bdd_documents::runner::{Observer, Refusal, Screen, Settings, Stories, Suite, plain};
use bdd_reports::Source;
use bdd_runtime::Session;
use bdd_runtime::console::Passing;

use crate::running::Running;
use crate::{Config, process};

/// What a front end has read from its command line.
pub struct Launch<'a> {
    pub settings: &'a Settings,
    pub passing: Passing,
    /// Whether standard output is for a program to read.
    pub structured: bool,
    /// A report besides those of the settings.
    pub report: Option<&'a str>,
    /// It holds the flags of the command steps, which go on top of the configuration.
    pub arguments: &'a Arguments,
    pub package: Package<'a>,
}

/// The package under test. The default is none, and the current folder.
#[derive(Clone, Copy, Default)]
pub struct Package<'a> {
    pub folder: Option<&'a Path>,
    /// The name of each, and where Cargo built it.
    pub binaries: &'a [(&'a str, &'a str)],
}

/// The run of this process.
pub struct Started {
    running: Running,
    colour: bool,
    stdout_is_taken: bool,
}

static STARTED: OnceLock<Started> = OnceLock::new();
pub(crate) static STOP: AtomicBool = AtomicBool::new(false);

pub(crate) fn started() -> Option<&'static Started> {
    STARTED.get()
}

/// Prints an error that no report will hold.
pub fn complain(error: &str) {
    Screen::new(true).print(&plain(&format!("error: {error}")));
}

/// How many scenarios run at a time, if there are that many.
pub fn threads(settings: &Settings, scenarios: usize) -> usize {
    // In one folder, a scenario may rely on what an earlier one left.
    #[cfg(feature = "commands")]
    if bdd_commands::settings().exec_dir.is_some() {
        return 1;
    }
    settings.threads_for(scenarios)
}

impl Launch<'_> {
    pub fn colour(&self) -> bool {
        !self.structured && self.settings.colour.unwrap_or_else(process::wants_colour)
    }

    fn config(&self) -> Config {
        Session::hold_back_panics();
        let mut config = Config::default();
        config.processor(Stories::new(self.passing, self.colour(), || {
            started().is_some_and(|it| it.stdout_is_taken)
        }));
        #[cfg(feature = "commands")]
        {
            config.commands = crate::commands::defaults(&self.package);
        }
        config
    }

    /// The command line has the last word on the configuration.
    fn adjust(&self, config: &mut Config) -> Result<(), String> {
        #[cfg(feature = "commands")]
        crate::commands::install(config.commands.clone(), self.arguments)?;
        self.settings
            .configure(&mut config.pipeline, &mut config.reports)
    }

    /// A session to find tests with. Nothing runs, so the last run's reports stay as they are.
    pub fn inspect(&self) -> Result<&'static Session, String> {
        let mut config = self.config();
        config.complete()?;
        self.adjust(&mut config)?;
        Session::start(config.pipeline)
    }

    /// `scratch` is the folder of the journal and the usual report. Without it there is neither.
    pub fn start(&self, scratch: Option<&Path>) -> Result<&'static Started, String> {
        #[cfg(feature = "commands")]
        crate::interrupt::watch()
            .map_err(|error| format!("could not prepare for Ctrl-C: {error}"))?;
        let running = Running::start(self.config(), scratch, &|config| {
            self.adjust(config)?;
            self.report.inspect(|report| config.reports.add(report));
            Ok(())
        })?;
        let stdout_is_taken = running.reports_to_stdout || self.structured;
        Ok(STARTED.get_or_init(|| Started {
            running,
            colour: self.colour(),
            stdout_is_taken,
        }))
    }
}

impl Started {
    pub fn session(&self) -> &'static Session {
        self.running.session
    }

    /// Whether a report goes to standard output, so that nothing else should.
    pub fn reports_to_stdout(&self) -> bool {
        self.running.reports_to_stdout
    }

    /// Fails the run. A document's text is kept, so that messages can give its mistakes as parse errors.
    pub fn refuse(&self, refusal: Refusal) {
        self.session().fail(&refusal.to_string());
        if let Refusal::Unreadable(Unreadable {
            path,
            text: Some(text),
            ..
        }) = refusal
        {
            self.running.reporter.keep(Source::new(path, text.into()));
        }
    }

    /// It is an error if the tags turn out to select nothing.
    pub fn run(
        &self,
        suite: &Suite,
        settings: &Settings,
        observer: &dyn Observer,
    ) -> Result<(), Refusal> {
        suite.run(
            self.session(),
            settings,
            threads(settings, suite.tests.len()),
            observer,
            &STOP,
        )
    }

    /// Ends the run, and returns whether it passed. After Ctrl-C it ends the process instead.
    pub fn finish(&self) -> bool {
        #[cfg(feature = "commands")]
        crate::interrupt::obey();
        #[cfg(feature = "commands")]
        crate::commands::finish(self.session());
        let passed = self.end() == Some(true);
        #[cfg(feature = "commands")]
        crate::interrupt::obey();
        passed
    }

    /// Writes the reports, unless the run is already ending.
    pub(crate) fn end(&self) -> Option<bool> {
        static ENDING: AtomicBool = AtomicBool::new(false);
        (!ENDING.swap(true, Ordering::Relaxed))
            .then(|| self.running.finish(self.colour, self.stdout_is_taken))
    }
}
