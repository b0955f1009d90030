//! The async executor of the `tokio` feature.

use std::pin::Pin;
use std::sync::OnceLock;

use bdd_runtime::AsyncExecutor;
use tokio::runtime::Runtime;

/// One multi-threaded runtime for the process, so that spawned tasks outlive their step.
#[derive(Default)]
pub(crate) struct Tokio(OnceLock<Runtime>);

impl Tokio {
    fn runtime(&self) -> &Runtime {
        self.0
            .get_or_init(|| Runtime::new().expect("could not start Tokio"))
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
