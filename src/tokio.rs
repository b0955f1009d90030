//! The async executor of the `tokio` feature.

use std::cell::Cell;
use std::pin::Pin;
use std::sync::OnceLock;

use bdd_runtime::AsyncExecutor;
use tokio::runtime::{Builder, Runtime};

thread_local! {
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// Whether the calling thread runs the tasks that steps spawn.
pub(crate) fn is_worker() -> bool {
    IS_WORKER.get()
}

/// One multi-threaded runtime for the process, so that spawned tasks outlive their step.
#[derive(Default)]
pub(crate) struct Tokio(OnceLock<Runtime>);

impl Tokio {
    fn runtime(&self) -> &Runtime {
        let start = || {
            Builder::new_multi_thread()
                .enable_all()
                .on_thread_start(|| IS_WORKER.set(true))
                .build()
        };
        self.0
            .get_or_init(|| start().expect("could not start Tokio"))
    }
}

impl AsyncExecutor for Tokio {
    fn name(&self) -> &str {
        "tokio"
    }

    fn block_on(&self, future: Pin<&mut dyn Future<Output = ()>>) {
        self.runtime().block_on(future);
    }

    fn enter(&self, work: &mut dyn FnMut()) {
        let _context = self.runtime().enter();
        work();
    }
}
