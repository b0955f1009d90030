//! The options of the command steps.

use std::time::Duration;

use bdd_commands::Settings;

use super::{Row, Table, Takes};

pub const COMMAND_FLAGS: Table<Settings> = Table {
    title: "Options of commands",
    rows: &[
        Row::switch(
            &["--ignore-case"],
            "Compare without regard to letter case",
            |settings| settings.ignore_case = true,
        ),
        Row::switch(
            &["--ignore-whitespace"],
            "Compare without spaces and tabs",
            |settings| settings.ignore_whitespace = true,
        ),
        Row::switch(
            &["--ignore-blank-lines"],
            "Compare without blank lines",
            |settings| settings.ignore_blank_lines = true,
        ),
        Row::switch(
            &["--human-match"],
            "All three of the above, as bbt compares",
            Settings::match_as_humans,
        ),
        Row::switch(
            &["--bbt"],
            "Pass over unknown words, as bbt does; implies --human-match",
            |settings| settings.bbt = true,
        ),
        Row::switch(
            &["--update"],
            "Rewrite each expected block that differs",
            |settings| settings.update = true,
        ),
        Row::value(
            &["--exec-dir"],
            Takes::Value("DIR"),
            "Run in this folder, one scenario after another",
            set_exec_dir,
        ),
        Row::switch(
            &["-y", "--yes"],
            "Let steps remove and overwrite existing files",
            |settings| settings.yes = true,
        ),
        Row::switch(
            &["--cleanup"],
            "Remove what steps made, also after a failure",
            |settings| settings.cleanup = true,
        ),
        Row::value(
            &["--timeout"],
            Takes::Value("TIME"),
            "End a command after this long; 60s by default",
            set_timeout,
        ),
    ],
};

fn set_exec_dir(settings: &mut Settings, folder: &str) -> Result<(), bdd_runtime::Error> {
    if folder.is_empty() {
        return Err("name a folder, such as `.`".into());
    }
    settings.exec_dir = Some(folder.into());
    Ok(())
}

/// A bare number is seconds.
fn set_timeout(settings: &mut Settings, time: &str) -> Result<(), bdd_runtime::Error> {
    let seconds = time
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let limit = seconds
        .or_else(|| bdd_syntax::duration::parse(time).ok())
        .filter(|limit| !limit.is_zero());
    settings.timeout =
        limit.ok_or("give a time above zero in `ms`, `s`, `m` or `h`, as in `5s`")?;
    Ok(())
}
