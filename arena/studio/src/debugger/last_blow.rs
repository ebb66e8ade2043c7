//! A short cut to the cause of most losses, on the fast path.
//!
//! If a warrior's last thread ends on a cell of its main loop that an enemy or a birth spoiled, an
//! [autopsy](super::examine) blames that blow, whatever else happened. Finding it takes only the changes to code.

use corelife_vm::{Battle, PLOT_SIDE, Point, Rewrite, Size};
use corelife_warriors::Entrant;

use super::autopsy::Cause;
use super::damage::{Outline, WayOn};
use super::lifetimes::{Lifetimes, NEVER};
use super::source::SourceCell;

/// Rewrites wait for this many ticks at most, which bounds their memory.
const TICKS_AT_ONCE: u32 = 32;

/// The part of a square's [`Past`](super::Past) that is needed.
#[derive(Clone, Copy)]
struct CodePast {
    way_on: WayOn,
    /// The cell of the warrior's source that this one was loaded or copied from. It is kept up only for code.
    place: Option<Point>,
    blow: Option<Blow>,
}

/// The change that took away a square's way on.
#[derive(Clone, Copy)]
struct Blow {
    /// A birth has none.
    writer: Option<usize>,
    /// The cell of the warrior's source that the square held until then.
    place: Option<Point>,
}

struct CodePasts {
    size: Size,
    squares: Vec<CodePast>,
}

impl CodePasts {
    fn loaded(battle: &Battle, warrior: usize) -> Self {
        let size = battle.field().size();
        let mut squares = vec![CodePast { way_on: WayOn::Never, place: None, blow: None }; size.area()];
        for (owner, status) in battle.warriors().enumerate() {
            for place in Size::new(PLOT_SIDE, PLOT_SIDE).points() {
                let at = size.fold((status.origin.x + place.x).into(), (status.origin.y + place.y).into());
                let way_on = Outline::of(&battle.field().cell(at)).way_on();
                squares[size.index(at)] = CodePast { way_on, place: (owner == warrior).then_some(place), blow: None };
            }
        }
        Self { size, squares }
    }

    fn catch_up(&mut self, battle: &mut Battle) {
        for Rewrite { at, writer, source, mnemonic, flow, .. } in battle.take_rewrites() {
            let place = source.and_then(|source| self.squares[self.size.index(source)].place);
            let way_on = Outline { mnemonic, flow, ..Outline::default() }.way_on();
            let past = &mut self.squares[self.size.index(at)];
            if way_on != past.way_on {
                past.blow = (way_on < past.way_on).then_some(Blow { writer, place: past.place });
            }
            past.way_on = way_on;
            past.place = place;
        }
    }
}

/// The cause and the cell that an autopsy would give, if the case is that plain. `battle` has just been loaded, and
/// `warrior`, which is `entrant` and has these lifetimes, goes out in `tick`.
pub fn find_last_blow(
    mut battle: Battle,
    warrior: usize,
    tick: u32,
    entrant: &Entrant,
    lifetimes: &Lifetimes,
) -> Option<(Cause, Option<SourceCell>)> {
    let mut pasts = CodePasts::loaded(&battle, warrior);
    battle.keep_rewrites();
    while battle.ticks() + 1 < tick && !battle.is_over() {
        battle.run_ticks(TICKS_AT_ONCE.min(tick - 1 - battle.ticks()));
        pasts.catch_up(&mut battle);
    }
    let at = battle.threads(warrior).last()?;
    while battle.next_thread()? != (warrior, at) {
        battle.step_instruction(&mut ());
    }
    pasts.catch_up(&mut battle);
    let is_code = battle.field().is_code(at);
    battle.step_tick(&mut ());
    if battle.warriors().nth(warrior)?.exit?.threads > 0 {
        return Some((Cause::Area, None));
    }

    let blow = pasts.squares[pasts.size.index(at)].blow.filter(|blow| blow.writer != Some(warrior))?;
    // Had the thread been meant to end, an earlier end might be the one that mattered.
    let place = blow.place.filter(|&place| lifetimes.due(place, tick) == Some(NEVER))?;
    Some((Cause::of_spoiling(blow.writer.is_none(), is_code), Some(SourceCell::of(entrant, place)?)))
}
