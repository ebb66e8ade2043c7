//! A hill as a folder: every source, and a page about them.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use corelife_text::{printable, shown};
use corelife_warriors::Entrant;

use crate::error::{Error, require};
use crate::history::{ChallengeRecord, Ranks};
use crate::ladder::Number;
use crate::melee::Melees;
use crate::naming::named_source;
use crate::pages::warrior::ShownWarrior;
use crate::pages::{Site, exported};
use crate::program;
use crate::reader::{Reader, WHOLE_HISTORY};
use crate::replay::{Replay, ReplayCommand};
use crate::standings::Overview;
use crate::store::Hill;
use crate::web::WebArena;

const ON_HILL: &str = "warriors";
const FORMER: &str = "former";
/// Each link to the arena holds both sources, so a large hill gets fewer rounds for each pair.
const MOST_LINKS: usize = 20_000;
const MOST_LINKS_PER_PAIR: usize = 100;

/// A hill's whole history, with every source.
#[derive(Clone, Debug)]
pub struct Archive {
    overview: Overview,
    ranks: Ranks,
    /// One for each entry of the history.
    warriors: Vec<ShownWarrior>,
    /// The same warriors' sources as they were sent, hidden ones too, by which to know an earlier export's files.
    sent: Vec<String>,
    /// Those on a hill of duels, each with the seed of its challenge if it had its own.
    members: BTreeMap<Number, (Entrant, Option<u64>)>,
}

/// What brings a folder up to date. Done in this order, a failure leaves the earlier page with all its links.
#[derive(Clone, Debug, Default)]
pub struct Export {
    /// Folders to make, if they are missing.
    pub folders: BTreeSet<PathBuf>,
    /// The page is the last to be written, and removals follow it.
    pub changes: Vec<FileChange>,
}

/// A file to write or to remove.
#[derive(Clone, Debug)]
pub struct FileChange {
    /// Where it is.
    pub path: PathBuf,
    /// What it is to hold, or nothing if it is to go.
    pub content: Option<Vec<u8>>,
    /// What it holds now, if that can be seen to be just as an export wrote it. Otherwise this is empty.
    pub own: Vec<u8>,
}

/// Why a folder cannot take an export.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ExportError {
    #[error("cannot export to {}: it is a file, not a folder", shown(.0))]
    NotAFolder(PathBuf),
    #[error("{} is not from this hill; move it, or use another folder", shown(.0))]
    FromAnotherHill(PathBuf),
}

impl Archive {
    /// Reads a hill.
    pub fn of(hill: &Hill) -> Result<Self, Error> {
        let overview = hill.overview(WHOLE_HISTORY)?;
        let mut warriors = Vec::new();
        let mut sent = Vec::new();
        let mut members = BTreeMap::new();
        for entry in &overview.history {
            let warrior = hill.warrior(entry.number)?;
            // A damaged source costs only its replays, so that an export can still rescue the rest.
            if entry.is_on_hill()
                && !overview.terms.is_melee()
                && let Ok(entrant) = program::restore(&warrior, &overview.terms)
            {
                members.insert(entry.number, (entrant, warrior.seed));
            }
            sent.push(hill.source_even_if_hidden(entry.number)?);
            warriors.push(ShownWarrior::new(warrior, |source| program::warnings(source, &overview.terms)));
        }
        Ok(Self { ranks: hill.ranks(overview.challenges, None)?, overview, warriors, sent, members })
    }

    /// How many sources there are.
    pub fn source_count(&self) -> usize {
        self.warriors.iter().filter(|shown| shown.source.is_some()).count()
    }

    /// Plans `index.html`, `warriors/` for those on the hill and `former/` for the rest, and with an arena, `arena/`
    /// and `pairs/`. The caller must see that no change replaces a user's work.
    pub fn export(
        &self,
        title: &str,
        command: ReplayCommand,
        arena: Option<&WebArena>,
        folder: &Path,
    ) -> Result<Export, ExportError> {
        require(!folder.is_file(), || ExportError::NotAFolder(folder.to_owned()))?;
        let mut export = Export::default();
        let site = Site {
            title: printable(title),
            command,
            arena: arena.map(arena_page),
            has_front_page: false,
            is_melee: self.overview.terms.is_melee(),
        };
        self.add_sources(&mut export, folder)?;
        for (path, file) in arena.iter().flat_map(|arena| &arena.files) {
            export.plan(folder.join("arena").join(path), Some(&file.bytes), |_| false);
        }
        self.add_rounds(&mut export, &site, folder);
        let melees = self.latest_melees();
        let Self { overview, ranks, warriors, .. } = self;
        let page = exported::index(&site, overview, ranks, warriors, self.replays(), melees.as_ref(), relative_path);
        export.plan(folder.join("index.html"), Some(page.as_bytes()), exported::is_unedited);
        export.changes.sort_by_key(|change| change.content.is_none());
        Ok(export)
    }

    fn add_sources(&self, export: &mut Export, folder: &Path) -> Result<(), ExportError> {
        let own: HashSet<String> = self.overview.history.iter().map(ChallengeRecord::file_name).collect();
        for (inner, is_for_members) in [(ON_HILL, true), (FORMER, false)] {
            let inner = folder.join(inner);
            check_no_strangers(&inner, &own)?;
            for (ShownWarrior { warrior, source, .. }, sent) in self.warriors.iter().zip(&self.sent) {
                // Older releases wrote a source as it was sent, or with its name but not its number.
                let is_own = |bytes: &[u8]| {
                    let is_named = |name| bytes == named_source(sent, &warrior.given_name, name).as_bytes();
                    is_named(&warrior.entry.name) || is_named(&warrior.given_name) || bytes == sent.as_bytes()
                };
                let content = source.as_ref().filter(|_| warrior.entry.is_on_hill() == is_for_members);
                export.plan(inner.join(warrior.entry.file_name()), content.map(String::as_bytes), is_own);
            }
            export.folders.insert(inner);
        }
        Ok(())
    }

    /// Pages of other pairs go, even with no arena, since their links hold sources that may since have been hidden.
    fn add_rounds(&self, export: &mut Export, site: &Site, folder: &Path) {
        let total = self.overview.terms.rounds;
        let shown = (MOST_LINKS / self.overview.pairs.len().max(1)).clamp(1, MOST_LINKS_PER_PAIR) as u32;
        let mut current = HashSet::new();
        if let Some(arena) = site.arena {
            let duels = self.replays().map(|replay| {
                (exported::rounds_path(&replay), exported::rounds(site, arena, &replay, shown.min(total), total))
            });
            let melees = self.latest_melees().map(|mut melees| exported::melees(site, arena, &mut melees));
            for (path, page) in duels.chain(melees.map(|page| (exported::MELEES_PATH.into(), page))) {
                let path = folder.join(path);
                export.plan(path.clone(), Some(page.as_bytes()), exported::is_unedited);
                current.insert(path);
            }
        }
        for path in fs::read_dir(folder.join("pairs")).into_iter().flatten().flatten().map(|file| file.path()) {
            if !current.contains(&path)
                && read(&path).is_some_and(|page| page.starts_with(exported::OPENING.as_bytes()))
            {
                export.plan(path, None, exported::is_unedited);
            }
        }
    }

    fn latest_melees(&self) -> Option<Melees> {
        let warrior = |number: Number| &self.warriors[number as usize - 1].warrior;
        let field = warrior(self.overview.latest_melee()?).field().into_iter().map(warrior).cloned();
        Some(Melees::new(self.overview.terms.clone(), field.collect()))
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
    /// Plans a file's content or its removal, unless it is so already. `is_own` knows what an export has written.
    fn plan(&mut self, path: PathBuf, content: Option<&[u8]>, is_own: impl Fn(&[u8]) -> bool) {
        let present = read(&path);
        if present.as_deref() != content {
            self.folders.extend(path.parent().map(PathBuf::from));
            let own = present.filter(|bytes| is_own(bytes)).unwrap_or_default();
            self.changes.push(FileChange { path, content: content.map(Vec::from), own });
        }
    }
}

/// Reading a pipe would wait for its writer.
fn read(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

/// A browser loads no script or program from a file beside a page on disk, so links go to the page that has all in one.
fn arena_page(arena: &WebArena) -> &'static str {
    if arena.files.contains_key("standalone.html") { "arena/standalone.html" } else { "arena/index.html" }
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
