//! Makes steps of sentences.

use std::any::TypeId;
use std::sync::Arc;

use bdd_documents::matching::Steps;
use bdd_documents::matching::phrasebook::{Error, Phrase, Phrasebook};
use bdd_documents::{Document, PickleStep};
use bdd_runtime::private::{Lease, Need, done};
use bdd_runtime::{Problem, State};

use super::commands::or_fail;
use super::perform::{Block, Task};
use super::{CommandSteps, Commands};
use crate::grammar::{self, Reading, Sentence, Step, Stream, Subject};
use crate::process::Streams;

pub(super) struct Sentences(pub(super) Arc<CommandSteps>);

impl Phrasebook for Sentences {
    fn read(
        &self,
        step: &PickleStep<'_>,
        later: &[PickleStep<'_>],
        document: &Document,
        steps: &Steps,
    ) -> Result<Phrase, Error> {
        let bbt = self.0.settings.bbt;
        let Reading { sentence, roles } = Step::of(step, bbt).read().map_err(no_phrase)?;
        let takes_block = sentence.takes_block();
        let streams = if matches!(sentence, Sentence::Run { .. }) {
            streams(later, steps, bbt)
        } else {
            Streams::Together
        };
        let block = step
            .doc_string
            .as_ref()
            .filter(|_| takes_block)
            .map(|block| Block::new(block, step, document, &self.0.project));
        let task = Task::new(sentence, block, streams, &self.0.settings)
            .map_err(|error| Problem::failed(error.to_string()));
        let run = task.map(|task| -> Box<dyn Fn() + Send + Sync> {
            Box::new(move || {
                or_fail(task.perform(Lease::of::<Commands>().get_mut()));
                done();
            })
        });
        Ok(Phrase {
            roles,
            needs: &[Need {
                kind: Commands::KIND,
                mutable: true,
            }],
            takes_block,
            lenient: bbt,
            run,
        })
    }

    fn alternatives(&self, step: &PickleStep<'_>) -> Vec<(String, String)> {
        Step::of(step, self.0.settings.bbt).alternatives()
    }
}

fn no_phrase(error: grammar::Error) -> Error {
    if error.is_unrelated() {
        Error::Unrelated
    } else {
        Error::Malformed(error.to_string())
    }
}

/// Only one pipe keeps the order of writes, so a command gets two only if a step may ask for one of them.
fn streams(later: &[PickleStep<'_>], steps: &Steps, bbt: bool) -> Streams {
    for step in later {
        let own = steps.find(&step.text, step.role);
        let mut needs = own
            .iter()
            .flat_map(|found| found.definition.signature.needs);
        if needs.any(|need| (need.kind.type_id)() == TypeId::of::<Commands>()) {
            return Streams::Apart;
        }
        if !own.is_empty() {
            continue;
        }
        match Step::of(step, bbt).read().map(|reading| reading.sentence) {
            Ok(Sentence::Run { .. }) => break,
            Ok(Sentence::Compare {
                subject: Subject::Stream(stream),
                ..
            }) if stream != Stream::Both => {
                return Streams::Apart;
            }
            _ => {}
        }
    }
    Streams::Together
}
