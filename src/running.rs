//! Joins the pipeline to the reports, for whichever harness runs the scenarios.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use bdd_reports::Reporter;
use bdd_runtime::{Error, Processor, Record, Run, Session, Stage};

use crate::{Config, detached, gate, identity, process};

pub(crate) struct Running {
    pub(crate) session: &'static Session,
    pub(crate) reports_to_stdout: bool,
    pub(crate) reporter: Arc<Reporter>,
}

/// Appends each scenario to the journal.
struct Journal(Arc<Reporter>);

impl Processor for Journal {
    fn name(&self) -> &str {
        "journal"
    }

    fn stage(&self) -> Stage {
        Stage::Store
    }

    fn process(&self, record: &mut Record) -> Result<(), Error> {
        self.0.append(record);
        Ok(())
    }
}

impl Running {
    /// Starts this process's run. `adjust` has the last word on the configuration.
    pub(crate) fn start(
        mut config: Config,
        scratch: Option<&Path>,
        adjust: &dyn Fn(&mut Config) -> Result<(), String>,
    ) -> Result<Self, String> {
        config.gate = process::under_nextest().then(|| Box::new(gate::enter) as _);
        config.is_detached = Some(detached::is_detached);
        let configured = config.complete().and_then(|()| adjust(&mut config));
        // Under the standard harness nothing has yet, and steps in code may take `Commands`.
        #[cfg(feature = "commands")]
        bdd_commands::install(config.commands);
        let Config {
            mut pipeline,
            mut reports,
            ..
        } = config;
        // Also under libtest: the last binary of a run writes the reports for all.
        #[cfg(feature = "documents")]
        reports.describe_with(&bdd_documents::Describe);
        if configured.is_err() {
            let _ = crate::config::read_report_variables(&mut reports);
        }
        let configured = configured.and(reports.drop_faulty().map_err(|error| error.to_string()));
        let reports_to_stdout = reports.uses_stdout();
        let reporter = Reporter::start(reports, identity::this_process(scratch));
        let reporter = Arc::new(reporter.map_err(|error| error.to_string())?);
        pipeline.processor(Journal(reporter.clone()));
        // A run that cannot start still reports, or the last run's report would pass for its own.
        let session = configured
            .and_then(|()| Session::start(pipeline))
            .inspect_err(|fault| {
                let mut run = Run::default();
                run.faults.push(fault.clone());
                reporter.finish(run, false);
            })?;
        Ok(Self {
            session,
            reports_to_stdout,
            reporter,
        })
    }

    /// Ends the run, writes the reports and the closing line, and returns whether all went well.
    pub(crate) fn finish(&self, colour: bool, stdout_is_taken: bool) -> bool {
        let closing = self.reporter.finish(self.session.finish(), colour);
        closing.print_faults(colour);
        if !process::under_nextest() {
            closing.print(colour, stdout_is_taken);
        }
        let _ = io::stdout().flush();
        let passed = closing.passed;
        // The process is about to end, and freeing every record would only delay that.
        std::mem::forget(closing);
        passed
    }
}
