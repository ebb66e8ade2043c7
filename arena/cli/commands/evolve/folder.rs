//! The folder of a run: its state, and the warriors that it has bred.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use corelife_league::evolve::{Evolution, MAX_STATE_BYTES, State, labelled_source};
use corelife_vm::Program;

use crate::files::{self, Output, Writer, shown};

const STATE: &str = "state.json";
const CHAMPION: &str = "champion.cl";
const STYLES: &str = "styles";
const QUEENS: &str = "queens";

pub(crate) struct Folder {
    path: PathBuf,
    writer: Writer,
    state: Output,
    warriors: BTreeMap<PathBuf, Output>,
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
        let taken = [CHAMPION, STYLES, QUEENS].map(|name| path.join(name)).into_iter().find(|path| path.exists());
        if let (None, Some(taken)) = (&saved, taken) {
            bail!("{} would be overwritten, and no run is saved beside it; choose another folder", shown(&taken));
        }
        let state = writer.named(&state, "json")?;
        Ok((Self { path: path.to_owned(), writer, state, warriors: BTreeMap::new(), _lock: lock }, saved))
    }

    pub fn champion(&self) -> PathBuf {
        self.path.join(CHAMPION)
    }

    /// Claims the files of a run that is resumed, so that one which has been edited is refused before any breeding.
    pub fn claim_warriors(&mut self, evolution: &Evolution) -> Result<()> {
        let present = std::fs::read_to_string(self.champion()).unwrap_or_default();
        let mut ancestors = evolution.ancestors().map(|program| ancestor_source(evolution, program));
        if let Some(source) = ancestors.find(|source| *source == present) {
            self.claim(self.champion(), &source)?;
        }
        self.warriors_of(evolution).into_iter().try_for_each(|(path, source)| self.claim(path, &source).map(drop))
    }

    /// Writes the state, and then the warriors, which can always be made from it again.
    pub fn save(&mut self, evolution: &Evolution) -> Result<()> {
        self.state.write((serde_json::to_string(evolution.state())? + "\n").as_bytes())?;
        for (path, source) in self.warriors_of(evolution) {
            self.claim(path, &source)?.write(source.as_bytes())?;
        }
        Ok(())
    }

    /// Makes the champion's file hold the ancestor that nothing has beaten.
    pub fn keep_ancestor(&mut self, evolution: &Evolution, ancestor: &Program) -> Result<()> {
        let source = ancestor_source(evolution, ancestor);
        self.claim(self.champion(), &source)?.write(source.as_bytes())
    }

    fn claim(&mut self, path: PathBuf, source: &str) -> Result<&mut Output> {
        Ok(match self.warriors.entry(path) {
            Entry::Occupied(claimed) => claimed.into_mut(),
            Entry::Vacant(new) => {
                new.key().parent().map_or(Ok(()), make_folder)?;
                let output = self.writer.generated(new.key(), source.as_bytes())?;
                new.insert(output)
            }
        })
    }

    /// The path and the source of the champion, of each style's leader and of each queen.
    fn warriors_of(&self, evolution: &Evolution) -> Vec<(PathBuf, String)> {
        let seed = evolution.state().seed();
        let mut warriors = Vec::new();
        for (rank, elite) in evolution.leaders().into_iter().enumerate() {
            let style = elite.style.name();
            let strategy = format!("Evolved from seed {seed}, in the style {style}.");
            if rank == 0 {
                warriors
                    .push((self.champion(), labelled_source(&evolution.champion_name(), &strategy, elite.program())));
            }
            let path = self.path.join(STYLES).join(format!("{style}.cl"));
            warriors.push((path, labelled_source(&style, &strategy, elite.program())));
        }
        for (number, queen) in (1..).zip(evolution.queens()) {
            let strategy = format!("Evolved from seed {seed}: champion number {number} to join the opponents.");
            let name = format!("queen-{number:03}");
            warriors
                .push((self.path.join(QUEENS).join(format!("{name}.cl")), labelled_source(&name, &strategy, queen)));
        }
        warriors
    }
}

fn ancestor_source(evolution: &Evolution, ancestor: &Program) -> String {
    let seed = evolution.state().seed();
    let strategy = format!("A warrior that the run with seed {seed} started from, and has not bettered.");
    labelled_source(&evolution.champion_name(), &strategy, ancestor)
}

fn read_state(path: &Path) -> Result<State> {
    State::parse(&files::read(path, MAX_STATE_BYTES)?).with_context(|| format!("cannot resume from {}", shown(path)))
}

fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", shown(path)))
}
