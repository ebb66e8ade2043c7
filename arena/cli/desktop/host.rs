//! The desktop's files, clipboard, clock and threads, as the window asks for them.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use arboard::Clipboard;
use corelife_studio::host::errand::Errand;
use corelife_studio::host::files::{FileError, Files, Folder, Listed, free_path};
use corelife_studio::host::pool::{Pool, Reply};
use corelife_studio::host::task::{Background, Clock, Job};
use corelife_window::{Host, HostEvent, Replay};

use super::waker::Waker;
use crate::disk::Disk;
use crate::replay;
use crate::watch::Watcher;

/// How long the program that holds the clipboard has to answer.
const PASTE_PATIENCE: Duration = Duration::from_secs(3);
/// A job has a thread to itself, so a slice is only as short as cancelling and a smooth picture need.
const SLICE: Duration = Duration::from_millis(40);

pub(super) struct Desktop {
    events: (Sender<HostEvent>, Receiver<HostEvent>),
    waker: Waker,
    watcher: RefCell<Option<Watcher>>,
    /// On X11, copied text is served for as long as this lives.
    clipboard: RefCell<Option<Clipboard>>,
    holds_copies: Cell<bool>,
    held_copy: RefCell<Option<String>>,
    unanswered_pastes: Cell<usize>,
    site: Option<String>,
}

impl Desktop {
    pub fn new(site: Option<String>) -> Self {
        Self {
            events: mpsc::channel(),
            waker: Waker::default(),
            watcher: RefCell::default(),
            clipboard: RefCell::default(),
            holds_copies: Cell::default(),
            held_copy: RefCell::default(),
            unanswered_pastes: Cell::default(),
            site,
        }
    }

    pub fn waker(&self) -> &Waker {
        &self.waker
    }

    /// A function by which any thread can tell the window of an event.
    pub fn event_sender(&self) -> impl Fn(HostEvent) + Send + use<> {
        let sender = self.events.0.clone();
        let waker = self.waker.clone();
        move |event| {
            // This fails only once the window has gone.
            if sender.send(event).is_ok() {
                waker.wake();
            }
        }
    }

    /// Whether an event may come that cannot wake the window.
    pub fn must_be_polled(&self) -> bool {
        let expects_event = self.watcher.borrow().is_some() || self.unanswered_pastes.get() > 0;
        // A held copy waits for a key to come up, which draws no frame.
        self.held_copy.borrow().is_some() || !self.waker.works() && expects_event
    }

    /// While this is on, a copy waits. It reaches the clipboard when this is turned off.
    pub fn hold_copies(&self, holds: bool) {
        self.holds_copies.set(holds);
        if let Some(text) = self.held_copy.take() {
            self.copy(text);
        }
    }
}

impl Host for Desktop {
    fn take_events(&self) -> Vec<HostEvent> {
        let events: Vec<_> = self.events.1.try_iter().collect();
        let answers = events.iter().filter(|event| matches!(event, HostEvent::Pasted(_))).count();
        self.unanswered_pastes.update(|count| count - answers);
        events
    }

    fn watch(&self, paths: &[PathBuf]) {
        let send = self.event_sender();
        let changed = move |path: &Path| send(HostEvent::FileChanged(path.to_owned()));
        let watcher = (!paths.is_empty()).then(|| Watcher::start(paths, changed)).transpose();
        self.watcher.replace(watcher.unwrap_or_else(|error| {
            self.event_sender()(HostEvent::Failed(format!("Saved files will not be reloaded: {error}")));
            None
        }));
    }

    fn date(&self) -> u64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
    }

    fn download(&self, name: &str, bytes: &[u8]) -> Result<Option<PathBuf>, FileError> {
        let downloads = directories::UserDirs::new().and_then(|folders| folders.download_dir().map(Path::to_owned));
        let folder = downloads.filter(|folder| folder.is_dir()).map_or_else(|| self.folder(Folder::Working), Ok)?;
        let path = free_path(self, &folder.join(name), bytes);
        self.write(&path, bytes)?;
        Ok(Some(path))
    }

    fn copy(&self, text: String) {
        if self.holds_copies.get() {
            self.held_copy.replace(Some(text));
            return;
        }
        let copied = self.clipboard.take().map_or_else(Clipboard::new, Ok).and_then(|mut clipboard| {
            clipboard.set_text(text)?;
            Ok(self.clipboard.replace(Some(clipboard)))
        });
        self.event_sender()(match copied {
            Ok(_) => HostEvent::Copied,
            Err(error) => HostEvent::Failed(format!("Cannot copy: {error}")),
        });
    }

    fn request_paste(&self) {
        self.unanswered_pastes.update(|count| count + 1);
        let send = self.event_sender();
        if let Some(text) = self.held_copy.borrow().clone() {
            return send(HostEvent::Pasted(Ok(text)));
        }
        let (answer, answered) = mpsc::channel();
        // arboard asks a silent owner for one kind of text after another, and waits for seconds each time.
        thread::spawn(move || answer.send(Clipboard::new().and_then(|mut clipboard| clipboard.get_text())));
        thread::spawn(move || {
            send(HostEvent::Pasted(match answered.recv_timeout(PASTE_PATIENCE) {
                Ok(Ok(text)) => Ok(text),
                Ok(Err(arboard::Error::ContentNotAvailable)) => Err("the clipboard holds no text".into()),
                Ok(Err(error)) => Err(error.to_string().trim_end_matches('.').into()),
                Err(_) => Err("the program that holds the clipboard does not answer".into()),
            }));
        });
    }

    fn site(&self) -> Option<String> {
        self.site.clone()
    }

    fn replay_command(&self, replay: Replay) -> Option<String> {
        Some(match replay {
            Replay::Battle(bout) => replay::battle(bout),
            Replay::Town(settings, seed) => replay::town(settings, seed),
        })
    }
}

impl Background for Desktop {
    fn spawn(&self, job: Job) {
        thread::spawn(|| job.finish());
    }

    fn clock(&self) -> Clock {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        Clock { now: || START.elapsed(), slice: SLICE }
    }

    fn pool(&self) -> Arc<dyn Pool> {
        Arc::new(Threads(thread::available_parallelism().map_or(1, usize::from)))
    }
}

/// A thread for each errand, on this many cores.
struct Threads(usize);

impl Pool for Threads {
    fn cores(&self) -> usize {
        self.0
    }

    fn submit(&self, errand: Errand, reply: Reply) {
        thread::spawn(|| {
            let answer = errand.run(&|| reply.is_unwanted());
            reply.send(answer);
        });
    }
}

impl Files for Desktop {
    fn read(&self, path: &Path, limit: usize) -> Result<Option<Vec<u8>>, FileError> {
        Disk.read(path, limit)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        Disk.write(path, bytes)
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        Disk.remove(path)
    }

    fn list(&self, folder: &Path) -> Result<Option<Vec<Listed>>, FileError> {
        Disk.list(folder)
    }

    fn make_folder(&self, folder: &Path) -> Result<(), FileError> {
        Disk.make_folder(folder)
    }

    fn folder(&self, which: Folder) -> Result<PathBuf, FileError> {
        Disk.folder(which)
    }

    fn typed_path(&self, typed: &str) -> PathBuf {
        super::typed_path::resolve(typed)
    }
}
