//! CoreLife's window in a web page: a [`Host`](corelife_window::Host) whose system is the scripts in `page/js/`.
//!
//! The two sides speak JSON, through [`bridge`]. `page/js/protocol.d.ts` describes the same messages for the scripts.

mod bridge;
mod files;
mod host;
mod input;
mod painter;
mod paths;
mod pool;
mod session;

use std::cell::RefCell;
use std::sync::Once;

use serde::Deserialize;
use serde_json::{Value, json};

use self::session::{Frame, Opening, Session};

/// What the page asks of the program.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// Comes first, and once.
    Start(Opening),
    /// Acts on input and draws. The answer is a [`session::Drawn`].
    Frame(Frame),
    /// Runs background work for a few milliseconds. The answer says whether a job has ended, and whether any is left.
    Work { is_hidden: bool },
    /// Hands over a worker's answer, or the reason why it has failed.
    FromWorker { worker: usize, json: Result<String, String> },
    /// Shows what the address asks for. `session` is what the browser's history holds for that step.
    GoTo { fragment: String, session: Option<String> },
    /// Stores everything at once. The answer is a [`session::Stored`].
    KeepWork {},
    /// Runs an errand, and answers with what it found. It is all that a worker asks for, and needs no `Start`.
    Errand { json: String },
}

thread_local!(static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) });

fn answer(request: Request) -> Value {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        std::panic::set_hook(Box::new(|panic| bridge::tell(&bridge::Call::Panic { message: &panic.to_string() })));
    });
    SESSION.with_borrow_mut(|session| match (request, session) {
        (Request::Start(opening), session) => {
            // WebAssembly has no source of chance, so every page would otherwise show the same battle.
            fastrand::seed(opening.seed.into());
            *session = Some(Session::new(opening));
            Value::Null
        }
        (Request::Errand { json }, _) => pool::run_errand(&json).into(),
        (_, None) => panic!("the page must first ask for a start"),
        (Request::Frame(frame), Some(session)) => json!(session.frame(frame)),
        (Request::Work { is_hidden }, Some(session)) => json!(session.host.work(is_hidden)),
        (Request::FromWorker { worker, json }, Some(session)) => json!(session.host.workers.receive(worker, json)),
        (Request::GoTo { fragment, session: step }, Some(session)) => json!(session.go_to(&fragment, step.as_deref())),
        (Request::KeepWork {}, Some(session)) => json!(session.keep_work()),
    })
}
