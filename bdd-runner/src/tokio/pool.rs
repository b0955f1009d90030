//! The runtimes that no scenario is using.
//!
//! They keep running: a connection that one scenario has opened for a shared pool works only while its runtime does.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::thread;

use bdd_runtime::lock;
use tokio::sync::oneshot;

use super::runtime::{Kind, Runtime};
use super::starter;

/// The most runtimes of each kind that are kept, since a suite may leave a task behind in every scenario.
const MOST_KEPT: usize = 256;

#[derive(Default)]
pub(super) struct Pool {
    /// In the order in which they came back.
    idle: Mutex<VecDeque<Arc<Runtime>>>,
    /// Dropping one of these shuts down the runtime of a paused scenario that has ended.
    retired: Mutex<VecDeque<oneshot::Sender<()>>>,
}

impl Pool {
    /// A runtime for the scenario on this thread.
    ///
    /// The tasks that an earlier scenario left in one could not be told from this scenario's. So such a runtime is
    /// lent only as a last resort, and then all that comes from it counts as shared.
    pub(super) fn lend(&self) -> Arc<Runtime> {
        let mut idle = lock(&self.idle);
        let empty = idle.iter().rposition(|runtime| runtime.is_empty());
        let runtime = empty.and_then(|index| idle.remove(index));
        if runtime.is_none() && idle.len() >= MOST_KEPT {
            return idle.pop_front().expect("the pool is full");
        }
        drop(idle);
        let runtime = runtime.unwrap_or_else(|| Runtime::start(Kind::Lent));
        runtime.owner.claim();
        runtime
    }

    pub(super) fn take_back(&self, runtime: Arc<Runtime>) {
        runtime.owner.release();
        lock(&self.idle).push_back(runtime);
    }

    /// Gives the runtime of a paused scenario a thread, on which it goes on in real time.
    pub(super) fn retire_paused(&self, runtime: Arc<Runtime>) {
        runtime.owner.release();
        // A step may have resumed the clock, and resuming it twice is a panic. No call asks which it is.
        runtime.tokio.block_on(async {
            if is_paused() {
                tokio::time::resume();
            }
        });
        let (stop, stopped) = oneshot::channel();
        let keep_running = move || {
            runtime.owner.adopt_this_thread();
            let _ = runtime.tokio.block_on(stopped);
        };
        starter::run(|| thread::spawn(keep_running));
        let mut retired = lock(&self.retired);
        if retired.len() == MOST_KEPT {
            retired.pop_front();
        }
        retired.push_back(stop);
    }
}

/// Whether Tokio's clock stands still while the system's moves.
fn is_paused() -> bool {
    let before = tokio::time::Instant::now();
    let start = std::time::Instant::now();
    while start.elapsed().is_zero() {
        std::hint::spin_loop();
    }
    before.elapsed().is_zero()
}
