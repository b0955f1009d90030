//! One Tokio runtime, whose threads know their owner.

use std::env;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use bdd_runtime::Owner;
use tokio::runtime::Builder;

use super::starter;

/// Up to 64 scenarios run at once, so a worker for each core would be thousands of threads on a large machine.
const WORKERS_OF_A_SCENARIO: usize = 2;

/// A thread for `spawn_blocking` keeps its runtime from being lent again, so it should not idle for long.
const BLOCKING_THREADS_IDLE: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// For shared state, and for the hooks that run once.
    Shared,
    /// For one scenario after another.
    Lent,
    /// For one scenario with `start_paused`. Tokio can pause only a runtime that has no workers.
    Paused,
}

pub(super) struct Runtime {
    pub(super) tokio: tokio::runtime::Runtime,
    pub(super) kind: Kind,
    pub(super) owner: Owner,
    /// Its workers, and its threads for `spawn_blocking`.
    threads: Arc<AtomicUsize>,
}

impl Runtime {
    pub(super) fn start(kind: Kind) -> Arc<Self> {
        let mut builder = match kind {
            Kind::Shared | Kind::Lent => Builder::new_multi_thread(),
            Kind::Paused => Builder::new_current_thread(),
        };
        if matches!(kind, Kind::Lent) && env::var_os("TOKIO_WORKER_THREADS").is_none() {
            builder.worker_threads(WORKERS_OF_A_SCENARIO);
        }
        let owner = Owner::default();
        let threads = Arc::new(AtomicUsize::new(0));
        let (adopter, started, stopped) = (owner.clone(), threads.clone(), threads.clone());
        builder
            .enable_all()
            .start_paused(matches!(kind, Kind::Paused))
            .thread_keep_alive(BLOCKING_THREADS_IDLE)
            // Unlike `on_thread_start`, this is called before `spawn_blocking` returns.
            .thread_name_fn(move || {
                started.fetch_add(1, SeqCst);
                "tokio-runtime-worker".to_owned()
            })
            .on_thread_start(move || adopter.adopt_this_thread())
            .on_thread_stop(move || {
                stopped.fetch_sub(1, SeqCst);
            });
        let tokio = starter::run(move || {
            make_room_for_descriptors();
            builder.build()
        });
        Arc::new(Self {
            tokio: tokio.expect("could not start Tokio"),
            kind,
            owner,
            threads,
        })
    }

    /// Whether no task is left in it, blocking or not.
    pub(super) fn is_empty(&self) -> bool {
        let metrics = self.tokio.metrics();
        metrics.num_alive_tasks() == 0 && self.threads.load(SeqCst) <= metrics.num_workers()
    }
}

/// Raises the process's limit on open files by what a runtime opens, so that ours take none from the user's tests.
/// On macOS the usual limit is only 256.
#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library cannot set limits")]
fn make_room_for_descriptors() {
    const OF_A_RUNTIME: libc::rlim_t = 4;

    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: each call only reads or writes `limit`. If one fails, the limit stays as it is.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0 {
            limit.rlim_cur = limit
                .rlim_max
                .min(limit.rlim_cur.saturating_add(OF_A_RUNTIME));
            libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
        }
    }
}

#[cfg(not(unix))]
fn make_room_for_descriptors() {}
