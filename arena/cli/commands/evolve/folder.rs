//! The folder of a run: its state, and the warriors that it has bred.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use corelife_vm::Program;

use corelife_league::evolve::{Evolution, MAX_STATE_BYTES, Report, State, labelled_source};

use crate::files::{self, shown};

const STATE: &str = "state.json";
const CHAMPION: &str = "champion.cl";
const STYLES: &str = "styles";
const QUEENS: &str = "queens";

pub(crate) struct Folder {
    path: PathBuf,
    /// Keeps a second run out, where the system can lock a folder.
    _lock: Option<File>,
}

impl Folder {
    /// Claims a folder, making it if need be, and reads the run that is saved in it.
    pub fn open(path: &Path) -> Result<(Self, Option<State>)> {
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
        files::check_writable(&state)?;
        Ok((Self { path: path.to_owned(), _lock: lock }, saved))
    }

    pub fn champion(&self) -> PathBuf {
        self.path.join(CHAMPION)
    }

    /// Writes the state, and then the warriors, which can always be made from it again.
    pub fn save(&self, evolution: &Evolution) -> Result<()> {
        files::write(&self.path.join(STATE), serde_json::to_string(evolution.state())? + "\n")?;
        let seed = evolution.state().seed();
        for (rank, elite) in evolution.leaders().into_iter().enumerate() {
            let style = elite.style.name();
            let strategy = format!("Evolved from seed {seed}, in the style {style}.");
            if rank == 0 {
                write_warrior(&self.champion(), &champion_name(seed), &strategy, elite.program())?;
            }
            write_warrior(&self.path.join(STYLES).join(format!("{style}.cl")), &style, &strategy, elite.program())?;
        }
        for (number, queen) in (1..).zip(evolution.queens()) {
            let strategy = format!("Evolved from seed {seed}: champion number {number} to join the opponents.");
            let name = format!("queen-{number:03}");
            write_warrior(&self.path.join(QUEENS).join(format!("{name}.cl")), &name, &strategy, queen)?;
        }
        Ok(())
    }

    /// Makes the champion's file hold the ancestor that nothing has beaten.
    pub fn keep_ancestor(&self, report: &Report) -> Result<()> {
        let strategy = format!("A warrior that the run with seed {} started from, and has not bettered.", report.seed);
        write_warrior(&self.champion(), &champion_name(report.seed), &strategy, &report.program)
    }
}

/// It must not pass for the built-in champion, nor for another run's, when they meet in a tournament.
fn champion_name(seed: u64) -> String {
    format!("evolved-{seed}")
}

fn read_state(path: &Path) -> Result<State> {
    State::parse(&files::read(path, MAX_STATE_BYTES)?).with_context(|| format!("cannot resume from {}", shown(path)))
}

fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", shown(path)))
}

fn write_warrior(path: &Path, name: &str, strategy: &str, program: &Program) -> Result<()> {
    let source = labelled_source(name, strategy, program);
    if fs::read(path).is_ok_and(|present| present == source.as_bytes()) {
        return Ok(());
    }
    path.parent().map_or(Ok(()), make_folder)?;
    files::write(path, source)
}
