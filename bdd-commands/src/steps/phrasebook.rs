//! Makes steps of sentences.

use std::any::TypeId;
use std::sync::Arc;

use bdd_documents::matching::Steps;
use bdd_documents::matching::phrasebook::{Certainty, Error, Phrase, Phrasebook};
use bdd_documents::{Document, PickleStep};
use bdd_runtime::private::{Lease, Need, done};
use bdd_runtime::{Problem, State};

use super::commands::or_fail;
use super::perform::{Block, Task};
use super::{CommandSteps, Commands};
use crate::grammar::{self, ErrorKind, Reading, Sentence, Stream, Subject};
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
        let reading =
            grammar::read(&step.text, step.role, step.doc_string.is_some()).map_err(no_phrase)?;
        let fit = certainty(&reading);
        let Reading {
            sentence, roles, ..
        } = reading;
        let takes_block = sentence.takes_block();
        let streams = if matches!(sentence, Sentence::Run { .. }) {
            streams(later, steps)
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
            lenient: self.0.settings.bbt,
            fit,
            run,
        })
    }

    fn alternatives(&self, step: &PickleStep<'_>) -> Vec<(String, String)> {
        grammar::alternatives(step)
    }
}

fn no_phrase(error: grammar::Error) -> Error {
    if error.nearest.is_empty() && matches!(error.kind, ErrorKind::NoForm | ErrorKind::Unused(_)) {
        Error::Unrelated
    } else {
        Error::Malformed(error.to_string())
    }
}

/// A loose sentence that says neither `file` nor `directory` may be about anything, as in
/// ``the user `Ann` does not exist``.
fn certainty(reading: &Reading) -> Certainty {
    use Sentence::*;
    match reading.sentence {
        _ if !reading.loose => Certainty::Plain,
        Write { .. } | Remove { .. } | Exists { .. } | Input(_) if !reading.has_noun => {
            Certainty::Doubtful
        }
        _ => Certainty::Loose,
    }
}

/// Only one pipe keeps the order of writes, so a command gets two only if a step may ask for one of them.
fn streams(later: &[PickleStep<'_>], steps: &Steps) -> Streams {
    for step in later {
        let own = steps.find(&step.text, step.role);
        let mut needs = own
            .iter()
            .flat_map(|found| found.definition.signature.needs);
        if needs.any(|need| (need.kind.type_id)() == TypeId::of::<Commands>()) {
            return Streams::Apart;
        }
        match own.is_empty().then(|| grammar::understand(step)) {
            Some(Ok(Sentence::Run { .. })) => break,
            Some(Ok(Sentence::Compare {
                subject: Subject::Stream(stream),
                ..
            })) if stream != Stream::Both => {
                return Streams::Apart;
            }
            _ => {}
        }
    }
    Streams::Together
}
