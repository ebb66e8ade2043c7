//! The folder of a run: its state, its history, and the warriors that it has bred.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use corelife_league::evolve::{Evolution, MAX_STATE_BYTES, State};

use super::warriors::{self, CHAMPION, QUEENS, STYLES};
use crate::files::{self, Output, Writer, shown};
use crate::spreadsheet;

const STATE: &str = "state.json";
const HISTORY: &str = "history.csv";

pub(crate) struct Folder {
    path: PathBuf,
    writer: Writer,
    state: Output,
    claimed: BTreeMap<PathBuf, Output>,
    /// Files of styles whose leaders now have another style. The next save removes them.
    outdated: Vec<PathBuf>,
    /// Keeps a second run out, where the system can lock a folder.
    _lock: Option<File>,
}

impl Folder {
    /// Claims a folder, making it if need be, and reads the run that is saved in it.
    pub fn open(path: &Path, writer: Writer) -> Result<(Self, Option<State>)> {
        if path.is_file() {
            bail!("{} is a file, not a folder", shown(path));
        }
        make_folder(path)?;
        let lock = File::open(path).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            bail!("another `evolve` is running in {}", shown(path));
        }
        let state = path.join(STATE);
        let saved = state.exists().then(|| read_state(&state)).transpose()?;
        let taken =
            [CHAMPION, STYLES, QUEENS, HISTORY].map(|name| path.join(name)).into_iter().find(|path| path.exists());
        if let (None, Some(taken)) = (&saved, taken) {
            bail!("{} would be overwritten, and no run is saved beside it; choose another folder", shown(&taken));
        }
        let state = writer.named(&state, "json")?;
        Ok((
            Self { path: path.to_owned(), writer, state, claimed: BTreeMap::new(), outdated: Vec::new(), _lock: lock },
            saved,
        ))
    }

    pub fn champion(&self) -> PathBuf {
        self.path.join(CHAMPION)
    }

    /// Claims the files of a run that is resumed, so that one which has been edited is refused before any breeding.
    pub fn claim_files(&mut self, evolution: &Evolution) -> Result<()> {
        let files = self.files_of(evolution)?;
        for (name, unfolded) in warriors::unfolded(evolution) {
            let path = self.path.join(name);
            if fs::read(&path).is_ok_and(|present| present == unfolded.as_bytes()) {
                if files.contains_key(&path) {
                    self.claim(path, &unfolded)?;
                } else {
                    self.outdated.push(path);
                }
            }
        }
        files.into_iter().try_for_each(|(path, text)| self.claim(path, &text).map(drop))
    }

    /// Writes the state, and then the other files, which can always be made from it again.
    pub fn save(&mut self, evolution: &Evolution) -> Result<()> {
        self.state.write((serde_json::to_string(evolution.state())? + "\n").as_bytes())?;
        for path in self.outdated.drain(..) {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", shown(&path)))?;
        }
        for (path, text) in self.files_of(evolution)? {
            self.claim(path, &text)?.write(text.as_bytes())?;
        }
        Ok(())
    }

    fn claim(&mut self, path: PathBuf, source: &str) -> Result<&mut Output> {
        Ok(match self.claimed.entry(path) {
            Entry::Occupied(claimed) => claimed.into_mut(),
            Entry::Vacant(new) => {
                new.key().parent().map_or(Ok(()), make_folder)?;
                let output = self.writer.generated(new.key(), source.as_bytes())?;
                new.insert(output)
            }
        })
    }

    /// The path and the text of every file but the state.
    fn files_of(&self, evolution: &Evolution) -> Result<BTreeMap<PathBuf, String>> {
        let mut history = spreadsheet::writer().from_writer(Vec::new());
        evolution.history().iter().try_for_each(|row| history.serialize(row))?;
        let history = (HISTORY.into(), String::from_utf8(history.into_inner()?)?);
        let files = warriors::sources(evolution).into_iter().chain([history]);
        Ok(files.map(|(name, text)| (self.path.join(name), text)).collect())
    }
}

fn read_state(path: &Path) -> Result<State> {
    State::parse(&files::read(path, MAX_STATE_BYTES)?).with_context(|| format!("cannot resume from {}", shown(path)))
}

fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", shown(path)))
}
