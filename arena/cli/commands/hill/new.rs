//! `corelife hill new`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use corelife_assembler::Severity;
use corelife_hill::{Challenger, Error, Hill, HillTerms, Reader, Warrior};
use corelife_text::{printable, shown};
use corelife_vm::Settings;
use corelife_warriors::{Entrant, Origin, Rejected, Source};

use super::plain;
use super::target::{self, cannot, with_advice, with_progress};
use crate::flags::{MeleeFlag, SettingsArgs};
use crate::numbers::whole_number;
use crate::{roster, terminal};

const DEFAULT_PLACES: u32 = 20;
const DEFAULT_ROUNDS: u32 = 100;

/// Make a hill, whose terms then never change
///
/// If it is stopped while the first challengers fight, the same command goes on from there.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corelife hill new club.hill --built-ins
  corelife hill new open.hill --built-ins --per-author 3
  corelife hill new brawl.hill --built-ins --melee 4
  corelife hill new autumn.hill --from spring.hill
  corelife hill new small.hill imp dwarf mine/ --places 5 --size 64x64 --no-life")]
pub(super) struct New {
    /// The file to make; it must not exist
    hill: PathBuf,

    /// The first challengers: files, folders or built-ins
    #[arg(value_name = "WARRIOR")]
    warriors: Vec<PathBuf>,

    /// Start a new season with this hill's warriors, authors and keys, and its terms unless flags change them
    #[arg(long, value_name = "LAST")]
    from: Option<PathBuf>,

    /// Let every built-in warrior of the preset challenge first
    #[arg(long)]
    built_ins: bool,

    /// The size of the hill: how many warriors it holds [default: 20]
    #[arg(long, value_name = "N", value_parser = whole_number::<u32>(2..=1000), allow_negative_numbers = true)]
    places: Option<u32>,

    /// Battles for each pair [default: 100]
    #[arg(long, short, value_name = "N", value_parser = whole_number::<u32>(1..=1_000_000), allow_negative_numbers = true)]
    rounds: Option<u32>,

    #[command(flatten)]
    melee: MeleeFlag,

    /// The most places that one author may hold; past that, the author's lowest warrior leaves [default: a quarter
    /// of them over the network, and any number on the file]
    #[arg(long, value_name = "N", value_parser = whole_number::<u32>(1..=1000), allow_negative_numbers = true)]
    per_author: Option<u32>,

    /// Draw each challenge's seed after it arrives, so that nobody can tune to the hill's very battles [default: unless
    /// --seed is given]
    #[arg(long, conflicts_with = "seed")]
    fresh_seeds: bool,

    /// When it is served, take entries only from authors whom `hill invite` has given a key
    #[arg(long)]
    invitation_only: bool,

    #[command(flatten)]
    settings: SettingsArgs,
}

struct LastSeason {
    hill: Hill,
    members: Vec<Warrior>,
}

/// A warrior of the last season under the new settings. If it does not suit them, the user is told why.
fn reassemble(warrior: &Warrior, settings: &Settings) -> Option<Entrant> {
    let name = &warrior.entry.name;
    let source = Source { origin: Origin::Draft(name.clone()), text: warrior.named_source() };
    let tell = |rejected: Rejected| {
        let errors = rejected.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        for error in errors.take(1) {
            terminal::note(format_args!("warning: {name} is not carried over: {}", printable(&error.message)));
        }
    };
    source.into_entrant_for(settings, &[]).map_err(tell).ok()
}

impl New {
    pub fn run(mut self, out: &mut dyn Write) -> Result<()> {
        target::check_is_file(&self.hill)?;
        ensure!(
            !target::stands_for_a_warrior(&self.hill),
            "`{}` stands for a warrior; name the hill's file first, such as club.hill",
            shown(&self.hill)
        );

        let last = self.from.clone().map(|path| self.follow(&path)).transpose()?;
        let settings = self.settings.settings();
        let places = self.places.unwrap_or(DEFAULT_PLACES);
        let rounds = self.rounds.unwrap_or(DEFAULT_ROUNDS);
        let mut terms = HillTerms::new(places, rounds, self.settings.choose_seed(), &settings);
        terms.melee = self.melee.seats as u32;
        ensure!(
            terms.melee == 2 || (terms.melee..=HillTerms::MOST_MELEE_PLACES).contains(&places),
            "a hill with melees of {0} needs from {0} to {1} places, not {places}",
            terms.melee,
            HillTerms::MOST_MELEE_PLACES
        );
        terms.per_author = self.per_author;
        terms.fresh_seeds = self.fresh_seeds || !self.settings.has_seed();
        let entrants = roster::load_entrants_in_folders(&self.warriors, &settings, &self.settings.defines)?;
        self.settings.note_unused_preset(&entrants);
        let entrants = roster::with_built_ins(self.built_ins, entrants, &settings);
        let members = last.iter().flat_map(|last| &last.members);
        let carried = Vec::from_iter(members.filter_map(|warrior| Some((reassemble(warrior, &settings)?, warrior))));
        let make = || {
            let founders = |terms: &HillTerms| {
                let carried =
                    carried.iter().map(|(entrant, warrior)| Challenger::carried_over(entrant, warrior, terms));
                let new = entrants.iter().map(|entrant| Challenger::new(entrant, None, terms));
                carried.chain(new).collect::<Result<Vec<_>, _>>()
            };
            let last = last.as_ref().map(|last| &last.hill);
            let mut hill = match Hill::create(&self.hill, &terms, self.invitation_only, &founders(&terms)?, last) {
                Err(Error::Exists) => self.unfinished(&terms, &founders(&terms)?).ok_or(Error::Exists)?,
                created => created.and_then(|()| Hill::open(&self.hill, target::tell))?,
            };
            let founders = founders(&hill.terms()?)?;
            with_progress(self.settings.workers(), |workers, on_plan| hill.found(founders, workers, on_plan))?;
            hill.overview(0)
        };
        let hill = make().map_err(with_advice).with_context(cannot("make", &self.hill))?;
        plain::write_standings(out, &hill.standings, &hill.terms)
    }

    /// Opens the last season's hill, and takes from it each term that no flag has given.
    fn follow(&mut self, path: &Path) -> Result<LastSeason> {
        let hill = target::open_file(path)?;
        let overview = hill.overview(0).with_context(cannot("read", path))?;
        self.places.get_or_insert(overview.terms.places);
        self.rounds.get_or_insert(overview.terms.rounds);
        self.per_author = self.per_author.or(overview.terms.per_author);
        self.melee.start_from(overview.terms.melee);
        self.invitation_only |= overview.admission.invitation_only;
        self.settings.start_from(&overview.terms.settings.0);
        Ok(LastSeason { members: hill.members().with_context(cannot("read", path))?, hill })
    }

    /// The hill, if this same command made it and was stopped.
    fn unfinished(&self, terms: &HillTerms, founders: &[Challenger]) -> Option<Hill> {
        let hill = Hill::open(&self.hill, target::tell).ok()?;
        let done = hill.founders_done(founders).ok()??;
        let mut stored = hill.terms().ok()?;
        if !self.settings.has_seed() {
            stored.seed = terms.seed;
            // Release 0.2.0 drew one seed, unless it was told otherwise.
            stored.fresh_seeds |= !self.fresh_seeds;
        }
        (stored == *terms).then(|| {
            terminal::note(format_args!("Going on after {done} of the {} first challengers.", founders.len()));
            hill
        })
    }
}
