//! A host with its files in memory, and a clock and a clipboard that the test holds.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::memory_files::MemoryFiles;
use corelife_studio::host::errand::Errand;
use corelife_studio::host::files::{FileError, Files, Folder, Listed};
use corelife_studio::host::pool::{Pool, Reply};
use corelife_studio::host::task::{Background, Clock, Job};
use corelife_window::{Host, HostEvent};

thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) });

/// Like a page, it has no threads and no command line.
#[derive(Default)]
pub struct FakeHost {
    /// Several windows may share them.
    pub files: Rc<MemoryFiles>,
    /// With `None`, a paste is never answered.
    pub clipboard: RefCell<Option<String>>,
    pub has_device_files: Cell<bool>,
    pub refuses_to_copy: Cell<bool>,
    events: RefCell<Vec<HostEvent>>,
    watched: RefCell<Vec<PathBuf>>,
    jobs: RefCell<Vec<Job>>,
    pub pool: Arc<FakePool>,
}

/// Errands wait here until time passes.
#[derive(Default)]
pub struct FakePool(pub Mutex<VecDeque<(Errand, Reply)>>);

impl Pool for FakePool {
    fn cores(&self) -> usize {
        1
    }

    fn submit(&self, errand: Errand, reply: Reply) {
        self.0.lock().unwrap().push_back((errand, reply));
    }
}

impl FakeHost {
    /// That of another window on the same machine.
    pub fn beside(&self) -> Rc<Self> {
        Rc::new(Self { files: Rc::clone(&self.files), ..Self::default() })
    }

    /// Lets the time between two frames pass, and runs an errand and a slice of each job. Returns whether there was a job.
    pub fn pass_time(&self) -> bool {
        NOW.set(NOW.get() + Duration::from_millis(50));
        if let Some((errand, reply)) = self.pool.0.lock().unwrap().pop_front() {
            let answer = errand.run(&|| reply.is_unwanted());
            reply.send(answer);
        }
        let mut jobs = self.jobs.borrow_mut();
        let was_busy = !jobs.is_empty();
        jobs.retain_mut(Job::run_slice);
        was_busy
    }

    pub fn send(&self, event: HostEvent) {
        self.events.borrow_mut().push(event);
    }

    /// Writes a file as another program would.
    pub fn save_elsewhere(&self, path: &str, text: &str) {
        self.files.put(path, text);
        if self.watched.borrow().contains(&path.into()) {
            self.send(HostEvent::FileChanged(path.into()));
        }
    }
}

impl Host for FakeHost {
    fn take_events(&self) -> Vec<HostEvent> {
        self.events.take()
    }

    fn watch(&self, paths: &[PathBuf]) {
        self.watched.replace(paths.into());
    }

    fn date(&self) -> u64 {
        1_800_000_000_000 + NOW.get().as_millis() as u64
    }

    fn has_device_files(&self) -> bool {
        self.has_device_files.get()
    }

    fn download(&self, name: &str, bytes: &[u8]) -> Result<Option<PathBuf>, FileError> {
        self.files.put(Path::new("/downloads").join(name), str::from_utf8(bytes).unwrap());
        Ok(None)
    }

    fn copy(&self, text: String) {
        if !self.refuses_to_copy.get() {
            self.clipboard.replace(Some(text));
            self.send(HostEvent::Copied);
        }
    }

    fn request_paste(&self) {
        self.clipboard.borrow().iter().for_each(|text| self.send(HostEvent::Pasted(Ok(text.clone()))));
    }
}

impl Background for FakeHost {
    fn spawn(&self, job: Job) {
        self.jobs.borrow_mut().push(job);
    }

    fn clock(&self) -> Clock {
        // Each reading takes a little time, so that work which waits for a deadline ends.
        Clock { now: || NOW.replace(NOW.get() + Duration::from_micros(10)), slice: Duration::from_micros(500) }
    }

    fn pool(&self) -> Arc<dyn Pool> {
        self.pool.clone()
    }
}

impl Files for FakeHost {
    fn read(&self, path: &Path, limit: usize) -> Result<Option<Vec<u8>>, FileError> {
        self.files.read(path, limit)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.files.write(path, bytes)
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        self.files.remove(path)
    }

    fn list(&self, folder: &Path) -> Result<Option<Vec<Listed>>, FileError> {
        self.files.list(folder)
    }

    fn make_folder(&self, folder: &Path) -> Result<(), FileError> {
        self.files.make_folder(folder)
    }

    fn folder(&self, which: Folder) -> Result<PathBuf, FileError> {
        self.files.folder(which)
    }
}
