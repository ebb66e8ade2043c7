//! Where the editor's draft sits in the arena's battle.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use corelife_vm::{MAX_WARRIORS, Preset, Settings};
use corelife_warriors::{Entrant, Origin, built_in_names_of};
use serde::{Deserialize, Serialize};

use crate::battle::bout::Bout;

/// Who a draft fights until the user chooses.
static FIRST_OPPONENT: LazyLock<Option<Entrant>> = LazyLock::new(|| Entrant::built_in("dwarf"));
/// The same for each preset, by its name. The editor asks in every frame, so they are assembled only once.
static FIRST_OF_EACH_PRESET: LazyLock<BTreeMap<&str, Entrant>> = LazyLock::new(|| {
    let first = |preset: &Preset| Some((preset.name, Entrant::built_in(built_in_names_of(preset).next()?)?));
    Preset::ALL.iter().filter_map(first).collect()
});

/// How the battle's warriors came to be there, which decides where a draft joins them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponents {
    /// Nobody chose them, so the draft fights one that is easy to beat.
    #[default]
    Showcase,
    /// The user chose them, so the draft fights them all.
    Chosen,
    /// They came in a link, so the draft replies: it takes the seat of the last built-in, or else the last seat.
    Linked,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    pub opponents: Opponents,
    /// The draft's seat, once it has one. Names play no part in this.
    pub draft_seat: Option<usize>,
}

impl Seating {
    pub fn without_draft(opponents: Opponents) -> Self {
        Self { opponents, draft_seat: None }
    }

    pub fn with_draft_in(seat: usize) -> Self {
        Self { opponents: Opponents::Chosen, draft_seat: Some(seat) }
    }

    /// The warriors that a draft with these settings would fight, and its seat among them. A draft that names a preset
    /// may have other settings than the battle, and then meets a built-in of that preset.
    pub fn opponents_under<'a>(self, settings: &Settings, bout: &'a Bout) -> (Vec<&'a Entrant>, usize) {
        if *settings != bout.settings
            && let Some(preset) = Preset::of(settings)
        {
            return (Vec::from_iter(FIRST_OF_EACH_PRESET.get(preset.name)), 0);
        }
        let mut entrants = Vec::from_iter(&bout.entrants);
        let count = entrants.len();
        let is_built_in = |entrant: &&Entrant| matches!(entrant.origin, Origin::BuiltIn(_));
        let taken = match (self.draft_seat.filter(|&seat| seat < count), self.opponents) {
            (Some(seat), _) => seat,
            (None, Opponents::Showcase) => return (Vec::from_iter(&*FIRST_OPPONENT), 0),
            (None, Opponents::Chosen) if count < MAX_WARRIORS => return (entrants, count),
            (None, _) if count == 1 => return (entrants, count),
            (None, _) => entrants.iter().rposition(is_built_in).unwrap_or(count - 1),
        };
        entrants.remove(taken);
        (entrants, taken)
    }

    /// The battle with the draft in it, and the draft's seat.
    pub fn battle_with(self, bout: &Bout, draft: Entrant, mut settings: Settings) -> (Bout, usize) {
        let (opponents, seat) = self.opponents_under(&settings, bout);
        let suited = |entrant: &Entrant| entrant.reassembled(&settings).unwrap_or_else(|_| entrant.clone());
        let mut entrants: Vec<_> = opponents.into_iter().map(suited).collect();
        entrants.insert(seat, draft);
        if settings.origins.len() != entrants.len() {
            settings.origins.clear();
        }
        (Bout { entrants, settings, seed: bout.seed }, seat)
    }
}
