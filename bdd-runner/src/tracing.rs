//! The `tracing` feature: events become lines under the running step.

use std::sync::Once;
use std::{env, fmt, io};

use tracing_core::{Dispatch, Level, Subscriber, dispatcher};
use tracing_subscriber::field::RecordFields;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::FormatFields;
use tracing_subscriber::fmt::format::{DefaultFields, Writer};
use tracing_subscriber::layer::{Layer, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;

use crate::console::print_warning;

/// The layer that shows events under the running step, for a subscriber of your own. `RUST_LOG` filters it.
pub fn layer<S>() -> impl Layer<S> + Send + Sync
where
    S: Subscriber + for<'a> LookupSpan<'a>,
{
    tracing_subscriber::fmt::layer()
        .without_time()
        .with_ansi(false)
        .fmt_fields(PlainFields::default())
        .with_writer(|| RunningStep)
        .with_filter(filter())
}

/// Makes [`layer`] the global subscriber, unless the user has set one by the end of `first_hooks`.
pub(crate) fn set_up(first_hooks: impl FnOnce()) {
    static SET_UP: Once = Once::new();
    SET_UP.call_once(|| {
        if has_subscriber() {
            return;
        }
        let ours = Dispatch::new(tracing_subscriber::registry().with(layer()));
        dispatcher::with_default(&ours, first_hooks);
        let _ = dispatcher::set_global_default(ours);
    });
}

fn has_subscriber() -> bool {
    dispatcher::get_default(|current| !current.is::<tracing_core::subscriber::NoSubscriber>())
}

fn filter() -> Targets {
    let usual = Targets::new().with_default(Level::INFO);
    let variable = env::var("RUST_LOG").unwrap_or_default();
    // `Targets` would take an empty part for the level `error`, and a space for a part of a name.
    let parts: Vec<_> = variable
        .split(',')
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect();
    if parts.is_empty() {
        return usual;
    }
    // The variable may be meant for another program, so it fails no test.
    match parts.join(",").parse() {
        Ok(targets) if !variable.contains('[') => targets,
        _ => {
            print_warning(format!(
                "RUST_LOG={variable} is not a list of levels and targets, so steps show events from `info` up\n\
                 help: write it as in `RUST_LOG=info,my_service=debug`"
            ));
            usual
        }
    }
}

/// The formatter writes each event in one call.
struct RunningStep;

impl io::Write for RunningStep {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        bdd_runtime::log_event(String::from_utf8_lossy(event).trim_end().to_owned());
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Layers whose field formatters have one type share the text of a span, and the user's may have colour codes in it.
#[derive(Default)]
struct PlainFields(DefaultFields);

impl<'w> FormatFields<'w> for PlainFields {
    fn format_fields<R: RecordFields>(&self, writer: Writer<'w>, fields: R) -> fmt::Result {
        self.0.format_fields(writer, fields)
    }
}
