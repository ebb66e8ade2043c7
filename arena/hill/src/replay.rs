//! A pair's battles, set up as they were fought.

use corelife_league::{Match, round_seed, seated};
use corelife_studio::battle::bout::Bout;
use corelife_studio::link::{Link, SharedBattle};
use corelife_vm::Settings;
use corelife_warriors::Entrant;

use crate::history::ChallengeRecord;
use crate::terms::HillTerms;

/// Words the command that shows a battle, from its sources' paths in seat order, its settings and its seed.
pub type ReplayCommand = fn(&[&str], &Settings, u64) -> String;

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    /// In seat order.
    pub entries: [ChallengeRecord; 2],
    /// The first round.
    pub bout: Bout,
}

impl Replay {
    /// `seed` is the challenge's own, if it had one.
    pub fn new(
        challenger: (&ChallengeRecord, &Entrant),
        defender: (&ChallengeRecord, &Entrant),
        terms: &HillTerms,
        seed: Option<u64>,
    ) -> Self {
        let seat = Match::seats(&[[&challenger.1.warrior.program, &defender.1.warrior.program]])[0];
        let seats = seated([challenger, defender], seat);
        let Match { settings, seed, .. } = terms.each_pair(seed);
        let bout = Bout { entrants: seats.map(|(_, entrant)| entrant.clone()).into(), settings, seed };
        Self { entries: seats.map(|(entry, _)| entry.clone()), bout }
    }

    /// Rounds count from 1.
    pub fn round(&self, round: u32) -> Bout {
        Bout { seed: self.seed_of(round), ..self.bout.clone() }
    }

    fn seed_of(&self, round: u32) -> u64 {
        round_seed(self.bout.seed, u64::from(round) - 1)
    }

    /// Opens a round in the browser arena at this address. There is none for sources that are too long for a link.
    pub fn link(&self, round: u32, arena: &str) -> Option<String> {
        let mut battle = SharedBattle::of(&self.bout);
        battle.seed = self.seed_of(round);
        Link::Battle(battle).to_url(arena).ok()
    }

    /// `path_of` says where a source is.
    pub fn command(&self, round: u32, word: ReplayCommand, path_of: fn(&ChallengeRecord) -> String) -> String {
        let [first, second] = self.entries.each_ref().map(path_of);
        word(&[&first, &second], &self.bout.settings, self.seed_of(round))
    }
}
