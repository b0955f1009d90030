//! What is logged by tasks and threads that belong to no running scenario.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::SystemTime;

use super::step_log::shorten;
use crate::{Attachment, Outcome, Step, lock};

const MOST_KEPT: usize = 1000;
const MARK: &str = "[shared] ";

/// The latest entries, each with its time.
static LATEST: Mutex<VecDeque<(SystemTime, Attachment)>> = Mutex::new(VecDeque::new());

pub(super) fn keep(mut attachment: Attachment) {
    if attachment.is_log() {
        shorten(&mut attachment);
        attachment.bytes.splice(..0, MARK.bytes());
    } else {
        attachment.name.insert_str(0, MARK);
    }
    let mut latest = lock(&LATEST);
    if latest.len() == MOST_KEPT {
        latest.pop_front();
    }
    latest.push_back((SystemTime::now(), attachment));
}

/// If one of the steps has failed, gives each what was logged while it ran.
pub(crate) fn add_shared(steps: &mut [Step]) {
    if !steps.iter().any(|step| step.outcome == Outcome::Failed) {
        return;
    }
    let has_run = |step: &Step| matches!(step.outcome, Outcome::Passed | Outcome::Failed);
    for (time, attachment) in lock(&LATEST).iter() {
        let running = steps
            .iter_mut()
            .rfind(|step| has_run(step) && step.started <= *time);
        if let Some(step) = running {
            Attachment::append(&mut step.attachments, attachment.clone());
        }
    }
}
