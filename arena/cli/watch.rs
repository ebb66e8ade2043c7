//! Tells when a warrior's file has been saved, however an editor does that.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use corelife_assembler::MAX_SOURCE_BYTES;
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::files;

/// After a change, a file is read this often until it has come to rest.
const POLL: Duration = Duration::from_millis(100);
/// The further polls for which a file must stay missing or empty, as it is for a moment in many editors' saves.
const PATIENCE: u32 = 10;

/// Watches until it is dropped.
pub(crate) struct Watcher {
    _subscription: RecommendedWatcher,
}

impl Watcher {
    /// Calls `changed`, on another thread, each time that one of the files has changed or gone and has come to rest.
    pub fn start(paths: &[PathBuf], changed: impl Fn(&Path) + Send + 'static) -> notify::Result<Self> {
        // Saving may replace a file, or the file that a link leads to, so it is their folders that are watched.
        let places = paths.iter().flat_map(|path| [std::path::absolute(path), path.canonicalize()]).flatten();
        let places: BTreeSet<PathBuf> = places.collect();
        let names: BTreeSet<_> = places.iter().filter_map(|place| Some(place.file_name()?.to_owned())).collect();
        let (stir, stirred) = mpsc::sync_channel(1);
        let mut subscription = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_ours = |path: &PathBuf| path.file_name().is_some_and(|name| names.contains(name));
            if event
                .is_ok_and(|event| event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(is_ours)))
            {
                let _ = stir.try_send(());
            }
        })?;
        for folder in places.iter().filter_map(|place| place.parent()).filter(|folder| folder.is_dir()) {
            subscription.watch(folder, RecursiveMode::NonRecursive)?;
        }
        let mut watches: Vec<Watch> = paths.iter().cloned().map(Watch::new).collect();
        thread::spawn(move || {
            while stirred.recv().is_ok() {
                for _ in 0..=PATIENCE {
                    for watch in &mut watches {
                        watch.poll().inspect(|_| changed(&watch.path));
                    }
                    thread::sleep(POLL);
                }
            }
        });
        Ok(Self { _subscription: subscription })
    }
}

/// A file's bytes, or why it has none.
type Reading = Result<Vec<u8>, String>;

/// Tells when one file has changed and come to rest.
struct Watch {
    path: PathBuf,
    reported: Reading,
    latest: Reading,
    steady_polls: u32,
}

/// A pipe gave its text once, and reading it again could wait for ever.
fn read(path: &Path) -> Reading {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err("it is not a regular file".into());
    }
    files::read(path, MAX_SOURCE_BYTES).map_err(|error| format!("{error:#}"))
}

impl Watch {
    fn new(path: PathBuf) -> Self {
        let reading = read(&path);
        Self { path, reported: reading.clone(), latest: reading, steady_polls: 0 }
    }

    fn poll(&mut self) -> Option<Reading> {
        let reading = read(&self.path);
        self.steady_polls = if reading == self.latest { self.steady_polls.saturating_add(1) } else { 0 };
        self.latest = reading;
        let needed = if self.latest.as_ref().is_ok_and(|bytes| !bytes.trim_ascii().is_empty()) { 1 } else { PATIENCE };
        (self.steady_polls >= needed && self.latest != self.reported).then(|| {
            self.reported.clone_from(&self.latest);
            self.latest.clone()
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const EAST: &str = "move ^(0,0) ^(1,0) -> E\n";
    const SOUTH: &str = "move ^(0,0) ^(0,1) -> S\n";

    fn watched() -> (Watch, PathBuf, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("imp.cl");
        fs::write(&path, EAST).unwrap();
        (Watch::new(path.clone()), path, folder)
    }

    fn polls(watch: &mut Watch, count: u32) -> Vec<Reading> {
        (0..count).filter_map(|_| watch.poll()).collect()
    }

    #[test]
    fn a_save_by_rename_is_reported_once() {
        let (mut watch, path, _folder) = watched();
        assert_eq!(polls(&mut watch, 20), []);
        files::write(&path, SOUTH).unwrap();
        assert_eq!(polls(&mut watch, 20), [Ok(SOUTH.into())]);
    }

    #[test]
    fn a_file_that_is_briefly_missing_empty_or_half_written_is_waited_for() {
        let (mut watch, path, _folder) = watched();
        fs::remove_file(&path).unwrap();
        assert_eq!(polls(&mut watch, PATIENCE), []);
        for (text, count) in [("", PATIENCE), (&SOUTH[..7], 1)] {
            fs::write(&path, text).unwrap();
            assert_eq!(polls(&mut watch, count), []);
        }
        fs::write(&path, SOUTH).unwrap();
        assert_eq!(polls(&mut watch, 2), [Ok(SOUTH.into())]);
    }

    #[test]
    fn a_file_that_stays_missing_is_reported_and_so_is_its_return() {
        let (mut watch, path, _folder) = watched();
        fs::remove_file(&path).unwrap();
        assert!(matches!(&polls(&mut watch, 20)[..], [Err(why)] if why.contains("cannot read")));
        fs::write(&path, EAST).unwrap();
        assert_eq!(polls(&mut watch, 2), [Ok(EAST.into())]);
    }

    #[cfg(unix)]
    #[test]
    fn a_save_behind_a_link_is_heard_of_by_the_name_of_the_link() {
        let (_, path, _folder) = watched();
        let elsewhere = tempfile::tempdir().unwrap();
        let link = elsewhere.path().join("link.cl");
        let (tell, told) = mpsc::channel();
        std::os::unix::fs::symlink(&path, &link).unwrap();
        let _watcher =
            Watcher::start(std::slice::from_ref(&link), move |path| drop(tell.send(path.to_owned()))).unwrap();
        files::write(&path, SOUTH).unwrap();
        assert_eq!(told.recv_timeout(Duration::from_secs(60)), Ok(link));
    }
}
