//! The page as the window's host.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use corelife_studio::host::files::FileError;
use corelife_studio::host::pool::Pool;
use corelife_studio::host::task::{Background, Clock, Job};
use corelife_window::{Host, HostEvent};
use serde::Serialize;

use crate::bridge::{self, Call};
use crate::paths;
use crate::pool::WebWorkers;

/// Jobs run on the page's own thread, so they take turns of about this length with input and drawing.
const SLICE: Duration = Duration::from_millis(8);

pub struct PageHost {
    pub workers: Arc<WebWorkers>,
    site: String,
    has_hill: bool,
    events: RefCell<Vec<HostEvent>>,
    watched: RefCell<Vec<PathBuf>>,
    jobs: RefCell<VecDeque<Job>>,
}

/// How a turn of background work went.
#[derive(Serialize)]
pub struct Worked {
    has_result: bool,
    has_work: bool,
}

impl PageHost {
    pub fn new(site: String, has_hill: bool, workers: usize) -> Self {
        let workers = Arc::new(WebWorkers::new(workers));
        Self {
            workers,
            site,
            has_hill,
            events: RefCell::default(),
            watched: RefCell::default(),
            jobs: RefCell::default(),
        }
    }

    pub fn report(&self, event: HostEvent) {
        self.events.borrow_mut().push(event);
    }

    /// Another tab has changed the file at this absolute path.
    pub fn file_changed(&self, changed: &str) {
        self.report(HostEvent::WorkspaceChanged);
        for path in self.watched.borrow().iter().filter(|path| paths::absolute(path) == changed) {
            self.report(HostEvent::FileChanged(path.clone()));
        }
    }

    pub fn has_work(&self) -> bool {
        self.jobs.borrow().iter().any(Job::is_ready)
    }

    /// Gives the jobs their slices in turn. A hidden page goes on only with those that direct workers: a score or a
    /// search has an end, and people wait for it in another tab.
    pub fn work(&self, is_hidden: bool) -> Worked {
        let may_run = |job: &Job| !is_hidden || job.uses_the_pool() || !job.has_begun();
        let next = || self.jobs.borrow().iter().position(|job| job.is_ready() && may_run(job));
        let elapsed = self.clock().stopwatch();
        let mut has_result = false;
        while elapsed() < SLICE {
            let Some(mut job) = next().and_then(|place| self.jobs.borrow_mut().remove(place)) else { break };
            if job.run_slice() {
                self.spawn(job);
            } else {
                has_result = true;
            }
        }
        self.workers.end_unwanted();
        Worked { has_result, has_work: next().is_some() }
    }
}

impl Background for PageHost {
    fn spawn(&self, job: Job) {
        self.jobs.borrow_mut().push_back(job);
    }

    fn clock(&self) -> Clock {
        Clock { now: || Duration::from_secs_f64(bridge::now() / 1000.0), slice: SLICE }
    }

    fn pool(&self) -> Arc<dyn Pool> {
        self.workers.clone()
    }
}

impl Host for PageHost {
    fn take_events(&self) -> Vec<HostEvent> {
        self.events.take()
    }

    fn watch(&self, paths: &[PathBuf]) {
        self.watched.replace(paths.into());
    }

    fn date(&self) -> u64 {
        bridge::ask(&Call::Date {})
    }

    fn has_device_files(&self) -> bool {
        true
    }

    fn choose_device_files(&self) {
        bridge::tell(&Call::ChooseFiles {});
    }

    fn download(&self, name: &str, bytes: &[u8]) -> Result<Option<PathBuf>, FileError> {
        bridge::tell(&Call::Download { name, bytes: &bridge::as_text(bytes) });
        Ok(None)
    }

    fn copy(&self, text: String) {
        bridge::tell(&Call::Copy { text: &text });
    }

    fn request_paste(&self) {
        bridge::tell(&Call::Paste {});
    }

    fn site(&self) -> Option<String> {
        Some(self.site.clone())
    }

    fn has_hill(&self) -> bool {
        self.has_hill
    }

    fn challenge(&self, name: &str, source: &str) {
        bridge::tell(&Call::Challenge { name, source });
    }
}
