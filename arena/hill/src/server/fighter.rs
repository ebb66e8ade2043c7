//! Fighting the challenges in the queue, one after another.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use corelife_league::Workers;

use super::app::{App, Fighting};
use crate::error::{Error, Result};
use crate::messages::Progress;
use crate::store::Hill;

/// A fault such as a full disk may pass, and the challenge stays in the queue meanwhile.
const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(10);

/// One hill's side of the fighting.
pub(super) struct Fighter {
    pub app: Arc<App>,
    /// Its own connection.
    hill: Hill,
    last_fault: Option<Instant>,
}

impl Fighter {
    pub fn new(app: App, hill: Hill) -> Self {
        Self { app: Arc::new(app), hill, last_fault: None }
    }

    /// Fights one challenge at most, and says whether another may be waiting.
    pub fn take_turn(&mut self) -> bool {
        if self.last_fault.is_some_and(|time| time.elapsed() < PAUSE_AFTER_FAULT) {
            return false;
        }
        let fought = fight_next(&self.app, &mut self.hill);
        self.app.fighting.id.store(0, Relaxed);
        match fought {
            Ok(was_one) => was_one,
            Err(Error::Overtaken) => true,
            Err(error) => {
                self.app.log(format_args!("error: the queue is held up: {error}"));
                self.last_fault = Some(Instant::now());
                false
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
