//! `bdd run`.

use bdd_runner::suite::Order;
use bdd_runner::{Environment, Runner, Screen};

use crate::options::Options;
use crate::progress::Progress;
use crate::{Error, Exit, report};

pub fn run(
    options: &Options,
    mut environment: Environment,
    screen: &Screen,
) -> Result<Exit, Error> {
    environment.find_scratch()?;
    // Outside a project only a run with an id keeps a journal, as a shard must.
    if environment.scratch.is_none() && environment.variable("BDD_RUN_ID").is_some() {
        environment.scratch = Some(report::scratch_without_project(&environment));
    }
    let runner = options.start(environment)?;
    let result = run_scenarios(options, runner, screen);
    let refused = result.is_err();
    // An error goes into the reports too, or those of the last run would pass for this one's.
    match result {
        Ok(()) => {}
        Err(Error::Suite(errors)) => runner.refuse(errors),
        Err(Error::Undefined(steps)) => steps.iter().for_each(|step| runner.fail(step)),
        Err(error) => runner.fail(error),
    }
    Ok(match runner.finish() {
        _ if refused => Exit::Refused,
        true => Exit::Passed,
        false => Exit::Failed,
    })
}

fn run_scenarios(options: &Options, runner: &'static Runner, screen: &Screen) -> Result<(), Error> {
    let exec_dir = runner.commands.settings().exec_dir.as_ref();
    if let Some(folder) = exec_dir.filter(|folder| !folder.is_dir()) {
        return Err(Error::NoExecDir(folder.clone()));
    }
    let chosen = options.choose(runner)?;
    let tests = &chosen.suite.tests;
    if tests.iter().all(|test| test.ignored.is_some()) {
        return Err(Error::AllIgnored);
    }
    chosen.check_sentences()?;
    if runner.reports_to_stdout {
        screen.move_to_stderr();
    }
    screen.print(&chosen.left_out_by_filters());
    if let Order::Random(seed) = options.run.order {
        screen.print(&format!("Running with `--order random:{seed}`\n"));
    }
    // In place, a step may ask a question, which the bar would write over.
    if exec_dir.is_none() {
        screen.show_bar(tests.len(), &runner.environment);
    }
    let progress = Progress::new(screen);
    let ran = chosen.suite.run(runner, &options.run, &progress);
    let any_ran = progress.end();
    ran.map_err(|error| Error::Suite(vec![error]))?;
    if any_ran {
        Ok(())
    } else {
        Err(Error::NothingToRun)
    }
}
