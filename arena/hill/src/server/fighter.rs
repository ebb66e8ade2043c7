//! Fighting the challenges in the queue, one after another.

use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use corelife_league::Workers;

use super::app::{App, Fighting};
use crate::error::{Error, Result};
use crate::messages::Progress;
use crate::store::Hill;

/// A fault such as a full disk may pass, and the challenge stays in the queue meanwhile.
const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(10);

pub(super) fn work_off_queue(app: &App, hill: &mut Hill) {
    loop {
        let fought = fight_next(app, hill);
        app.fighting.id.store(0, Relaxed);
        match fought {
            Ok(true) | Err(Error::Overtaken) => {}
            Ok(false) => return,
            Err(error) => {
                app.log(format_args!("error: the queue is held up: {error}"));
                return thread::sleep(PAUSE_AFTER_FAULT);
            }
        }
    }
}

/// Whether there was one.
fn fight_next(app: &App, hill: &mut Hill) -> Result<bool> {
    let Some(submission) = hill.next_submission()? else { return Ok(false) };
    let Fighting { id, fought, battles } = &app.fighting;
    fought.store(0, Relaxed);
    let on_battle = || _ = fought.fetch_add(1, Relaxed);
    let on_plan = |to_come| {
        battles.store(fought.load(Relaxed) + to_come, Relaxed);
        id.store(submission.id, Relaxed);
    };
    match hill.fight_submission(&submission, &Workers::new(app.options.jobs).reporting(&on_battle), &on_plan)? {
        Progress::Done(verdict) => app.log(format_args!("challenge {}: {}", submission.id, verdict.summary())),
        Progress::Refused { error } => app.log(format_args!("challenge {}: not fought: {error}", submission.id)),
        Progress::Queued { .. } | Progress::Fighting { .. } => {}
    }
    Ok(true)
}
