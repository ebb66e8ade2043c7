//! The warriors in a run's folder: their paths within it, and their source.

use std::path::{Path, PathBuf};

use corelife_league::evolve::{Evolution, folded_source, labelled_source};
use corelife_vm::Program;

pub(super) const CHAMPION: &str = "champion.cl";
pub(super) const STYLES: &str = "styles";
pub(super) const QUEENS: &str = "queens";

struct WarriorFile<'a> {
    path: PathBuf,
    name: String,
    strategy: String,
    program: &'a Program,
}

impl<'a> WarriorFile<'a> {
    /// An ancestor has no style.
    fn champion(evolution: &Evolution, style: Option<&str>, program: &'a Program) -> Self {
        let seed = evolution.state().seed();
        let strategy = match style {
            Some(style) => Self::leader(evolution, style, program).strategy,
            None => format!("A warrior that the run with seed {seed} started from, and has not bettered."),
        };
        Self { path: CHAMPION.into(), name: evolution.champion_name(), strategy, program }
    }

    fn leader(evolution: &Evolution, style: &str, program: &'a Program) -> Self {
        let strategy = format!("Evolved from seed {}, in the style {style}.", evolution.state().seed());
        Self { path: Path::new(STYLES).join(format!("{style}.cl")), name: style.into(), strategy, program }
    }

    fn queens(evolution: &'a Evolution) -> impl Iterator<Item = Self> {
        let seed = evolution.state().seed();
        (1..).zip(evolution.queens()).map(move |(number, program)| {
            let name = format!("queen-{number:03}");
            let strategy = format!("Evolved from seed {seed}: champion number {number} to join the opponents.");
            Self { path: Path::new(QUEENS).join(format!("{name}.cl")), name, strategy, program }
        })
    }

    fn folded(self, notes: &[String]) -> (PathBuf, String) {
        (self.path, folded_source(&self.name, &self.strategy, notes, self.program))
    }
}

/// The champion, each style's leader and each queen.
pub(super) fn sources(evolution: &Evolution) -> Vec<(PathBuf, String)> {
    let champion = evolution.champion().map(|champion| {
        let style = champion.bred.map(|elite| elite.style.name());
        WarriorFile::champion(evolution, style.as_deref(), champion.program).folded(&champion.notes())
    });
    let leaders = evolution.leaders().into_iter();
    let leaders = leaders.map(|elite| WarriorFile::leader(evolution, &elite.style.name(), elite.program()));
    leaders.chain(WarriorFile::queens(evolution)).map(|file| file.folded(&[])).chain(champion).collect()
}

/// What the files may hold if release 0.1 or 0.2 last saved this run. Those folded nothing, and had
/// no style for replicators.
pub(super) fn unfolded(evolution: &Evolution) -> Vec<(PathBuf, String)> {
    let mut files = Vec::from_iter(WarriorFile::queens(evolution));
    files.extend(evolution.ancestors().map(|program| WarriorFile::champion(evolution, None, program)));
    for (rank, elite) in evolution.leaders().into_iter().enumerate() {
        let style = elite.style.name().replace("-replicates", "");
        files.push(WarriorFile::leader(evolution, &style, elite.program()));
        if rank == 0 {
            let champion = || WarriorFile::champion(evolution, Some(&style), elite.program());
            // Release 0.1 gave every champion one name.
            files.extend([champion(), WarriorFile { name: "champion".into(), ..champion() }]);
        }
    }
    files.into_iter().map(|file| (file.path, labelled_source(&file.name, &file.strategy, file.program))).collect()
}
