//! What steps and their tasks add to the report, and how it finds its step.

mod owner;
mod shared;
mod step_log;

pub use owner::Owner;
pub(crate) use shared::add_shared;
pub(crate) use step_log::StepLog;

use crate::Attachment;
use crate::frame::Frame;

/// Adds a file, an image or any other data to the running step's report.
///
/// # Panics
/// Unless a step or a hook calls it, or a Tokio task that one spawned.
#[track_caller]
pub fn attach(name: impl Into<String>, media_type: impl Into<String>, bytes: impl Into<Vec<u8>>) {
    let attachment = Attachment {
        name: name.into(),
        media_type: media_type.into().into(),
        bytes: bytes.into(),
    };
    add("`bdd::attach`", attachment);
}

/// Adds a line of text to the running step's report.
///
/// # Panics
/// Unless a step or a hook calls it, or a Tokio task that one spawned.
#[track_caller]
pub fn log(text: impl Into<String>) {
    add("`bdd::log`", Attachment::log(text.into()));
}

#[track_caller]
fn add(caller: &str, attachment: Attachment) {
    match (Frame::try_current(), Owner::of_this_thread()) {
        (Some(frame), _) => frame.progress().log.add_own(attachment),
        (None, Some(owner)) => owner.add(attachment),
        (None, None) => panic!(
            "{caller} works only in a step or a hook, on the scenario's own thread or in its Tokio tasks"
        ),
    }
}

/// Adds an event of `tracing` to the running step. One from a thread that is no scenario's counts as shared.
pub fn log_event(text: String) {
    let event = Attachment {
        name: Attachment::EVENTS.to_owned(),
        ..Attachment::log(text)
    };
    if let Err(event) = deliver(event) {
        shared::keep(event);
    }
}

/// Adds a line about a task to the step that is running, if the task is known to be a scenario's or shared state's.
pub fn log_about_task(text: String) {
    // Any other thread may well be a plain test's.
    let _ = deliver(Attachment::log(text));
}

/// Hands a line to whoever owns this thread, or else returns it.
fn deliver(line: Attachment) -> Result<(), Attachment> {
    match (Frame::try_current(), Owner::of_this_thread()) {
        (Some(frame), _) => frame.progress().log.add(line),
        (None, Some(owner)) => owner.add(line),
        (None, None) => return Err(line),
    }
    Ok(())
}
