//! What is written is read back, field for field.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bdd_runtime::{
    Attachment, Attempt, Example, Excerpt, Heading, HeadingKind, Outcome, Place, Problem, Record,
    Run, Scenario, Step, Story, Table,
};

use super::convert::KINDS;
use super::line::{Line, VERSION};
use super::read::{Reader, read};
use crate::{Candidate, Error, Origin, Source, StepArgument, StepMatch};

struct Seed(fastrand::Rng);

impl Seed {
    fn below(&mut self, limit: usize) -> usize {
        self.0.usize(..limit)
    }

    fn text(&mut self) -> String {
        const PARTS: [&str; 11] = [
            "a",
            ":1",
            "\"",
            "\\",
            "\r\n",
            "\0",
            "\u{1b}",
            "</script>",
            "\u{2028}",
            "é🦀",
            "\t",
        ];
        (0..=self.below(4))
            .map(|_| PARTS[self.below(PARTS.len())])
            .collect()
    }

    fn place(&mut self) -> Place {
        Place {
            file: self.text().into(),
            line: self.below(999) as u32,
            column: self.below(99) as u32,
        }
    }

    fn times(&mut self) -> (SystemTime, Duration) {
        let [micros, nanos] = [self.below(1 << 30) as u64, self.below(1 << 30) as u64];
        (
            SystemTime::UNIX_EPOCH + Duration::from_micros(micros),
            Duration::from_nanos(nanos),
        )
    }

    fn step(&mut self) -> Step {
        let mut step = Step::new(
            KINDS[self.below(KINDS.len())],
            self.text().into(),
            self.text(),
            self.place(),
        );
        (step.started, step.duration) = self.times();
        step.definition = (self.below(2) == 0).then(|| self.place());
        step.outcome = Outcome::Passed;
        step.doc_string = (self.below(2) == 0).then(|| self.text());
        step.table =
            (self.below(2) == 0).then(|| Table::new(&[vec![self.text()], vec![self.text()]]));
        for _ in 0..self.below(3) {
            let bytes = (0..self.below(9)).map(|_| self.below(256) as u8).collect();
            step.attachments.push(Attachment {
                name: self.text(),
                media_type: self.text().into(),
                bytes,
            });
        }
        if self.below(2) == 0 {
            let mut problem = Problem::failed(self.text());
            problem.outcome = Outcome::ALL[self.below(Outcome::ALL.len())];
            problem.place = Some(self.place());
            problem.backtrace = Some(self.text());
            problem.excerpt = self.0.bool().then(|| Excerpt {
                first_line: self.0.u32(..),
                lines: vec![self.text(), self.text()],
            });
            step.fail(problem);
        }
        while self.below(3) == 0 {
            step.steps.push(self.step());
        }
        step
    }

    fn arguments(&mut self) -> Box<[StepArgument]> {
        let argument = |_| StepArgument {
            parameter_type: self.0.bool().then(|| self.text().into()),
            span: self.0.bool().then(|| (self.0.u32(..), self.0.u32(..))),
            children: if self.below(4) == 0 {
                self.arguments()
            } else {
                Box::default()
            },
        };
        (0..2).map(argument).collect()
    }

    fn origin(&mut self) -> Origin {
        let candidate = Candidate {
            definition: self.place(),
            arguments: self.arguments(),
        };
        Origin {
            source: Source::new(self.text(), self.text().into()),
            matches: vec![
                StepMatch::Defined(self.arguments()),
                StepMatch::Ambiguous([candidate].into()),
                StepMatch::Undefined([self.text()].into()),
                StepMatch::Other,
            ],
        }
    }

    fn record(&mut self) -> Record {
        let mut story = Story::new(self.text());
        story.name = self.text();
        story.title_prefix = self.text();
        story.description = self.text();
        story.narrative = vec![self.text()];
        story.tags = vec![self.text()];
        story.place = self.place();
        story.url = Some(self.text());
        story.image = Some(self.text());
        story.headings = vec![Heading {
            kind: HeadingKind::Examples,
            line: 7,
            keyword: self.text(),
            title: self.text(),
            description: self.text(),
            tags: vec![self.text()],
        }];
        let mut scenario = Scenario::default();
        scenario.heading_lines = vec![7];
        scenario.background_steps = self.below(3);
        scenario.name = self.text();
        scenario.title = self.text();
        scenario.description = self.text();
        scenario.story = Some(Arc::new(story));
        scenario.tags = vec![self.text()];
        scenario.place = self.place();
        scenario.example = Some(Example {
            outline: self.text(),
            number: 2,
            values: vec![(self.text(), self.text())],
        });
        scenario.step_templates = vec![self.text()];
        scenario.origin = Some(Arc::new(self.origin()));
        let mut record = Record::new(scenario);
        for _ in 0..=self.below(2) {
            let (started, duration) = self.times();
            record.attempts.push(Attempt {
                steps: vec![self.step(), self.step()],
                started,
                duration,
            });
        }
        record.overruled = Some((Outcome::Failed, self.text()));
        record.faults = vec![self.text()];
        record
    }
}

#[test]
fn every_field_survives_hostile_text() {
    for seed in 0..200 {
        let mut seed = Seed(fastrand::Rng::with_seed(seed));
        let record = seed.record();
        let mut run = Run::default();
        run.hooks = vec![seed.step()];
        run.faults = vec![seed.text()];
        run.left_out = seed.below(9);
        let lines = [
            Line::process("1", &seed.text(), seed.times().0, None),
            Line::story(record.scenario.story.as_ref().unwrap()),
            Line::scenario(&record, None),
            Line::end("1", &run, seed.times().0, false),
        ];
        let journal: String = lines.iter().map(Line::to_json).collect();
        assert!(!journal.contains('<'));

        run.records.push(record);
        let origin = Origin::of(&run.records[0]);
        let mut reader = Reader::default();
        reader.read_sources(super::line::Source::json_of(&origin.unwrap().source).as_bytes());
        let report = reader.read(journal.as_bytes()).unwrap();
        assert_eq!(format!("{:?}", report.run), format!("{run:?}"));
        assert_eq!(
            format!("{:?}", Origin::of(&report.run.records[0])),
            format!("{origin:?}")
        );
    }
}

/// The journal of one scenario, whose one step is this many composites deep.
fn nested(depth: usize) -> (Record, String) {
    let plain = || Step::new(KINDS[0], "Given ".into(), "it".to_owned(), Place::caller());
    let mut step = plain();
    for _ in 0..depth {
        let mut composite = plain();
        composite.steps = vec![step, plain()];
        step = composite;
    }
    let mut record = Record::new(Scenario::default());
    record.attempts.push(Attempt {
        steps: vec![step],
        started: SystemTime::UNIX_EPOCH,
        duration: Duration::ZERO,
    });
    let process = Line::process("1", "tests", SystemTime::UNIX_EPOCH, None);
    let journal = process.to_json() + &Line::scenario(&record, None).to_json();
    (record, journal)
}

#[test]
fn steps_may_be_nested_deeper_than_json() {
    let (record, journal) = nested(200);
    let report = read(journal.as_bytes()).unwrap();
    assert_eq!(
        format!("{:?}", report.run.records),
        format!("{:?}", [record])
    );
}

#[test]
fn an_inner_step_without_its_composite_is_damage() {
    let journal = nested(1).1.replacen("[],1]", "[],2]", 1);
    let report = read(journal.as_bytes()).unwrap();
    assert!(report.run.faults[0].contains("line 2 of the journal is damaged"));
}

#[test]
fn documents_come_back_once_each_and_never_in_part() {
    let texts = ["1 1\nab", "1 1\nab", "\u{feff}🦀\r\n"];
    let sources = texts.map(|text| Source::new("é 1\n".to_owned(), text.into()));
    let whole = sources
        .map(|source| super::line::Source::json_of(&source))
        .concat();
    let whole = whole.trim_end();
    for lost in 0..16 {
        let mut reader = Reader::default();
        reader.read_sources(&whole.as_bytes()[..whole.len() - lost]);
        let report = reader.read(b"").unwrap();
        let found: Vec<&str> = report.sources.iter().map(|source| &*source.text).collect();
        assert_eq!(found, if lost == 0 { &texts[1..] } else { &texts[..1] });
    }
}

#[test]
fn a_journal_of_another_version_is_refused() {
    let ours = Line::process("1", "tests", SystemTime::UNIX_EPOCH, None).to_json();
    assert!(read(ours.as_bytes()).is_ok());
    for theirs in [
        r#"{"process":{"id":"1","command":"tests","started":1}}"#,
        r#"{"process":{"version":999,"id":"1","command":"tests","started":1}}"#,
        r#"{"process":{"version":999}}"#,
    ] {
        for journal in [format!("{theirs}\n"), format!("{ours}{theirs}\n")] {
            let report = read(journal.as_bytes());
            assert!(matches!(report, Err(Error::OtherVersion)), "{journal}");
        }
    }
}

#[test]
fn the_page_reads_this_version() {
    let script = include_str!("../formats/html/journal.js");
    assert!(script.contains(&format!("const VERSION = {VERSION};")));
}
