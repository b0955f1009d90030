//! Makes steps of sentences.

mod check;
mod error;
mod perform;
mod programs;
mod state;

use std::any::TypeId;
use std::sync::OnceLock;

use bdd_documents::matching::Steps;
use bdd_documents::matching::phrasebook::{self, Certainty, Phrase, Phrasebook};
use bdd_documents::{Document, PickleStep};
use bdd_runtime::generated::{Lease, Need, done};
use bdd_runtime::{Problem, State};

pub use self::error::Error;
use self::perform::{Block, Task};
pub use self::state::Commands;
use crate::Settings;
use crate::grammar::{self, Reading, Sentence, Stream, Subject, Why};
use crate::process::Streams;

static SETTINGS: OnceLock<Settings> = OnceLock::new();

/// Makes this process's documents understand the sentences. Call it once, before any is read.
pub fn install(settings: Settings) {
    SETTINGS.get_or_init(|| settings);
    phrasebook::install(&Sentences);
}

/// What was installed.
pub fn settings() -> &'static Settings {
    SETTINGS.get_or_init(Settings::default)
}

struct Sentences;

impl Phrasebook for Sentences {
    fn read(
        &self,
        step: &PickleStep<'_>,
        later: &[PickleStep<'_>],
        document: &Document,
    ) -> Result<Phrase, String> {
        let reading =
            grammar::read(&step.text, step.role, step.doc_string.is_some()).map_err(|unclear| {
                let is_unlike = unclear.nearest.is_empty()
                    && matches!(unclear.why, Why::NoForm | Why::Unused(_));
                if is_unlike {
                    String::new()
                } else {
                    unclear.to_string()
                }
            })?;
        let (
            fit,
            Reading {
                sentence, roles, ..
            },
        ) = (certainty(&reading), reading);
        let takes_block = sentence.takes_block();
        let streams = if matches!(sentence, Sentence::Run { .. }) {
            streams(later)
        } else {
            Streams::Together
        };
        let block = step
            .doc_string
            .as_ref()
            .filter(|_| takes_block)
            .map(|block| Block::new(block, step, document));
        let task =
            Task::new(sentence, block, streams).map_err(|error| Problem::failed(error.to_string()));
        let run = task.map(|task| -> Box<dyn Fn() + Send + Sync> {
            Box::new(move || {
                state::or_fail(task.perform(Lease::of::<Commands>().get_mut()));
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
            fit,
            run,
        })
    }

    fn alternatives(&self, step: &PickleStep<'_>) -> Vec<(String, String)> {
        grammar::alternatives(step)
    }
}

/// The doubtful ones would pass with any name, as ``the user `Ann` does not exist`` would.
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
fn streams(later: &[PickleStep<'_>]) -> Streams {
    for step in later {
        let own = Steps::registered().find(&step.text, step.role);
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
