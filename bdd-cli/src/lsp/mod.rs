//! `bdd lsp`, the language server for documents. This file has its life from `initialize` to `exit`.

mod client;
mod completion;
mod document;
mod fixes;
mod navigation;
mod outline;
mod project;
mod refusal;
mod requests;
mod server;
mod text;
mod transport;
mod uri;

use std::io::{self, Write};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use bdd_runner::Environment;
use lsp_server::{Message, Request, Response};
use serde_json::Value;

use self::client::Client;
use self::project::Project;
use self::refusal::{Refusal, guarded};
use self::server::Server;
use crate::Exit;

/// How often the server asks whether the tests were rebuilt.
const LOOK_EVERY: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

pub fn serve(environment: Environment) -> Exit {
    let mut server = match Project::new(environment) {
        Ok(project) => Server::new(project),
        Err(error) => {
            bdd_runner::print_error(error);
            return Exit::Refused;
        }
    };
    let messages = transport::listen();
    let mut phase = Phase::Starting;
    let mut last_look = Instant::now();
    loop {
        // Messages that are waiting come before diagnostics, so edits that pile up are checked once.
        let has_work = phase == Phase::Serving && server.has_unpublished();
        let patience = if has_work { Duration::ZERO } else { LOOK_EVERY };
        match messages.recv_timeout(patience) {
            Ok(Ok(Message::Request(request))) => {
                transport::send(respond(request, &mut phase, &mut server));
            }
            Ok(Ok(Message::Notification(note))) if note.method == "exit" => break,
            Ok(Ok(Message::Notification(note))) if phase == Phase::Serving => {
                log(&note.method, || server.note(&note.method, &note.params));
            }
            Ok(Ok(_)) => {}
            Ok(Err(response)) => transport::send_refusal(&response),
            Err(RecvTimeoutError::Timeout) if has_work => server.publish_next(),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if phase == Phase::Serving {
            if last_look.elapsed() >= LOOK_EVERY {
                log("looking for a rebuild", || {
                    server.look_for_rebuild();
                    Ok(())
                });
                last_look = Instant::now();
            }
            server.show_notices();
        }
    }
    // The protocol asks for these two exit codes.
    match phase {
        Phase::ShutDown => Exit::Passed,
        _ => Exit::Failed,
    }
}

fn respond(request: Request, phase: &mut Phase, server: &mut Server) -> Response {
    let outcome = match (*phase, request.method.as_str()) {
        (Phase::Starting, "initialize") => {
            *phase = Phase::Serving;
            Ok(server.initialize(Client::of(&request.params)))
        }
        (Phase::Starting, _) => Err(Refusal::NotInitialized),
        (Phase::Serving, "initialize") => Err(Refusal::AlreadyInitialized),
        (Phase::Serving, "shutdown") => {
            *phase = Phase::ShutDown;
            Ok(Value::Null)
        }
        (Phase::Serving, method) => guarded(|| server.answer(method, &request.params)),
        (Phase::ShutDown, _) => Err(Refusal::ShutDown),
    };
    match outcome {
        Ok(result) => Response::new_ok(request.id, result),
        Err(refusal) => Response::new_err(request.id, refusal.code() as i32, refusal.to_string()),
    }
}

/// Does work that has no response in which to say what went wrong.
fn log(what: &str, work: impl FnOnce() -> Result<(), Refusal>) {
    if let Err(refusal) = guarded(work) {
        _ = writeln!(io::stderr(), "bdd lsp: {what}: {refusal}");
    }
}
