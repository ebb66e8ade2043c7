//! A hill as a folder: every source, and a page about them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use corelife_league::hill::Number;
use corelife_text::{printable, shown};
use corelife_warriors::Entrant;

use crate::error::{Error, require};
use crate::history::{ChallengeRecord, Ranks};
use crate::pages::{Site, exported};
use crate::program;
use crate::reader::{Reader, WHOLE_HISTORY};
use crate::replay::{Replay, ReplayCommand};
use crate::standings::Overview;
use crate::store::Hill;
use crate::web::WebArena;

const ON_HILL: &str = "warriors";
const FORMER: &str = "former";
/// Its presence says that `arena/` is an export's, and may be replaced.
const ARENA_MARK: &str = "arena/.corelife-export";
/// Each link to the arena holds both sources, so a large hill gets fewer rounds for each pair.
const MOST_LINKS: usize = 20_000;
const MOST_LINKS_PER_PAIR: usize = 100;

/// A hill's whole history, with every source.
#[derive(Clone, Debug)]
pub struct Archive {
    overview: Overview,
    ranks: Ranks,
    /// One for each entry of the history, with a `.name` added where there was none.
    sources: Vec<String>,
    /// The sources that got a `.name`, as the first release exported them.
    unnamed: HashMap<Number, String>,
    /// Those on the hill, each with the seed of its challenge if it had its own.
    members: BTreeMap<Number, (Entrant, Option<u64>)>,
}

/// What brings a folder up to date. Done in this order, a failure leaves the earlier page with all its links.
#[derive(Clone, Debug, Default)]
pub struct Export {
    /// Folders to make, if they are missing.
    pub folders: BTreeSet<PathBuf>,
    /// Files to write, with the page last.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// Files of an earlier export, to remove.
    pub outdated: Vec<PathBuf>,
}

/// Why a folder cannot take an export.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ExportError {
    #[error("cannot export to {}: it is a file, not a folder", shown(.0))]
    NotAFolder(PathBuf),
    #[error("cannot write {}: it is a folder, not a file", shown(.0))]
    NotAFile(PathBuf),
    #[error("cannot read {}", shown(.0))]
    Unreadable(PathBuf, #[source] io::Error),
    #[error("{} is not as an export left it; move it, or use another folder", shown(.0))]
    Edited(PathBuf),
    #[error("{} is not from this hill; move it, or use another folder", shown(.0))]
    FromAnotherHill(PathBuf),
}

impl Archive {
    /// Reads a hill.
    pub fn of(hill: &Hill) -> Result<Self, Error> {
        let overview = hill.overview(WHOLE_HISTORY)?;
        let mut sources = Vec::new();
        let mut unnamed = HashMap::new();
        let mut members = BTreeMap::new();
        for entry in &overview.history {
            let warrior = hill.warrior(entry.number)?;
            // A damaged source costs only its replays, so that an export can still rescue the rest.
            if entry.is_on_hill()
                && let Ok(entrant) = program::restore(&warrior, &overview.terms)
            {
                members.insert(entry.number, (entrant, warrior.seed));
            }
            let named = program::with_name(&warrior.given_name, &warrior.source);
            if named != warrior.source {
                unnamed.insert(entry.number, warrior.source);
            }
            sources.push(named);
        }
        Ok(Self { ranks: hill.ranks(overview.challenges, None)?, overview, sources, unnamed, members })
    }

    /// How many sources there are.
    pub fn source_count(&self) -> usize {
        self.sources.len()
    }

    /// Plans `index.html`, `warriors/` for those on the hill and `former/` for the rest, and with an arena, `arena/`
    /// and `pairs/`. It replaces nothing but an earlier export of the same hill.
    pub fn export(
        &self,
        title: &str,
        command: ReplayCommand,
        arena: Option<&WebArena>,
        folder: &Path,
    ) -> Result<Export, ExportError> {
        require(!folder.is_file(), || ExportError::NotAFolder(folder.to_owned()))?;
        let index = folder.join("index.html");
        let mut export = Export::default();
        check_replaceable(&index, is_our_page)?;
        self.add_sources(&mut export, folder)?;
        let site = Site { title: printable(title), command, has_arena: arena.is_some() };
        if let Some(arena) = arena {
            add_arena(&mut export, arena, folder)?;
            self.add_rounds(&mut export, &site, folder)?;
        }
        let page = exported::index(&site, &self.overview, &self.ranks, &self.sources, self.replays(), relative_path);
        export.add(index, page.as_bytes());
        Ok(export)
    }

    fn add_sources(&self, export: &mut Export, folder: &Path) -> Result<(), ExportError> {
        let folders = [ON_HILL, FORMER].map(|inner| folder.join(inner));
        for (entry, source) in self.overview.history.iter().zip(&self.sources) {
            let [on_hill, former] = folders.each_ref().map(|inner| inner.join(entry.file_name()));
            let versions = [Some(source), self.unnamed.get(&entry.number)];
            for path in [&on_hill, &former] {
                check_replaceable(path, |bytes| versions.iter().flatten().any(|text| bytes == text.as_bytes()))?;
            }
            if !entry.is_on_hill() && on_hill.exists() {
                export.outdated.push(on_hill.clone());
            }
            export.add(if entry.is_on_hill() { on_hill } else { former }, source.as_bytes());
        }
        let own: HashSet<String> = self.overview.history.iter().map(ChallengeRecord::file_name).collect();
        folders.iter().try_for_each(|inner| check_no_strangers(inner, &own))?;
        export.folders.extend(folders);
        Ok(())
    }

    fn add_rounds(&self, export: &mut Export, site: &Site, folder: &Path) -> Result<(), ExportError> {
        let total = self.overview.terms.rounds;
        let mut current = HashSet::new();
        let shown = (MOST_LINKS / self.overview.pairs.len().max(1)).clamp(1, MOST_LINKS_PER_PAIR) as u32;
        for replay in self.replays() {
            let path = folder.join(exported::rounds_path(&replay));
            check_replaceable(&path, is_our_page)?;
            export.add(path.clone(), exported::rounds(site, &replay, shown.min(total), total).as_bytes());
            current.insert(path);
        }
        let found = fs::read_dir(folder.join("pairs")).into_iter().flatten().flatten().map(|file| file.path());
        let is_outdated =
            |path: &PathBuf| !current.contains(path) && fs::read(path).is_ok_and(|page| is_our_page(&page));
        export.outdated.extend(found.filter(is_outdated));
        Ok(())
    }

    fn replays(&self) -> impl Iterator<Item = Replay> {
        let entry = |number: Number| &self.overview.history[number as usize - 1];
        self.members.iter().flat_map(move |(&later, (challenger, seed))| {
            self.members.range(..later).map(move |(&earlier, (defender, _))| {
                Replay::new((entry(later), challenger), (entry(earlier), defender), &self.overview.terms, *seed)
            })
        })
    }
}

impl Export {
    /// Plans a file, unless it is there already.
    fn add(&mut self, path: PathBuf, bytes: &[u8]) {
        if !fs::read(&path).is_ok_and(|present| present == bytes) {
            self.folders.extend(path.parent().map(PathBuf::from));
            self.files.push((path, bytes.into()));
        }
    }
}

fn add_arena(export: &mut Export, arena: &WebArena, folder: &Path) -> Result<(), ExportError> {
    let inner = folder.join("arena");
    let mark = folder.join(ARENA_MARK);
    let is_empty = fs::read_dir(&inner).into_iter().flatten().next().is_none();
    require(is_empty || mark.exists(), || ExportError::Edited(inner.clone()))?;
    export.add(mark, b"");
    arena.files.iter().for_each(|(path, file)| export.add(inner.join(path), &file.bytes));
    Ok(())
}

fn is_our_page(bytes: &[u8]) -> bool {
    bytes.starts_with(exported::OPENING.as_bytes())
}

fn check_replaceable(path: &Path, is_ours: impl Fn(&[u8]) -> bool) -> Result<(), ExportError> {
    require(!path.is_dir(), || ExportError::NotAFile(path.to_owned()))?;
    if path.is_file() {
        let bytes = fs::read(path).map_err(|error| ExportError::Unreadable(path.to_owned(), error))?;
        require(is_ours(&bytes), || ExportError::Edited(path.to_owned()))?;
    }
    Ok(())
}

/// Another hill's sources would lose their page, and pass for this hill's.
fn check_no_strangers(folder: &Path, own: &HashSet<String>) -> Result<(), ExportError> {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        let is_exported = name.ends_with(".cl") && name.bytes().take_while(u8::is_ascii_digit).count() >= 4;
        require(!is_exported || own.contains(&name), || ExportError::FromAnotherHill(file.path()))?;
    }
    Ok(())
}

/// Where a warrior's source goes in the folder. It needs no escaping as a link.
fn relative_path(entry: &ChallengeRecord) -> String {
    format!("{}/{}", if entry.is_on_hill() { ON_HILL } else { FORMER }, entry.file_name())
}
