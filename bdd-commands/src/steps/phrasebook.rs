//! Makes steps of sentences.

use std::any::TypeId;
use std::sync::Arc;

use bdd_documents::matching::Steps;
use bdd_documents::matching::phrasebook::{Error, Phrase, Phrasebook};
use bdd_documents::{Argument, Document, PickleStep};
use bdd_runtime::private::{Lease, Need, done};
use bdd_runtime::protocol::Signature;
use bdd_runtime::{Role, State};

use super::commands::or_fail;
use super::perform::{Block, Task};
use super::{CommandSteps, Commands};
use crate::grammar::{self, Reading, Sentence, Source, Step, Stream, Subject};
use crate::process::Streams;

pub(super) struct Sentences(pub(super) Arc<CommandSteps>);

impl Phrasebook for Sentences {
    fn read(
        &self,
        step: &PickleStep<'_>,
        later: &[PickleStep<'_>],
        tags: &[String],
        document: &Document,
        steps: &Steps,
    ) -> Result<Phrase, Error> {
        let bbt = self.0.settings.bbt;
        let Reading {
            sentence,
            roles,
            within,
        } = Step::of(step, bbt).read().map_err(no_phrase)?;
        let takes_block = sentence.takes_block();
        let streams = match sentence {
            Sentence::Run { .. } | Sentence::Script(_) => streams(later, tags, steps, bbt),
            Sentence::Start(_) => streams_of_started(later, tags, steps, bbt),
            _ => Streams::Together,
        };
        if let Sentence::Save { name, .. } = &sentence {
            refuse_column(name, later)?;
        }
        let mut block = step
            .doc_string
            .as_ref()
            .filter(|_| takes_block)
            .map(|block| Block::new(block, step, document, &self.0.project));
        if let (Some(block), Some(_)) = (&mut block, within) {
            // `--update` would write down what the first try saw, which is what the step waits to see change.
            block.location = None;
        }
        let path = self.0.project.documents.join(&document.path);
        let task = Task::new(sentence, block, streams, path, &self.0.settings)
            .map_err(super::Error::into_problem);
        let run = task.map(|task| -> Box<dyn Fn() + Send + Sync> {
            Box::new(move || {
                or_fail(task.perform(Lease::of::<Commands>().get_mut()));
                done();
            })
        });
        Ok(Phrase {
            roles: if within.is_some() {
                &[Role::Then]
            } else {
                roles
            },
            needs: &[Need {
                kind: Commands::KIND,
                mutable: true,
            }],
            within,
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
fn streams(later: &[PickleStep<'_>], tags: &[String], steps: &Steps, bbt: bool) -> Streams {
    for step in later {
        let own = steps.find(&step.text, step.role, tags);
        if own
            .iter()
            .any(|found| takes_commands(&found.definition.signature))
        {
            return Streams::Apart;
        }
        if !own.is_empty() {
            continue;
        }
        match Step::of(step, bbt).read().map(|reading| reading.sentence) {
            Ok(
                Sentence::Transcript
                | Sentence::Run { .. }
                | Sentence::Script(_)
                | Sentence::Start(_)
                | Sentence::Stop,
            ) => break,
            Ok(
                Sentence::Compare {
                    subject: Subject::Stream(stream),
                    ..
                }
                | Sentence::Save {
                    source: Source::Output(stream),
                    ..
                },
            ) if stream != Stream::Both => {
                return Streams::Apart;
            }
            _ => {}
        }
    }
    Streams::Together
}

/// The same for a started program, which steps ask about while they wait for it, and after they stop it.
fn streams_of_started(
    later: &[PickleStep<'_>],
    tags: &[String],
    steps: &Steps,
    bbt: bool,
) -> Streams {
    // How many programs were started after it, and not stopped.
    let mut newer = 0;
    for (index, step) in later.iter().enumerate() {
        if !steps.find(&step.text, step.role, tags).is_empty() {
            continue;
        }
        match Step::of(step, bbt).read().map(|reading| reading.sentence) {
            Ok(Sentence::Start(_)) => newer += 1,
            Ok(Sentence::Stop) if newer > 0 => newer -= 1,
            Ok(Sentence::Stop) => return streams(&later[index + 1..], tags, steps, bbt),
            Ok(Sentence::Wait(Stream::Stdout | Stream::Stderr, _)) if newer == 0 => {
                return Streams::Apart;
            }
            _ => {}
        }
    }
    Streams::Together
}

/// An example's cell is filled in before any step runs, so it would hide a saved value of its column's name.
fn refuse_column(name: &str, later: &[PickleStep<'_>]) -> Result<(), Error> {
    let placeholder = format!("<{name}>");
    let is_filled =
        |written: &str, now: &str| written.contains(&placeholder) && !now.contains(&placeholder);
    let has_cell = |step: &PickleStep<'_>| {
        let is_block_filled = |argument: &Argument| match (argument, &step.doc_string) {
            (Argument::DocString(written), Some(now)) => is_filled(&written.content, &now.content),
            _ => false,
        };
        is_filled(&step.source.text, &step.text)
            || step.source.arguments.iter().any(is_block_filled)
    };
    if later.iter().any(has_cell) {
        return Err(Error::Malformed(format!(
            "`{name}` is also a column of the examples, so no step would get the saved value\nhelp: rename one of them"
        )));
    }
    Ok(())
}

/// Whether the step, or any step inside it, could ask for a stream.
fn takes_commands(step: &Signature) -> bool {
    let is_commands = |need: &Need| (need.kind.type_id)() == TypeId::of::<Commands>();
    step.needs.iter().any(is_commands) || step.inner_steps().any(takes_commands)
}
