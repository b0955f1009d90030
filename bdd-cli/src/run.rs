//! `bdd run`.

use bdd::__private::Started;
use bdd_documents::runner::flags::Arguments;
use bdd_documents::runner::{Order, Screen};

use crate::options::Options;
use crate::progress::Progress;
use crate::{Error, Exit, cargo};

pub fn obey(arguments: &Arguments) -> Result<Exit, Error> {
    let options = Options::with_paths(arguments)?;
    let scratch = cargo::scratch_folder()?;
    let started = options
        .launch()
        .start(scratch.as_deref())
        .map_err(Error::Configuration)?;
    // A refusal goes into the reports too, or those of the last run would pass for this one's.
    let refused = run(&options, started).map_err(|error| match error {
        Error::Refused(refusals) => refusals
            .into_iter()
            .for_each(|refusal| started.refuse(refusal)),
        Error::Unclear(steps) => steps.iter().for_each(|step| started.session().fail(step)),
        error => started.session().fail(&error.to_string()),
    });
    Ok(match (started.finish(), refused) {
        (_, Err(())) => Exit::Refused,
        (true, Ok(())) => Exit::Passed,
        (false, Ok(())) => Exit::Failed,
    })
}

fn run(options: &Options, started: &Started) -> Result<(), Error> {
    let exec_dir = bdd_commands::settings().exec_dir.as_ref();
    if let Some(folder) = exec_dir.filter(|folder| !folder.is_dir()) {
        return Err(Error::NoExecDir(folder.clone()));
    }
    let chosen = options.choose(started.session())?;
    if chosen.suite.tests.iter().all(|test| test.ignored.is_some()) {
        return Err(Error::AllIgnored);
    }
    chosen.check_sentences()?;
    let mut screen = Screen::new(started.reports_to_stdout());
    screen.print(&chosen.omissions());
    if let Order::Random(seed) = options.runner.order {
        screen.print(&format!("Running with `--order random:{seed}`\n"));
    }
    // In place, a step may ask a question, which the bar would write over.
    if exec_dir.is_none() {
        screen.show_bar(chosen.suite.tests.len());
    }
    let progress = Progress::new(screen);
    let ran = started.run(&chosen.suite, &options.runner, &progress);
    let any_ran = progress.end();
    let any_checked = options.runner.dry_run
        && chosen
            .suite
            .tests
            .iter()
            .any(|it| it.ignored.is_none() && !it.has_no_steps());
    // The process is about to end, and freeing every test would only delay that.
    std::mem::forget(chosen);
    ran.map_err(|refusal| Error::Refused(vec![refusal]))?;
    if any_ran || any_checked {
        Ok(())
    } else {
        Err(Error::NothingToRun)
    }
}
