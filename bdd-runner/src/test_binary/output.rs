//! Listings and results, in libtest's words.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use bdd_runtime::console::{counted, plain};
use bdd_runtime::lock;
use serde_json::Value;

use super::command_line::{CommandLine, Format};
use crate::suite::{Ending, Observer, Order, Suite, Test};
use crate::{Environment, Screen};

const MARKS_A_LINE: usize = 87;
const GREEN: u8 = 32;
const RED: u8 = 31;
const YELLOW: u8 = 33;

pub(super) struct Output<'a> {
    command: &'a CommandLine,
    pub(super) screen: &'a Screen,
    format: Format,
    colour: bool,
    clock: Instant,
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    total: usize,
    passed: usize,
    ignored: usize,
    filtered_out: usize,
    /// The marks on the current line of the terse format.
    marks: usize,
    /// The name of each test, and its story unless that has been shown.
    failures: Vec<(String, String)>,
    successes: Vec<(String, String)>,
}

impl<'a> Output<'a> {
    pub(super) fn new(command: &'a CommandLine, screen: &'a Screen, colour: bool) -> Self {
        Self {
            command,
            screen,
            format: command.format(),
            colour,
            clock: Instant::now(),
            tally: Mutex::default(),
        }
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        lock(&self.tally)
    }

    fn paint(&self, word: &str, colour: u8) -> String {
        if self.colour {
            format!("\x1b[{colour}m{word}\x1b[0m")
        } else {
            word.to_owned()
        }
    }

    /// The answer to `--list`.
    pub(super) fn list(&self, suite: &Suite) {
        let mut text = String::new();
        let tests = suite.tests.len();
        if self.format == Format::Json {
            text += "{ \"type\": \"suite\", \"event\": \"discovery\" }\n";
            for test in &suite.tests {
                let (path, line) = test.place();
                let ignore = test.ignored.is_some();
                let reason = Value::from(test.ignored.unwrap_or_default());
                let details = format!(
                    r#", "ignore": {ignore}, "ignore_message": {reason}, "source_path": {}, "start_line": {line}, "start_col": 1, "end_line": {line}, "end_col": 1"#,
                    Value::from(path)
                );
                text += &event(test, "discovered", &details);
            }
            let ignored = suite
                .tests
                .iter()
                .filter(|test| test.ignored.is_some())
                .count();
            let counts = format!(
                r#""tests": {tests}, "benchmarks": 0, "total": {tests}, "ignored": {ignored}"#
            );
            text += &format!(r#"{{ "type": "suite", "event": "completed", {counts} }}"#);
            text.push('\n');
        } else {
            for test in &suite.tests {
                text += &format!("{}: test\n", test.name);
            }
        }
        if self.format == Format::Pretty {
            text += &format!(
                "{}{}, 0 benchmarks\n",
                if tests == 0 { "" } else { "\n" },
                counted(tests, "test")
            );
        }
        self.screen.print(&text);
    }

    pub(super) fn begin(&self, suite: &Suite, environment: &Environment) {
        let total = suite.tests.len();
        *self.tally() = Tally {
            total,
            filtered_out: suite.filtered_out,
            ..Tally::default()
        };
        let seed = if let Order::Random(seed) = self.command.run.order {
            Some(seed)
        } else {
            None
        };
        if self.format == Format::Json {
            let seed = seed
                .map(|seed| format!(r#", "shuffle_seed": {seed}"#))
                .unwrap_or_default();
            let line = format!(
                r#"{{ "type": "suite", "event": "started", "test_count": {total}{seed} }}"#
            );
            return self.screen.print(&(line + "\n"));
        }
        let seed = seed
            .map(|seed| format!(" (--order random:{seed})"))
            .unwrap_or_default();
        self.screen
            .print(&format!("\nrunning {}{seed}\n", counted(total, "test")));
        if !self.command.no_capture {
            self.screen.show_bar(total, environment);
        }
    }

    /// Prints the stories that were held back.
    pub(super) fn stories(&self) {
        let tally = self.tally();
        self.screen.hide_bar();
        if self.format == Format::Json {
            return;
        }
        let mut text = "\n".to_owned();
        for (heading, tests) in [
            ("successes", &tally.successes),
            ("failures", &tally.failures),
        ] {
            if tests.iter().any(|(_, story)| !story.is_empty()) {
                text += &format!("{heading}:\n\n");
                for (name, story) in tests {
                    text += &format!("---- {name} stdout ----\n{story}");
                }
            }
            if !tests.is_empty() {
                text += &format!("{heading}:\n");
                for (name, _) in tests {
                    text += &format!("    {name}\n");
                }
                text.push('\n');
            }
        }
        self.screen.print(&text);
    }

    /// Prints the summary line. It comes last, since a hook or a report can still fail the run.
    pub(super) fn end(&self, run_passed: bool) {
        let tally = self.tally();
        let Tally {
            passed,
            ignored,
            filtered_out,
            ..
        } = *tally;
        let failed = tally.failures.len();
        let seconds = self.clock.elapsed().as_secs_f64();
        self.screen.print(&if self.format == Format::Json {
            let event = if run_passed { "ok" } else { "failed" };
            format!(
                "{{ \"type\": \"suite\", \"event\": \"{event}\", \"passed\": {passed}, \"failed\": {failed}, \
                 \"ignored\": {ignored}, \"measured\": 0, \"filtered_out\": {filtered_out}, \"exec_time\": {seconds} }}\n"
            )
        } else {
            format!(
                "\ntest result: {}. {passed} passed; {failed} failed; {ignored} ignored; 0 measured; \
                 {filtered_out} filtered out; finished in {seconds:.2}s\n\n",
                if run_passed { self.paint("ok", GREEN) } else { self.paint("FAILED", RED) }
            )
        });
    }

    fn line(&self, test: &Test, ending: &Ending, duration: Duration) -> String {
        let result = match ending {
            Ending::Passed => self.paint("ok", GREEN),
            Ending::Failed => self.paint("FAILED", RED),
            _ => match reason(ending).lines().next() {
                Some(reason) => {
                    self.paint(&format!("ignored, {}", plain(reason).trim_end()), YELLOW)
                }
                None => self.paint("ignored", YELLOW),
            },
        };
        let time = if self.command.report_time {
            format!(" <{:.3}s>", duration.as_secs_f64())
        } else {
            String::new()
        };
        format!("test {} ... {result}{time}\n", test.name)
    }

    fn mark(&self, test: &Test, ending: &Ending, tally: &mut Tally) -> String {
        let done = tally.passed + tally.ignored + tally.failures.len();
        let mark = match ending {
            Ending::Failed => {
                let open = !self.screen.has_bar() && std::mem::take(&mut tally.marks) > 0;
                let close = if open {
                    format!(" {done}/{}\n", tally.total)
                } else {
                    String::new()
                };
                return format!("{close}{} --- {}\n", test.name, self.paint("FAILED", RED));
            }
            _ if self.screen.has_bar() => return String::new(),
            Ending::Passed => self.paint(".", GREEN),
            _ => self.paint("i", YELLOW),
        };
        tally.marks = (tally.marks + 1) % MARKS_A_LINE;
        if tally.marks == 0 {
            format!("{mark} {}/{}\n", done + 1, tally.total)
        } else {
            mark
        }
    }

    fn json(&self, test: &Test, ending: &Ending, story: &str, duration: Duration) -> String {
        let mut details = String::new();
        if self.command.report_time {
            details += &format!(r#", "exec_time": {}"#, duration.as_secs_f64());
        }
        for (key, text) in [("stdout", story), ("message", reason(ending))] {
            if !text.is_empty() {
                details += &format!(r#", "{key}": {}"#, Value::from(text));
            }
        }
        let name = match ending {
            Ending::Passed => "ok",
            Ending::Failed => "failed",
            _ => "ignored",
        };
        event(test, name, &details)
    }
}

fn reason(ending: &Ending) -> &str {
    match ending {
        Ending::Passed | Ending::Failed => "",
        Ending::Ignored(reason) => reason,
        Ending::NotRun => "the run was stopped",
        Ending::LeftOut => "left out by tags",
    }
}

fn event(test: &Test, event: &str, details: &str) -> String {
    format!(
        "{{ \"type\": \"test\", \"event\": \"{event}\", \"name\": {}{details} }}\n",
        Value::from(&*test.name)
    )
}

impl Observer for Output<'_> {
    fn started(&self, test: &Test) {
        if self.format == Format::Json {
            self.screen.print(&event(test, "started", ""));
        }
    }

    fn is_slow(&self, test: &Test) {
        self.screen.print(&match self.format {
            Format::Json => event(test, "timeout", ""),
            _ => format!("test {} has been running for over 60 seconds\n", test.name),
        });
    }

    fn ended(&self, test: &Test, ending: Ending, mut story: String, duration: Duration) {
        let mut text = match (self.format, &ending) {
            (Format::Json, _) => self.json(test, &ending, &story, duration),
            (Format::Terse, _) | (_, Ending::NotRun) => String::new(),
            _ => self.line(test, &ending, duration),
        };
        let mut tally = self.tally();
        if self.format == Format::Terse {
            text = self.mark(test, &ending, &mut tally);
        }
        if self.command.no_capture && self.format != Format::Json && ending != Ending::NotRun {
            text.insert_str(0, &std::mem::take(&mut story));
        }
        self.screen.advance(ending == Ending::Failed);
        self.screen.print(&text);
        match ending {
            Ending::Failed => tally.failures.push((test.name.clone(), story)),
            Ending::Passed if self.command.show_output => {
                tally.passed += 1;
                tally.successes.push((test.name.clone(), story));
            }
            Ending::Passed => tally.passed += 1,
            _ => tally.ignored += 1,
        }
    }
}
