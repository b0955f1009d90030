//! The async executor of the `tokio` feature.
//!
//! Stable Tokio does not say who spawned a task. So each running scenario has a runtime to itself, and whatever runs
//! on that runtime's threads is the scenario's. Shared state has one more.

mod pool;
mod runtime;
pub(crate) mod starter;

use std::cell::RefCell;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use bdd_runtime::AsyncExecutor;

use self::pool::Pool;
use self::runtime::{Kind, Runtime};

thread_local! {
    /// The runtime of the scenario or the shared state that this thread is running.
    static CURRENT: RefCell<Option<Arc<Runtime>>> = const { RefCell::new(None) };
}

#[derive(Default)]
pub(crate) struct Tokio {
    shared: OnceLock<Arc<Runtime>>,
    pool: Pool,
}

impl AsyncExecutor for Tokio {
    fn name(&self) -> &str {
        "tokio"
    }

    fn block_on(&self, future: Pin<&mut dyn Future<Output = ()>>) {
        current().tokio.block_on(future);
    }

    fn enter(&self, work: &mut dyn FnMut()) {
        match bdd_runtime::running_options() {
            None => work_in(
                self.shared.get_or_init(|| Runtime::start(Kind::Shared)),
                work,
            ),
            Some(options) if options.start_paused => {
                let runtime = Runtime::start(Kind::Paused);
                runtime.owner.claim();
                work_in(&runtime, work);
                self.pool.retire_paused(runtime);
            }
            Some(_) => {
                let runtime = self.pool.lend();
                work_in(&runtime, work);
                self.pool.take_back(runtime);
            }
        }
    }

    fn can_start_paused(&self) -> bool {
        true
    }

    fn sleep(&self, time: Duration) {
        let runtime = current();
        match runtime.kind {
            // Its tasks run, and its clock moves, only while the scenario awaits something.
            Kind::Paused => runtime
                .tokio
                .block_on(async { tokio::time::sleep(time).await }),
            Kind::Shared | Kind::Lent => thread::sleep(time),
        }
    }
}

fn work_in(runtime: &Arc<Runtime>, work: &mut dyn FnMut()) {
    let _context = runtime.tokio.enter();
    let outer = CURRENT.replace(Some(runtime.clone()));
    work();
    CURRENT.set(outer);
}

fn current() -> Arc<Runtime> {
    CURRENT
        .with_borrow(Clone::clone)
        .expect("steps run inside `enter`")
}
