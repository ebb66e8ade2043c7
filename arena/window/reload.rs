//! Follows the warriors' files, and restarts the battle with the same seed when one is saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use corelife_studio::bout::Bout;
use corelife_warriors::{Origin, Source};

use super::egui::{self, Context};
use super::problem::Problem;
use super::{outside, theme};

/// Files are read rather than subscribed to, which works alike for every way of saving, through links and on
/// network drives.
const POLL: Duration = Duration::from_millis(150);
/// The further polls for which a file must stay missing or empty, as it is for a moment in many editors' saves.
const PATIENCE: u32 = 7;

/// A file's text, or why it has none.
type Reading = Result<String, String>;

/// Tells when one file has changed and come to rest.
struct Watch {
    path: PathBuf,
    reported: Reading,
    latest: Reading,
    steady_polls: u32,
}

impl Watch {
    fn new(path: PathBuf, text: String) -> Self {
        Self { path, reported: Ok(text.clone()), latest: Ok(text), steady_polls: 0 }
    }

    fn poll(&mut self) -> Option<Reading> {
        // A pipe gave its text once, and reading it again could wait for ever.
        if self.path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return None;
        }
        let reading = crate::roster::read(&self.path).map(|source| source.text).map_err(|error| format!("{error:#}"));
        self.steady_polls = if reading == self.latest { self.steady_polls.saturating_add(1) } else { 0 };
        self.latest = reading;
        let needed = if self.latest.as_ref().is_ok_and(|text| !text.trim().is_empty()) { 1 } else { PATIENCE };
        (self.steady_polls >= needed && self.latest != self.reported).then(|| {
            self.reported.clone_from(&self.latest);
            self.latest.clone()
        })
    }
}

/// The saves that the window has not yet seen. The thread that fills it ends when it is dropped.
type Inbox = Arc<Mutex<BTreeMap<PathBuf, Reading>>>;

fn watch_in_background(mut watches: Vec<Watch>) -> Inbox {
    let inbox = Inbox::default();
    let weak = Arc::downgrade(&inbox);
    thread::spawn(move || {
        while let Some(inbox) = weak.upgrade().filter(|_| !watches.is_empty()) {
            for watch in &mut watches {
                if let Some(reading) = watch.poll() {
                    inbox.lock().expect("no holder panics").insert(watch.path.clone(), reading);
                    outside::wake();
                }
            }
            thread::sleep(POLL);
        }
    });
    inbox
}

#[derive(Default)]
pub(super) struct Reloader {
    paths: Vec<PathBuf>,
    inbox: Inbox,
    problems: BTreeMap<PathBuf, Problem>,
}

impl Reloader {
    /// Watches the files of `bout`, and returns the battle to fight instead if any has a new program.
    pub fn follow(&mut self, bout: &Bout) -> Option<Bout> {
        let files = bout.entrants.iter().filter_map(|entrant| match &entrant.origin {
            Origin::File(path) => Some((path, &entrant.source)),
            _ => None,
        });
        if !files.clone().map(|(path, _)| path).eq(&self.paths) {
            let paths = files.clone().map(|(path, _)| path.clone()).collect();
            let watches = files.map(|(path, text)| Watch::new(path.clone(), text.clone())).collect();
            *self = Self { paths, inbox: watch_in_background(watches), problems: BTreeMap::new() };
        }
        let saves = std::mem::take(&mut *self.inbox.lock().expect("no holder panics"));
        let mut reloaded = None;
        for (path, reading) in saves {
            match with_saved(reloaded.as_ref().unwrap_or(bout), &path, reading) {
                Ok(changed) => {
                    self.problems.remove(&path);
                    reloaded = changed.or(reloaded);
                }
                Err(problem) => _ = self.problems.insert(path, problem),
            }
        }
        reloaded
    }

    /// Shows what is wrong with any file, until it is mended or dismissed.
    pub fn show(&mut self, ctx: &Context) {
        if !self.paths.is_empty() && !outside::can_wake() {
            ctx.request_repaint_after(POLL);
        }
        if self.problems.is_empty() {
            return;
        }
        egui::Area::new("reload".into()).fixed_pos([24.0, 24.0]).show(ctx, |ui| {
            theme::card().stroke((1.0, theme::DANGER)).show(ui, |ui| {
                ui.set_width((ctx.screen_rect().width() * 0.45).min(560.0));
                let height = ctx.screen_rect().height() * 0.45 / self.problems.len() as f32;
                self.problems.values().for_each(|problem| problem.show(ui, height));
                ui.separator();
                egui::Sides::new().height(28.0).show(
                    ui,
                    |ui| ui.label(theme::note("The last good program is still fighting.")),
                    |ui| ui.button("Dismiss").clicked().then(|| self.problems.clear()),
                );
            });
        });
    }
}

/// The battle with a file's new text in it, or `None` if it has that text already.
fn with_saved(bout: &Bout, path: &Path, reading: Reading) -> Result<Option<Bout>, Problem> {
    let origin = Origin::File(path.to_owned());
    let saved = Source { origin, text: reading.map_err(anyhow::Error::msg)? }.into_entrant()?;
    let (mut bout, mut changed) = (bout.clone(), false);
    for entrant in bout.entrants.iter_mut().filter(|old| old.origin == saved.origin && old.source != saved.source) {
        (*entrant, changed) = (saved.clone(), true);
    }
    Ok(changed.then_some(bout))
}

#[cfg(test)]
mod tests;
