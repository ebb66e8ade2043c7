//! A short run alone, which shows whether a program lives, how it behaves and which of its cells are dead.

use std::collections::{BTreeMap, BTreeSet};

use corelife_vm::{Battle, Effect, Event, Flow, Point, Program, Settings, Target, WriteKind};
use serde::{Deserialize, Serialize};

use super::genome::{Genome, Place};

const TICKS: u32 = 256;
/// Watching is slow, so the rest of the run runs unwatched.
const WATCHED_INSTRUCTIONS: u64 = 500;

/// How a program behaves: its niche in the archive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Style {
    crowd: Crowd,
    bombs: bool,
    sows: bool,
    shields: bool,
    roams: bool,
    #[serde(default)]
    replicates: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Crowd {
    #[default]
    Lone,
    Squad,
    Troop,
    Swarm,
}

impl Style {
    /// Four sizes of crowd, with any of five traits.
    pub const COUNT: usize = 4 << 5;

    /// Such as `swarm-bombs-shields`.
    pub fn name(self) -> String {
        let crowd = ["lone", "squad", "troop", "swarm"][self.crowd as usize];
        let traits = [
            (self.bombs, "-bombs"),
            (self.sows, "-sows"),
            (self.shields, "-shields"),
            (self.roams, "-roams"),
            (self.replicates, "-replicates"),
        ];
        traits.into_iter().filter(|(has, _)| *has).fold(crowd.to_owned(), |name, (_, word)| name + word)
    }

    /// Whether a program of this style could be a replicator. One that never has more than two threads only moves.
    pub(super) fn may_replicate(self) -> bool {
        self.roams && self.crowd != Crowd::Lone
    }
}

pub(super) struct SoloRun {
    pub survived: bool,
    pub style: Style,
    /// The squares on which code ran.
    ran: BTreeSet<Place>,
    /// The squares that `move` copied.
    copied: BTreeSet<Place>,
}

impl SoloRun {
    pub fn of(program: &Program, settings: &Settings) -> Self {
        let mut alone = settings.clone();
        alone.tick_limit = settings.tick_limit.min(TICKS);
        alone.wild_patterns = 0;
        // A draft may be over the limit until its dead cells are gone.
        alone.cell_limit = Settings::default().cell_limit;
        alone.origins = vec![Point::new(0, 0)];
        let mut battle = Battle::new(&[program], &alone, 0).expect("settings that suit two warriors suit one");
        // Squares just above and to the left of the plot come out negative, and no square of the plot does.
        let unfold = |number: u16, side: u16| i64::from(number) - if number + 1 == side { side.into() } else { 0 };
        let place = |at: Point| Place::new(unfold(at.x, settings.size.width), unfold(at.y, settings.size.height));
        let mut style = Style::default();
        let mut ran = BTreeSet::new();
        let mut copied = BTreeSet::new();
        let mut is_moving = false;
        // For each square outside the plot that code was copied to: 1 if the original did that, 2 if a copy did…
        let mut depths = BTreeMap::new();
        let mut running_depth = 0;
        let mut has_grandchild = false;
        while !battle.is_over() && battle.instructions() < WATCHED_INSTRUCTIONS {
            battle.step_tick(&mut |event| match event {
                Event::Run { at, cell, .. } if cell.is_code() => {
                    is_moving = cell.mnemonic().effect() == Effect::Copies;
                    ran.insert(place(at));
                    running_depth = depths.get(&place(at)).copied().unwrap_or(0);
                    has_grandchild |= running_depth >= 2;
                }
                Event::Resolved { operand: 0, target: Target::Square(at), .. } if is_moving => {
                    copied.insert(place(at));
                }
                Event::Write { at, kind, cell, .. } if !place(at).is_in_plot() => {
                    style.bombs = true;
                    if kind == WriteKind::Cell && cell.is_code() {
                        depths.entry(place(at)).or_insert(running_depth + 1);
                    }
                }
                Event::Sown { .. } => style.sows = settings.life,
                Event::Shielded { at, .. } => style.shields |= place(at).is_in_plot(),
                _ => {}
            });
        }
        let status = battle.run().warriors[0];
        style.roams = ran.iter().any(|at| !at.is_in_plot());
        style.crowd = match status.threads {
            0..=2 => Crowd::Lone,
            3..=12 => Crowd::Squad,
            13..=36 => Crowd::Troop,
            _ => Crowd::Swarm,
        };
        style.replicates = has_grandchild && style.may_replicate();
        Self { survived: status.exit.is_none(), style, ran, copied }
    }

    /// A bred genome's program without its dead cells, unless it is malformed, too large, known already or dies when alone.
    pub fn finish(
        mut genome: Genome,
        settings: &Settings,
        is_known: impl Fn(&Program) -> bool,
    ) -> Option<(Program, Style)> {
        genome.settle();
        let draft = genome.program()?;
        let mut solo_run = Some(Self::of(&draft, settings)).filter(|solo_run| solo_run.survived)?;
        solo_run.prune(&mut genome);
        let program = genome
            .program()
            .filter(|program| program.cells().len() <= settings.cell_limit.into() && !is_known(program))?;
        if program != draft {
            solo_run = Self::of(&program, settings);
        }
        solo_run.survived.then_some((program, solo_run.style))
    }

    /// Removes the cells that nothing runs, copies or names, and the flow that leads only to a thread's death.
    pub fn prune(&self, genome: &mut Genome) {
        let mut live = BTreeSet::new();
        let mut waiting: Vec<Place> = self.ran.iter().chain(&self.copied).copied().collect();
        while let Some(at) = waiting.pop() {
            let Some(gene) = genome.genes.get(&at).filter(|_| live.insert(at)) else { continue };
            // A jump that is only ever copied is a trap, and where it leads cannot be told without a victim.
            if gene.action.mnemonic.is_jump() && self.copied.contains(&at) && !self.ran.contains(&at) {
                return;
            }
            waiting.extend(gene.action.used_links().iter().filter_map(|link| link.named(at)));
            if gene.action.is_code() && gene.action.mnemonic.effect() != Effect::Jumps {
                waiting.extend(gene.flow.directions().map(|way| at.towards(way)).filter(|&to| genome.is_code(to)));
            }
        }
        genome.genes.retain(|at, _| live.contains(at));
        let code: BTreeSet<Place> = genome.code().into_iter().chain(self.ran.iter().copied()).collect();
        for (&at, gene) in genome.genes.iter_mut().filter(|(at, _)| !self.copied.contains(at)) {
            let onward = gene.flow.directions().filter(|&way| code.contains(&at.towards(way))).collect();
            gene.flow = if gene.action.is_code() && gene.action.mnemonic.effect() != Effect::Jumps {
                onward
            } else {
                Flow::NONE
            };
        }
    }
}
