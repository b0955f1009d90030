//! The configuration: the defaults, then each `#[configure]` function, then the environment.

#![allow(unsafe_code, reason = "linkme places statics in link sections")]

use std::time::Duration;

use bdd_reports::{Formatter, Reports, TagLink};
use bdd_runtime::{
    AsyncExecutor, Error, Extensions, Humanizer, Place, Processor, ScenarioSource, StepExecutor,
    StorySource, TagExpression, guarded,
};
use linkme::distributed_slice;
use serde_json::Value;

use crate::{Environment, ThreadPanics};

/// The name by which [`Config::remove_processor`] knows the console story.
const CONSOLE: &str = "console";

/// The settings and extensions of a run. A `#[bdd::configure]` function changes them.
#[derive(Default)]
pub struct Config {
    /// Turns on `keep_going` for every scenario.
    pub keep_going: bool,
    /// The `retry` of scenarios that state none.
    pub retry: u32,
    /// The `timeout` of scenarios that state none.
    pub timeout: Option<Duration>,
    /// Which scenarios run. `BDD_TAGS` and `--tags` replace it.
    pub tags: TagExpression,
    /// The most scenarios that `bdd::main!` or `bdd::documents` runs at a time, as `--test-threads`, which overrides it.
    /// Without either, one runs for each core, and one that waits on a future does not count, up to 64 in all.
    ///
    /// The standard harness runs each `#[scenario]` on a thread of its own, and does not read this.
    pub threads: Option<usize>,
    /// What a panic on a spawned thread or task does to the run.
    pub thread_panics: ThreadPanics,
    /// The settings of the command steps. Their flags replace these.
    #[cfg(feature = "commands")]
    pub commands: bdd_commands::Settings,
    pub(crate) extensions: Extensions,
    pub(crate) scenario_sources: Vec<Box<dyn ScenarioSource>>,
    /// The values of [`Config::each`].
    #[cfg(feature = "documents")]
    pub(crate) variants: Vec<bdd_runtime::Variant>,
    pub(crate) reports: Reports,
    pub(crate) without_console: bool,
}

impl Config {
    pub(crate) fn check_threads(&self) -> Result<(), crate::Error> {
        match self.threads {
            Some(0) => Err(crate::Error::NoThreads),
            _ => Ok(()),
        }
    }

    /// Adds a processor.
    pub fn processor(&mut self, processor: impl Processor) -> &mut Self {
        self.extensions.processors.push(Box::new(processor));
        self
    }

    /// Turns off the processor with this name. The console story is `"console"`.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn remove_processor(&mut self, name: &str) -> &mut Self {
        let processors = &mut self.extensions.processors;
        let mut names = if self.without_console {
            vec![]
        } else {
            vec![CONSOLE]
        };
        names.extend(processors.iter().map(|processor| processor.name()));
        assert!(
            names.contains(&name),
            "no processor is named `{name}`; there are: {}",
            names.join(", ")
        );
        processors.retain(|processor| processor.name() != name);
        self.without_console |= name == CONSOLE;
        self
    }

    /// Adds a layer around each step, inside those added before it.
    pub fn step_executor(&mut self, layer: impl StepExecutor) -> &mut Self {
        self.extensions.step_executors.push(Box::new(layer));
        self
    }

    /// Replaces the way that names become titles.
    pub fn humanizer(&mut self, humanizer: impl Humanizer) -> &mut Self {
        self.extensions.humanizer = Some(Box::new(humanizer));
        self
    }

    /// Adds a source of narratives.
    pub fn story_source(&mut self, source: impl StorySource) -> &mut Self {
        self.extensions.story_sources.push(Box::new(source));
        self
    }

    /// Adds scenarios for `bdd::main!` to run. Under the standard harness this is an error: there, pass the
    /// source to `bdd::run` in a `#[test]`.
    pub fn scenario_source(&mut self, source: impl ScenarioSource) -> &mut Self {
        self.scenario_sources.push(Box::new(source));
        self
    }

    /// Runs every scenario of the documents with the state that `make` gives. Call it once for each value, as in
    /// `config.each("memory", || Store::Memory)`.
    ///
    /// Each scenario becomes one test for each, whose name ends in `::name` and which has the tag `@name`.
    /// Scenarios in code have `each(..)` in their attribute instead.
    ///
    /// # Panics
    /// If the name is taken, or is not made of letters, digits and `_`.
    #[cfg(feature = "documents")]
    #[track_caller]
    pub fn each<T: bdd_runtime::State>(
        &mut self,
        name: &str,
        make: impl Fn() -> T + Send + Sync + 'static,
    ) -> &mut Self {
        assert!(
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_'),
            "{name:?} cannot name a value of `each`\n\
             help: it goes into tags and the names of tests, so use only letters, digits and `_`, as in \"in_memory\""
        );
        assert!(
            self.variants.iter().all(|variant| variant.name != name),
            "two values of `each` are named `{name}`\nhelp: give each a name of its own"
        );
        self.variants.push(bdd_runtime::Variant::new(name, make));
        self
    }

    /// Replaces what async steps run on.
    pub fn async_executor(&mut self, executor: impl AsyncExecutor) -> &mut Self {
        self.extensions.async_executor = Some(Box::new(executor));
        self
    }

    /// Chooses reports besides the usual HTML page: `NAME[:PATH]`, or several with commas between
    /// them. `none` turns the usual page off. `BDD_REPORT` and `--report` replace this choice.
    pub fn report(&mut self, list: &str) -> &mut Self {
        self.reports.add(list);
        self
    }

    /// Makes the reports link each tag that starts with `prefix`. In `url`, `{}` stands for the rest of the tag, as in
    /// `config.tag_link("JIRA-", "https://example.com/browse/JIRA-{}")`.
    ///
    /// # Panics
    /// If `url` is not an address of the web with a `{}`, or `prefix` has a space.
    #[track_caller]
    pub fn tag_link(&mut self, prefix: &str, url: &str) -> &mut Self {
        match TagLink::new(prefix, url) {
            Ok(link) => self.reports.link_tags(link),
            Err(error) => panic!("{error}"),
        }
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

    /// Calls the `#[configure]` functions in the order of their source, and then applies the environment.
    ///
    /// The environment's reports are chosen even after an error, so that they can show it.
    pub(crate) fn complete(&mut self, environment: &Environment) -> Result<(), crate::Error> {
        #[cfg(feature = "tokio")]
        self.async_executor(crate::tokio::Tokio::default());

        let mut functions: Vec<_> = BDD_CONFIGURE.iter().flatten().collect();
        functions.sort_by_key(|function| &function.place);
        let configured = functions.iter().try_for_each(|function| {
            guarded("configuration", function.name, || (function.run)(self))
        });
        let chosen = environment.choose_reports(&mut self.reports);
        configured?;
        if let Some(tags) = environment.parse("BDD_TAGS")? {
            self.tags = tags;
        }
        chosen
    }
}

/// A function with `#[configure]`.
pub struct Configure {
    pub name: &'static str,
    pub place: Place,
    pub run: fn(&mut Config) -> Result<(), Error>,
}

#[distributed_slice]
pub static BDD_CONFIGURE: [Option<&'static Configure>];

// An empty list breaks some linkers.
#[distributed_slice(BDD_CONFIGURE)]
static NO_CONFIGURE: Option<&'static Configure> = None;

/// What a `#[configure]` function may return.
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
