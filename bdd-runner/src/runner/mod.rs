//! The owner of a process's run.

mod end;
mod verdict;

use std::fmt::Display;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};

use bdd_reports::Reporter;
use bdd_runtime::{
    ExtensionError, Options, Pipeline, Record, Run, Scenario, ScenarioSource, TagExpression,
    guarded, lock,
};

pub(crate) use self::verdict::Verdict;
use crate::console::Console;
use crate::thread_panics::PanicLog;
use crate::turns::Turns;
use crate::{Config, Environment, Error, Passing, ThreadPanics};

/// The tests of the standard harness and the exit hook are handed nothing, so they find the run here.
static CURRENT: OnceLock<Result<Runner, Error>> = OnceLock::new();

/// What a front end asks of a run.
pub struct FrontEnd<'a> {
    pub passing: Passing,
    pub colour: bool,
    /// Whether standard output is for a program to read.
    pub structured: bool,
    /// Whether libtest runs the tests, and so captures their output and may run plain ones too.
    pub under_libtest: bool,
    /// The binaries that Cargo built for this test: the name of each, and its path. `None` if they are not known.
    pub binaries: Option<&'a [(&'a str, &'a str)]>,
    /// Has the last word on the configuration.
    pub adjust: &'a dyn Fn(&mut Config) -> Result<(), Error>,
}

/// A process's run: its configuration, its results so far, and its reports.
pub struct Runner {
    pub environment: Environment,
    pub pipeline: Pipeline,
    /// Which scenarios run.
    pub tags: TagExpression,
    #[cfg(feature = "documents")]
    pub(crate) scenario_sources: Vec<Box<dyn ScenarioSource>>,
    #[cfg(feature = "documents")]
    pub(crate) threads: Option<usize>,
    /// The values of `config.each`.
    #[cfg(feature = "documents")]
    pub(crate) variants: Vec<bdd_runtime::Variant>,
    #[cfg(feature = "documents")]
    pub(crate) steps: bdd_documents::matching::Steps,
    #[cfg(feature = "commands")]
    pub commands: crate::commands::Commands,
    /// Whether a report goes to standard output, so that nothing else should.
    pub reports_to_stdout: bool,
    pub(crate) reporter: Reporter,
    console: Option<Console>,
    colour: bool,
    structured: bool,
    pub(crate) under_libtest: bool,
    thread_panics: ThreadPanics,
    panic_log: PanicLog,
    turns: Turns,
    results: Mutex<Run>,
    /// The names of the scenarios that have begun and not ended.
    running: Mutex<Vec<String>>,
    stopped: AtomicBool,
    ending: AtomicBool,
}

impl Runner {
    /// Starts the run of this process, unless it has started.
    ///
    /// A run that cannot start still writes its reports, or those of the last run would pass for its own.
    pub fn start(
        environment: Environment,
        front_end: &FrontEnd<'_>,
    ) -> Result<&'static Self, &'static Error> {
        Self::start_with(environment, None, front_end)
    }

    /// The same for a process that may have joined the run before `main`.
    pub(crate) fn start_with(
        environment: Environment,
        reporter: Option<Reporter>,
        front_end: &FrontEnd<'_>,
    ) -> Result<&'static Self, &'static Error> {
        let with_reports = !environment.is_no_part_of_a_run();
        CURRENT
            .get_or_init(|| Self::new(environment, reporter, front_end, with_reports))
            .as_ref()
    }

    /// The run of this process, if there has been an attempt to start it.
    pub(crate) fn current() -> Option<Result<&'static Self, &'static Error>> {
        CURRENT.get().map(Result::as_ref)
    }

    /// A runner to find tests with. Nothing is to run, so the last run's reports stay as they are.
    pub fn inspect(environment: Environment, front_end: &FrontEnd<'_>) -> Result<Self, Error> {
        Self::new(environment, None, front_end, false)
    }

    fn new(
        environment: Environment,
        reporter: Option<Reporter>,
        front_end: &FrontEnd<'_>,
        with_reports: bool,
    ) -> Result<Self, Error> {
        if !front_end.under_libtest {
            bdd_runtime::hold_back_panics();
        }
        let mut config = Config::default();
        #[cfg(feature = "commands")]
        crate::commands::set_defaults(&mut config.commands, &environment, front_end.binaries);
        let configured = config
            .complete(&environment)
            .and_then(|()| (front_end.adjust)(&mut config))
            .and_then(|()| config.check_threads());
        let chosen = config.reports.drop_faulty();
        let reports_to_stdout = with_reports && config.reports.uses_stdout();
        let mut reporter = reporter.unwrap_or_else(|| Reporter::new(environment.process()));
        if with_reports {
            reporter.choose(config.reports)?;
        }

        let mut defaults = Options::default();
        defaults.keep_going = config.keep_going;
        defaults.retry = Some(config.retry);
        defaults.timeout = config.timeout;
        let pipeline = configured
            .and(chosen.map_err(Error::from))
            .and_then(|()| Ok(Pipeline::new(config.extensions, defaults)?))
            .inspect_err(|error| {
                let mut run = Run::default();
                run.fail(error);
                reporter.finish(run, false, false);
            })?;

        #[cfg(feature = "commands")]
        let commands = crate::commands::Commands::new(config.commands, &environment, &pipeline);
        #[cfg(feature = "commands")]
        let phrasebook = Some(commands.steps.phrasebook());
        #[cfg(all(feature = "documents", not(feature = "commands")))]
        let phrasebook = None;
        let console = Console {
            passing: front_end.passing,
            colour: front_end.colour,
        };
        Ok(Self {
            turns: Turns::new(&environment),
            environment,
            pipeline,
            tags: config.tags,
            #[cfg(feature = "documents")]
            scenario_sources: config.scenario_sources,
            #[cfg(feature = "documents")]
            variants: config.variants,
            #[cfg(feature = "documents")]
            threads: config.threads,
            #[cfg(feature = "documents")]
            steps: bdd_documents::matching::Steps::new(phrasebook),
            #[cfg(feature = "commands")]
            commands,
            reports_to_stdout,
            reporter,
            console: (!config.without_console).then_some(console),
            colour: front_end.colour,
            structured: front_end.structured,
            under_libtest: front_end.under_libtest,
            thread_panics: config.thread_panics,
            panic_log: PanicLog::start(),
            results: Mutex::default(),
            running: Mutex::default(),
            stopped: AtomicBool::new(false),
            ending: AtomicBool::new(false),
        })
    }

    /// Fails the run, whatever becomes of its scenarios.
    pub fn fail(&self, fault: impl Display) {
        lock(&self.results).fail(fault);
    }

    /// Counts scenarios that do not match the tags.
    pub(crate) fn leave_out(&self, scenarios: usize) {
        lock(&self.results).left_out += scenarios;
    }

    /// Asks a source for its scenarios. An error has already failed the run.
    pub(crate) fn scenarios_of(
        &self,
        source: &dyn ScenarioSource,
    ) -> Result<Vec<Scenario>, ExtensionError> {
        let scenarios = guarded("scenario source", source.name(), || {
            match source.scenarios()? {
                scenarios if scenarios.is_empty() => Err("it made no scenario".into()),
                scenarios => Ok(scenarios),
            }
        });
        scenarios.inspect_err(|error| self.fail(error))
    }

    /// Runs a scenario and keeps its record. Returns its verdict, and any story that is still to be shown.
    pub(crate) fn run(&'static self, scenario: Scenario) -> (Verdict, String) {
        let record = self.pipeline.scan(scenario);
        if record.faults.is_empty() && !self.tags.matches(&record.scenario.tags) {
            self.leave_out(1);
            return (Verdict::LeftOut, String::new());
        }

        let name = record.scenario.name.clone();
        lock(&self.running).push(name.clone());
        self.reporter.begin(&record);
        let serial = record.scenario.options.serial;
        let mut record = self.pipeline.run(record, || {
            let turn = self.turns.wait(serial)?;
            #[cfg(feature = "tracing")]
            crate::tracing::set_up(|| _ = self.pipeline.before_all());
            Ok(turn)
        });
        let story_of = |record: &Record| self.console.as_ref().map(|console| console.story(record));
        // libtest captures `print!`, so there the story can come before what users' processors print.
        let printed_as = self.under_libtest.then(|| {
            print!("{}", story_of(&record).unwrap_or_default());
            record.outcome()
        });
        self.pipeline.conclude(&mut record);
        for attempt in &mut record.attempts {
            crate::excerpt::add_to(&mut attempt.steps, &self.environment);
        }
        self.reporter.append(&mut record);
        self.pipeline.dispose(&mut record);

        let verdict = Verdict::of(&record);
        let is_news = printed_as != Some(record.outcome());
        let story = is_news.then(|| story_of(&record)).flatten();
        for fault in &record.faults {
            self.fail(fault);
        }
        lock(&self.results).records.push(record);
        let mut running = lock(&self.running);
        if let Some(index) = running.iter().position(|other| *other == name) {
            running.swap_remove(index);
        }
        (verdict, story.unwrap_or_default())
    }
}
