//! What is written is read back, field for field.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bdd_runtime::{
    Attachment, Attempt, Example, Outcome, Place, Problem, Record, Run, Scenario, Step, Story,
    Table,
};

use super::{KINDS, read, write};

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
            KINDS[self.below(KINDS.len())].1,
            self.text().into(),
            self.text(),
            self.place(),
        );
        (step.started, step.duration) = self.times();
        (step.definition, step.outcome) =
            ((self.below(2) == 0).then(|| self.place()), Outcome::Passed);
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
            (problem.place, problem.backtrace) = (Some(self.place()), Some(self.text()));
            step.fail(problem);
        }
        step
    }

    fn record(&mut self) -> Record {
        let mut story = Story::new(self.text());
        (story.name, story.title_prefix, story.description) =
            (self.text(), self.text(), self.text());
        (story.narrative, story.tags, story.place) =
            (vec![self.text()], vec![self.text()], self.place());
        (story.url, story.image) = (Some(self.text()), Some(self.text()));
        let mut scenario = Scenario::default();
        (scenario.name, scenario.title, scenario.description) =
            (self.text(), self.text(), self.text());
        (scenario.story, scenario.tags, scenario.place) =
            (Some(Arc::new(story)), vec![self.text()], self.place());
        scenario.example = Some(Example {
            outline: self.text(),
            number: 2,
            values: vec![(self.text(), self.text())],
        });
        let mut record = Record::new(scenario);
        for _ in 0..=self.below(2) {
            let (started, duration) = self.times();
            record.attempts.push(Attempt {
                steps: vec![self.step(), self.step()],
                started,
                duration,
            });
        }
        (record.overruled, record.faults) =
            (Some((Outcome::Failed, self.text())), vec![self.text()]);
        record
    }
}

#[test]
fn every_field_survives_hostile_text() {
    for seed in 0..200 {
        let (mut seed, mut run, mut lines) = (
            Seed(fastrand::Rng::with_seed(seed)),
            Run::default(),
            String::new(),
        );
        let record = seed.record();
        (run.hooks, run.faults, run.left_out) =
            (vec![seed.step()], vec![seed.text()], seed.below(9));
        write::process(&mut lines, "1", &seed.text(), seed.times().0);
        write::story(&mut lines, record.scenario.story.as_ref().unwrap());
        write::record(&mut lines, &record, None);
        write::end(&mut lines, "1", &run, seed.times().0);
        run.records.push(record);
        assert!(!lines.contains('<'));
        assert_eq!(
            format!("{:?}", read(&mut lines.as_bytes()).unwrap().run),
            format!("{run:?}")
        );
    }
}
