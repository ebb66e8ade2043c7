//! One battle's warriors, settings and seed, and its result in words.

use corelife_league::{BattleResult, Job, round_seed};
use corelife_text::{self as text, counted, listed};
use corelife_vm::{Battle, Exit, Outcome, Program, Settings, SetupError, Status};
use corelife_warriors::Entrant;

/// All that decides a battle.
#[derive(Clone, Debug)]
pub struct Bout {
    pub entrants: Vec<Entrant>,
    pub settings: Settings,
    pub seed: u64,
}

impl Bout {
    /// The built-ins that are good to watch together, or as many of them as the field has room for.
    pub fn showcase(settings: Settings, seed: u64) -> Self {
        let mut bout = Self { entrants: corelife_warriors::showcase_for(&settings), settings, seed };
        // Only starting tells: origins that would fit may never be drawn.
        while bout.entrants.len() > 1 && matches!(bout.start(), Err(SetupError::NoRoom { .. })) {
            bout.entrants.pop();
        }
        bout
    }

    pub fn start(&self) -> Result<Battle, SetupError> {
        self.start_round(0)
    }

    /// Round `round` of a match, counted from 0.
    pub fn start_round(&self, round: u64) -> Result<Battle, SetupError> {
        Job { programs: self.programs(), settings: &self.settings, seed: round_seed(self.seed, round) }.start()
    }

    pub fn programs(&self) -> Vec<&Program> {
        self.entrants.iter().map(|entrant| &entrant.warrior.program).collect()
    }

    /// The names as the sources have them, for a program to read.
    pub fn full_names(&self) -> impl Iterator<Item = &str> {
        self.entrants.iter().map(|entrant| entrant.warrior.name.as_str())
    }

    pub fn result(&self, outcome: &Outcome) -> BattleResult {
        BattleResult::new(outcome, self.full_names())
    }

    /// The warriors' names, no two alike.
    pub fn names(&self) -> Vec<String> {
        text::distinct_names(self.entrants.iter().map(Entrant::name))
    }

    /// Who won and why, then a line for each warrior that has something to say.
    pub fn verdict(&self, outcome: &Outcome) -> Vec<String> {
        let names = self.names();
        let remarks = (0..names.len()).filter_map(|warrior| self.remark(warrior, &outcome.winners));
        std::iter::once(explain(outcome, &names)).chain(remarks).collect()
    }

    /// A warrior's `.win` or `.lose` line. After a tie it has neither to say.
    pub fn remark(&self, index: usize, winners: &[usize]) -> Option<String> {
        let warrior = &self.entrants[index].warrior;
        let line = match winners {
            [winner] if *winner == index => warrior.win.as_ref(),
            _ if winners.contains(&index) => None,
            _ => warrior.lose.as_ref(),
        };
        Some(format!("{}: \"{}\"", self.names()[index], text::printable(line.filter(|line| !line.is_empty())?)))
    }
}

/// The warrior that went out most recently, if any has.
pub fn last_out(warriors: impl Iterator<Item = Status>) -> Option<usize> {
    let exits = warriors.enumerate().filter_map(|(warrior, status)| Some((status.exit?.tick, warrior)));
    exits.max().map(|(_, warrior)| warrior)
}

/// Why a warrior went out, to follow its name.
pub fn describe_exit(exit: Exit) -> String {
    if exit.threads == 0 {
        "lost its last thread".into()
    } else {
        format!("ran out of land ({} on {})", counted(exit.threads, "thread"), counted(exit.area, "square"))
    }
}

/// Who won and why.
pub(crate) fn explain(outcome: &Outcome, names: &[String]) -> String {
    let Outcome { ticks, winners, warriors, .. } = outcome;
    let winner_names = listed(&winners.iter().map(|&winner| &names[winner]).collect::<Vec<_>>());
    let last_exits: Vec<String> = (warriors.iter().zip(names))
        .filter_map(|(status, name)| Some((status.exit.filter(|exit| exit.tick == *ticks)?, name)))
        .map(|(exit, name)| format!("{name} {}", describe_exit(exit)))
        .collect();
    let last_exits = listed(&last_exits);
    let mut areas: Vec<u32> =
        warriors.iter().filter(|status| status.exit.is_none()).map(|status| status.area).collect();
    areas.sort_unstable_by(|a, b| b.cmp(a));
    match (warriors.len(), areas.as_slice()) {
        (1, []) => format!("Nobody wins: {last_exits} at tick {ticks}."),
        (1, _) => format!("{winner_names} wins by lasting to the limit of {}.", counted(*ticks, "tick")),
        (_, []) => format!("{winner_names} tie, going out together at tick {ticks}: {last_exits}."),
        (_, [_]) => format!("{winner_names} wins at tick {ticks} as the last one in: {last_exits}."),
        (_, [first, second, ..]) if first == second => {
            format!(
                "{winner_names} tie at the limit of {}, with {} each.",
                counted(*ticks, "tick"),
                counted(*first, "square")
            )
        }
        (_, [first, second, ..]) => {
            format!(
                "{winner_names} wins on area at the limit of {}: {first} squares to {second}.",
                counted(*ticks, "tick")
            )
        }
    }
}

#[test]
fn the_showcase_has_as_many_warriors_as_there_is_room_for() {
    let mut settings = Settings::default();
    assert_eq!(Bout::showcase(settings.clone(), 1).entrants.len(), 4);
    settings.size = corelife_vm::Size::new(64, 24);
    assert!((0..10).all(|seed| Bout::showcase(settings.clone(), seed).start().is_ok()));
    settings.size = corelife_vm::Size::new(32, 16);
    let bout = Bout::showcase(settings, 1);
    assert!(bout.entrants.len() == 2 && bout.start().is_ok());
}
