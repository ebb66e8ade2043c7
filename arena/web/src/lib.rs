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

use corelife_league::StoredSettings;
use corelife_studio::link::Link;
use serde::Deserialize;
use serde_json::{Value, json};

use self::session::{Frame, Session};

/// What the page asks of the program.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// Comes first, and once.
    Start {
        seed: u32,
        site: String,
        hill_settings: Option<StoredSettings>,
    },
    /// Acts on input and draws. The answer is a [`session::Drawn`].
    Frame(Frame),
    /// Runs background work for a few milliseconds. The answer says whether a job has ended, and whether any is left.
    Work {},
    /// Opens a link. The answer is why it cannot be opened, if so.
    OpenLink {
        link: String,
    },
    ShowScreen {
        name: String,
    },
    /// Puts a recovery copy or a file in the editor, without showing it.
    ResumeDraft {
        path: String,
    },
    /// Writes the draft's recovery copy at once. The answer says whether the laboratory has a drawing to lose.
    KeepDraft {},
    /// Fights a link's battle with nothing drawn, for tests and benchmarks. It needs no `Start`.
    Fight {
        link: String,
        rounds: u64,
    },
}

thread_local!(static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) });

fn answer(request: Request) -> Value {
    SESSION.with_borrow_mut(|session| match (request, session) {
        (Request::Start { seed, site, hill_settings }, session) => {
            std::panic::set_hook(Box::new(|panic| bridge::tell(&bridge::Call::Panic { message: &panic.to_string() })));
            // WebAssembly has no source of chance, so every page would otherwise show the same battle.
            fastrand::seed(seed.into());
            *session = Some(Session::new(site, hill_settings.map(|stored| stored.0)));
            Value::Null
        }
        (Request::Fight { link, rounds }, _) => fight(&link, rounds).unwrap_or_else(|error| error.to_string().into()),
        (_, None) => panic!("the page must first ask for a start"),
        (Request::Frame(frame), Some(session)) => json!(session.frame(frame)),
        (Request::Work {}, Some(session)) => json!(session.host.work()),
        (Request::OpenLink { link }, Some(session)) => json!(session.open_link(&link).err().map(|why| why.to_string())),
        (Request::ShowScreen { name }, Some(session)) => json!(session.app.show_screen(&name)),
        (Request::ResumeDraft { path }, Some(session)) => json!(session.app.resume_draft(path.as_ref())),
        (Request::KeepDraft {}, Some(session)) => {
            session.app.keep_draft();
            json!(session.app.has_unsaved_drawing())
        }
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
