//! The life of a formatter.

use std::{env, fs};

use bdd::serde_json::{Value, json};
use bdd::{Config, Error, Formatter, Output};
use support::{Launch, Run};

use crate::shop::folder;

/// Writes its options and the kind of each envelope, and goes wrong where the option `fault` says.
struct Probe(Value);

impl Formatter for Probe {
    fn message(&mut self, envelope: &Value, output: &mut Output<'_>) -> Result<(), Error> {
        match self.0["fault"].as_str() {
            Some("error") => Err("out of ink".into()),
            Some("panic") => panic!("out of ink"),
            _ => Ok(writeln!(
                output,
                "{}",
                envelope
                    .as_object()
                    .and_then(|e| e.keys().next())
                    .ok_or("empty")?
            )?),
        }
    }

    fn finish(&mut self, output: &mut Output<'_>) -> Result<(), Error> {
        output.log("cleaned up");
        writeln!(output, "options {}", self.0)?;
        if self.0["fault"] == "finish" {
            Err("out of ink".into())
        } else {
            Ok(())
        }
    }
}

#[bdd::configure]
fn setup(config: &mut Config) {
    if env::var_os("PROBE").is_some() {
        config
            .formatter("probe", |options| Ok(Probe(options.clone())))
            .formatter_options("probe", json!({ "a": 1 }));
    }
}

fn run(reports: &str, options: &str) -> Run {
    let launch = Launch::exact(&["journal::fixture::passes"]).env("PROBE", "1");
    launch
        .env("BDD_REPORT", format!("none,{reports}"))
        .env("BDD_REPORT_OPTIONS", options)
        .run()
}

#[test]
fn it_runs_only_when_chosen() {
    run("", "").passes().lacks("cleaned up");
}

#[test]
fn its_clean_up_ends_the_file_and_its_log_goes_to_standard_error() {
    let path = folder("probe").join("new/probe.txt");
    assert_eq!(
        run(&format!("probe:{}", path.display()), "")
            .passes()
            .stderr
            .trim(),
        "probe: cleaned up"
    );
    let text = fs::read_to_string(path).unwrap();
    assert!(
        text.starts_with("meta\n") && text.ends_with("testRunFinished\noptions {\"a\":1}\n"),
        "{text}"
    );
}

#[test]
fn the_environment_replaces_its_options() {
    run("probe", r#"{"probe": {"b": 2}}"#)
        .passes()
        .shows(r#"options {"b":2}"#);
    run("probe", r#"{"Probe": {"b": 2}}"#)
        .passes()
        .shows(r#"options {"b":2}"#);
    run("probe", "{").fails().shows("BDD_REPORT_OPTIONS");
    run("probe", r#"{"prob": {}}"#)
        .fails()
        .shows("there is no report named `prob`");
}

#[test]
fn its_fault_fails_the_run_after_the_clean_up_and_leaves_no_file() {
    for fault in ["error", "panic", "finish"] {
        let folder = folder("probe-fault");
        let path = folder.join("probe.txt");
        fs::write(&path, "the last run's").unwrap();
        let run = run(
            &format!("probe:{}", path.display()),
            &json!({ "probe": { "fault": fault } }).to_string(),
        );
        assert!(!run.status.success(), "{run}");
        run.shows_once("probe: cleaned up")
            .shows("`probe` report")
            .shows("out of ink");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
    }
}

#[test]
fn a_run_that_aborts_leaves_no_file_of_the_last_run() {
    let path = folder("probe-abort").join("probe.txt");
    fs::write(&path, "the last run's").unwrap();
    let launch = Launch::exact(&["journal::fixture::dies"]).env("PROBE", "1");
    assert!(
        !launch
            .env("BDD_REPORT", format!("none,probe:{}", path.display()))
            .run()
            .status
            .success()
    );
    assert!(!path.exists());
}
