//! What has been logged and attached while one step runs.

use std::collections::VecDeque;
use std::mem;

use crate::Attachment;
use crate::console::counted;

/// A step keeps this many of the first lines of its events and tasks, and as many of the last.
const LINES_AT_EACH_END: usize = 500;
/// The most bytes of one such line.
const LONGEST_LINE: usize = 8 * 1024;

#[derive(Clone, Default)]
pub(crate) struct StepLog {
    /// In the order that they came, each with whether the step's own code added it.
    first: Vec<(Attachment, bool)>,
    /// How many lines have come that the limit applies to.
    lines: usize,
    /// The latest of the lines for which there was no room in `first`.
    last: VecDeque<Attachment>,
}

impl StepLog {
    /// Adds what the step's own code logs or attaches. All of that is kept.
    pub(crate) fn add_own(&mut self, attachment: Attachment) {
        self.first.push((attachment, true));
    }

    /// Adds an event, or what a task logs or attaches.
    pub(crate) fn add(&mut self, mut attachment: Attachment) {
        if attachment.is_log() {
            shorten(&mut attachment);
            self.lines += 1;
            if self.lines > LINES_AT_EACH_END {
                if self.last.len() == LINES_AT_EACH_END {
                    self.last.pop_front();
                }
                return self.last.push_back(attachment);
            }
        }
        self.first.push((attachment, false));
    }

    /// Forgets what the step's own code has added, since it is to be tried again.
    pub(crate) fn forget_own(&mut self) {
        self.first.retain(|(_, is_own)| !is_own);
    }

    /// Moves everything to the attachments of a step.
    pub(crate) fn move_to(&mut self, attachments: &mut Vec<Attachment>) {
        if self.first.is_empty() {
            return;
        }
        let Self { first, lines, last } = mem::take(self);
        for (attachment, _) in first {
            Attachment::append(attachments, attachment);
        }
        let left_out = lines.saturating_sub(2 * LINES_AT_EACH_END);
        if left_out > 0 {
            // Of the same kind as the lines around it, so that it shows where they do.
            let mut note = last[0].clone();
            note.bytes = format!("… {} left out", counted(left_out, "line")).into();
            Attachment::append(attachments, note);
        }
        for line in last {
            Attachment::append(attachments, line);
        }
    }
}

/// Cuts a line that is too long, and says so.
pub(super) fn shorten(line: &mut Attachment) {
    if line.bytes.len() > LONGEST_LINE {
        let start = line.bytes[..LONGEST_LINE].utf8_chunks().next();
        let kept = start.map_or("", |chunk| chunk.valid());
        let left_out = counted(line.bytes.len() - kept.len(), "byte");
        line.bytes = format!("{kept}… {left_out} left out").into();
    }
}
