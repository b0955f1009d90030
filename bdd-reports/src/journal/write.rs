//! Writes the journal's lines.
//!
//! Every scenario of every run comes through here, unoptimised, so it writes text and builds no values.

use std::fmt::{self, Display};
use std::time::SystemTime;

use bdd_runtime::{Place, Record, Run, Step, StepKind, Story};

use super::KINDS;
use crate::messages::json;
use crate::{Glossary, Report, base64};

/// `format!` runs the standard library's optimised writer, where `write!` would run an unoptimised copy for each piece.
macro_rules! put {
    ($line:expr, $($format:tt)*) => { $line.push_str(&format!($($format)*)) };
}

/// The inside of a JSON string that may stand in a page's `<script>`.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        json::escape(self.0, true, f)
    }
}

struct At<'a>(&'a Place);

impl Display for At<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "\"{}:{}:{}\"",
            Text(&self.0.file),
            self.0.line,
            self.0.column
        )
    }
}

fn list<T>(line: &mut String, items: &[T], item: &dyn Fn(&mut String, &T)) {
    line.push('[');
    let mut rest = items;
    while let [first, tail @ ..] = rest {
        item(line, first);
        rest = tail;
        if let [_, ..] = rest {
            line.push(',');
        }
    }
    line.push(']');
}

fn texts(line: &mut String, key: &str, texts: &[String]) {
    line.push_str(key);
    list(line, texts, &|line, text| put!(line, "\"{}\"", Text(text)));
}

fn optional(line: &mut String, key: &str, text: Option<&str>) {
    if let Some(text) = text {
        put!(line, ",\"{key}\":\"{}\"", Text(text));
    }
}

fn micros(moment: SystemTime) -> u64 {
    match moment.duration_since(SystemTime::UNIX_EPOCH) {
        Ok(since) => since.as_micros() as u64,
        Err(_) => 0,
    }
}

fn kind(kind: StepKind) -> &'static str {
    match kind {
        StepKind::Step(role) => role.name(),
        _ => KINDS
            .iter()
            .find(|known| known.1 == kind)
            .map_or("", |known| known.0),
    }
}

pub(crate) fn process(line: &mut String, id: &str, command: &str, started: SystemTime) {
    let (id, command, started) = (Text(id), Text(command), micros(started));
    put!(
        line,
        r#"{{"process":{{"id":"{id}","command":"{command}","started":{started}}}}}"#
    );
    line.push('\n');
}

pub(crate) fn glossary(line: &mut String, glossary: &Glossary) {
    line.push_str(r#"{"glossary":{"steps":"#);
    list(line, &glossary.steps, &|line, step| {
        put!(
            line,
            r#"[{},"{}",{}]"#,
            At(&step.place),
            Text(&step.pattern),
            step.is_regex
        )
    });
    line.push_str(r#","hooks":"#);
    list(line, &glossary.hooks, &|line, hook| {
        let title = hook
            .title
            .as_ref()
            .map_or("null".to_owned(), |title| format!("\"{}\"", Text(title)));
        put!(
            line,
            r#"[{},"{}",{title},"{}"]"#,
            At(&hook.place),
            kind(hook.kind),
            Text(&hook.tags)
        );
    });
    line.push_str("}}\n");
}

/// What a scenario's line knows its story by.
pub(crate) struct Key<'a>(pub(crate) &'a Story);

impl Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The documents of two packages may have one path.
        write!(
            f,
            "\"{}:{}:{}\"",
            Text(&self.0.name),
            self.0.place.line,
            Text(&self.0.title)
        )
    }
}

pub(crate) fn story(line: &mut String, story: &Story) {
    put!(
        line,
        r#"{{"story":{{"key":{},"name":"{}","place":{}"#,
        Key(story),
        Text(&story.name),
        At(&story.place)
    );
    optional(line, "prefix", Some(&story.title_prefix));
    optional(line, "title", Some(&story.title));
    optional(line, "description", Some(&story.description));
    optional(line, "url", story.url.as_deref());
    optional(line, "image", story.image.as_deref());
    texts(line, r#","narrative":"#, &story.narrative);
    texts(line, r#","tags":"#, &story.tags);
    line.push_str("}}\n");
}

pub(crate) fn record(line: &mut String, record: &Record, nextest_attempt: Option<u64>) {
    let scenario = &record.scenario;
    let (name, title, place, outcome) = (
        Text(&scenario.name),
        Text(&scenario.title),
        At(&scenario.place),
        record.outcome().name(),
    );
    put!(
        line,
        r#"{{"scenario":{{"name":"{name}","title":"{title}","place":{place},"outcome":"{outcome}""#
    );
    if let Some(number) = nextest_attempt {
        put!(line, r#","try":{number}"#);
    }
    if let Some(story) = &scenario.story {
        put!(line, r#","story":{}"#, Key(story));
    }
    if !scenario.description.is_empty() {
        optional(line, "description", Some(&scenario.description));
    }
    if !scenario.tags.is_empty() {
        texts(line, r#","tags":"#, &scenario.tags);
    }
    if let Some(example) = &scenario.example {
        put!(
            line,
            r#","example":["{}",{},"#,
            Text(&example.outline),
            example.number
        );
        list(line, &example.values, &|line, (column, value)| {
            put!(line, r#"["{}","{}"]"#, Text(column), Text(value))
        });
        line.push(']');
    }
    if let Some((outcome, reason)) = &record.overruled {
        put!(line, r#","overruled":["{outcome}","{}"]"#, Text(reason));
    }
    if !record.faults.is_empty() {
        texts(line, r#","faults":"#, &record.faults);
    }
    line.push_str(r#","attempts":"#);
    list(line, &record.attempts, &|line, attempt| {
        put!(
            line,
            "[{},{},",
            micros(attempt.started),
            attempt.duration.as_nanos() as u64
        );
        list(line, &attempt.steps, &|line, entry| {
            step(line, entry, &scenario.place.file)
        });
        line.push(']');
    });
    line.push_str("}}\n");
}

fn step(line: &mut String, step: &Step, usual_file: &str) {
    let Place {
        file,
        line: row,
        column,
    } = &step.place;
    let file = Text(if &**file == usual_file { "" } else { file });
    let (kind, keyword, text, outcome) = (
        kind(step.kind),
        Text(&step.keyword),
        Text(&step.text),
        step.outcome.name(),
    );
    let (started, took) = (micros(step.started), step.duration.as_nanos() as u64);
    let definition: &dyn Display = if let Some(place) = &step.definition {
        &At(place)
    } else {
        &"null"
    };
    put!(
        line,
        r#"["{kind}","{keyword}","{text}","{file}:{row}:{column}",{definition},"{outcome}",{started},{took}"#
    );
    if step.problem.is_some()
        || step.table.is_some()
        || step.doc_string.is_some()
        || !step.attachments.is_empty()
    {
        line.push_str(r#",{"attachments":"#);
        list(line, &step.attachments, &|line, file| {
            put!(
                line,
                r#"["{}","{}","{}"]"#,
                Text(&file.name),
                Text(&file.media_type),
                base64::encode(&file.bytes)
            );
        });
        if let Some(problem) = &step.problem {
            put!(
                line,
                r#","problem":{{"message":"{}""#,
                Text(&problem.message)
            );
            if let Some(place) = &problem.place {
                put!(line, r#","place":{}"#, At(place));
            }
            optional(line, "backtrace", problem.backtrace.as_deref());
            line.push('}');
        }
        if let Some(table) = &step.table {
            line.push_str(r#","table":"#);
            list(line, table.cells(), &|line, row| texts(line, "", row));
        }
        optional(line, "doc_string", step.doc_string.as_deref());
        line.push('}');
    }
    line.push(']');
}

pub(crate) fn end(line: &mut String, id: &str, run: &Run, finished: SystemTime) {
    put!(
        line,
        r#"{{"end":{{"id":"{}","finished":{},"left_out":{}"#,
        Text(id),
        micros(finished),
        run.left_out
    );
    texts(line, r#","faults":"#, &run.faults);
    line.push_str(r#","hooks":"#);
    list(line, &run.hooks, &|line, hook| step(line, hook, ""));
    line.push_str("}}\n");
}

/// Passes a whole report to `emit` as the lines of a journal, some at a time.
pub(crate) fn report(
    report: &Report,
    emit: &mut dyn FnMut(&str) -> std::io::Result<()>,
) -> std::io::Result<()> {
    let mut lines = String::new();
    process(&mut lines, "", "", report.started);
    for command in &report.unfinished {
        process(&mut lines, command, command, report.started);
    }
    for (told, records) in report.run.stories() {
        if let Some(told) = told {
            story(&mut lines, told);
        }
        for each in records {
            record(&mut lines, each, None);
            emit(&lines)?;
            lines.clear();
        }
    }
    end(&mut lines, "", &report.run, report.finished);
    emit(&lines)
}
