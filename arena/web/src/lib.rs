//! CoreLife's window in a web page: a [`Host`](corelife_window::Host) whose system is the scripts in `page/js/`.
//!
//! The two sides speak JSON, through [`bridge`]. `page/js/protocol.d.ts` describes the same messages for the scripts.

mod bridge;
mod files;
mod host;
mod input;
mod painter;
mod paths;
mod session;

use std::cell::RefCell;

use corelife_studio::link::Link;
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
    Work {},
    /// Shows what the address asks for. `session` is what the browser's history holds for that step.
    GoTo { fragment: String, session: Option<String> },
    /// Stores everything at once. The answer is a [`session::Stored`].
    KeepWork {},
    /// Fights a link's battle with nothing drawn, for tests and benchmarks. It needs no `Start`.
    Fight { link: String, rounds: u64 },
}

thread_local!(static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) });

fn answer(request: Request) -> Value {
    SESSION.with_borrow_mut(|session| match (request, session) {
        (Request::Start(opening), session) => {
            std::panic::set_hook(Box::new(|panic| bridge::tell(&bridge::Call::Panic { message: &panic.to_string() })));
            // WebAssembly has no source of chance, so every page would otherwise show the same battle.
            fastrand::seed(opening.seed.into());
            *session = Some(Session::new(opening));
            Value::Null
        }
        (Request::Fight { link, rounds }, _) => fight(&link, rounds).unwrap_or_else(|error| error.to_string().into()),
        (_, None) => panic!("the page must first ask for a start"),
        (Request::Frame(frame), Some(session)) => json!(session.frame(frame)),
        (Request::Work {}, Some(session)) => json!(session.host.work()),
        (Request::GoTo { fragment, session: step }, Some(session)) => json!(session.go_to(&fragment, step.as_deref())),
        (Request::KeepWork {}, Some(session)) => json!(session.keep_work()),
    })
}

/// Each round's result, in the fields of `battle --json`.
fn fight(link: &str, rounds: u64) -> Result<Value, Box<dyn std::error::Error>> {
    let Link::Battle(shared) = Link::parse(link)? else { return Err("the link holds no battle".into()) };
    let bout = shared.bout()?;
    let warrior = |status: &corelife_vm::Status| {
        let origin = [status.origin.x, status.origin.y];
        let out_at = status.exit.map(|exit| exit.tick);
        json!({ "origin": origin, "area": status.area, "threads": status.threads, "out_at": out_at })
    };
    let round = |round| {
        let outcome = bout.start_round(round)?.run();
        Ok(json!({
            "seed": outcome.seed,
            "ticks": outcome.ticks,
            "instructions": outcome.instructions,
            "population": outcome.population,
            "winners": outcome.winners,
            "warriors": Value::from_iter(outcome.warriors.iter().map(warrior)),
        }))
    };
    (0..rounds).map(round).collect()
}
