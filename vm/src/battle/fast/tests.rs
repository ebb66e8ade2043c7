//! The fast path against the plain interpreter, on warriors built to reach each of its parts.

use super::*;
use crate::dice::Dice;
use crate::handler::{SPECIALISED, Shape};
use crate::packed::PackedCell;
use crate::{Cell, Direction, Flow, Inner, Mnemonic, Operand, Outer, Point, Program, Role, Settings, Size, Step};

const RING: [(u16, u16, Direction); 6] = {
    use Direction::*;
    [(0, 0, East), (1, 0, East), (2, 0, South), (2, 1, West), (1, 1, West), (0, 1, North)]
};

/// Every handler, in the order of their numbers: the specialised ones, then the general one for each mnemonic.
fn forms() -> Vec<(Mnemonic, [Shape; 2])> {
    SPECIALISED.into_iter().chain(Mnemonic::ALL.iter().map(|&mnemonic| (mnemonic, [Shape::Any; 2]))).collect()
}

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len() as u64) as usize]
}

fn operand(dice: &mut Dice, shape: Shape, role: Role) -> Operand {
    let reach = pick(dice, &[1, 2, 4, 40]);
    let [x, y] = [(); 2].map(|()| dice.below(2 * reach + 1) as i64 - reach as i64);
    let (outer, inner) = match shape {
        _ if role == Role::Held => (Outer::Value, Inner::Direct),
        Shape::Value => (Outer::Value, Inner::Direct),
        Shape::Relative => (Outer::Relative, Inner::Direct),
        Shape::Any => (pick(dice, &Outer::ALL), pick(dice, &Inner::ALL)),
        _ => (Outer::Pointer, Inner::Relative),
    };
    let steps: &[Step] = match shape {
        _ if inner == Inner::Direct => &[Step::None],
        Shape::Indirect => &[Step::None],
        Shape::Before => &[Step::None, Step::PreIncrement, Step::PreDecrement],
        Shape::After => &[Step::None, Step::PostIncrement, Step::PostDecrement],
        _ => &Step::ALL,
    };
    Operand { outer, inner, x, y, step_x: pick(dice, steps), step_y: pick(dice, steps) }
}

fn cell(dice: &mut Dice, (mnemonic, shapes): (Mnemonic, [Shape; 2])) -> Cell {
    loop {
        let operands: Vec<_> =
            mnemonic.roles().iter().zip(shapes).map(|(&role, shape)| operand(dice, shape, role)).collect();
        if let Ok(cell) = Cell::new(mnemonic, &operands, Flow::NONE) {
            return cell;
        }
    }
}

/// A loop that starts on `first`. If it `forks`, some cells have a second way out.
fn ring(dice: &mut Dice, first: Cell, forks: bool) -> Program {
    let stays =
        |(mnemonic, _): &(Mnemonic, _)| !mnemonic.is_jump() && !matches!(mnemonic, Mnemonic::Data | Mnemonic::Split);
    let fillers: Vec<_> = SPECIALISED.into_iter().filter(stays).collect();
    let cells = RING.map(|(x, y, way)| {
        let filler = pick(dice, &fillers);
        let cell = if (x, y) == (0, 0) { first } else { cell(dice, filler) };
        let other = if forks { pick(dice, &Direction::ALL) } else { way };
        (Point::new(x, y), cell.with_flow(Flow::NONE.with(way).with(other)))
    });
    Program::new(cells, Point::new(0, 0)).unwrap()
}

fn plain_ring() -> Program {
    let nop = |way| Cell::new(Mnemonic::Nop, &[Operand::value(0, 0)], Flow::NONE.with(way)).unwrap();
    Program::new(RING.map(|(x, y, way)| (Point::new(x, y), nop(way))), Point::new(0, 0)).unwrap()
}

fn assert_paths_agree(programs: &[Program], settings: &Settings, seed: u64) -> Battle {
    let mut fast = Battle::new(programs, settings, seed).unwrap();
    let mut plain = fast.clone();
    assert_eq!(fast.run(), plain.run_observed(&mut ()), "{programs:?} {settings:?} {seed}");
    assert!(fast == plain, "{programs:?} {settings:?} {seed}");
    fast
}

/// Two warriors begin in a duel and three in a melee, and each starts on a cell of the handler under test.
#[test]
fn every_handler_agrees_in_a_duel_and_in_a_melee() {
    let dice = &mut Dice::new(1993);
    let (mut reached, mut long_duels, mut crowds) = ([false; SPECIALISED.len()], 0, 0);
    for form in forms().into_iter().filter(|form| form.0 != Mnemonic::Data) {
        for seed in 0..60 {
            let (warriors, forks) = (2 + seed as u16 % 2, seed % 3 == 0);
            let size = Size::new(pick(dice, &[49, 53, 64]), pick(dice, &[16, 17, 23]));
            // The first plot lies across both edges, at a place that varies.
            let corner = [size.width, size.height].map(|side| i64::from(side) - dice.below(4) as i64);
            let settings = Settings {
                size,
                tick_limit: 200,
                thread_limit: pick(dice, &[1, 3, 64]),
                life: seed % 5 < 2,
                life_period: pick(dice, &[1, 5, 8]),
                origins: (0..warriors)
                    .map(|warrior| size.fold(corner[0] + 16 * i64::from(warrior), corner[1]))
                    .collect(),
                ..Settings::default()
            };
            let first = cell(dice, form);
            if let Some(reached) = reached.get_mut(usize::from(PackedCell::pack(&first, size).handler().0)) {
                *reached = true;
            }
            let programs: Vec<_> = (0..warriors).map(|_| ring(dice, first, forks)).collect();
            let battle = assert_paths_agree(&programs, &settings, seed);
            long_duels += u32::from(warriors == 2 && battle.ticks == 200 && battle.instructions == 400);
            crowds += u32::from(battle.instructions > 2000);
        }
    }
    let missed: Vec<_> =
        SPECIALISED.iter().zip(reached).filter(|(form, reached)| !reached && form.0 != Mnemonic::Data).collect();
    assert!(missed.is_empty(), "{missed:?}");
    assert!(long_duels >= 50 && crowds >= 50, "{long_duels} long duels and {crowds} crowds");
}

#[test]
fn a_battle_outlasts_the_stamps() {
    let settings = Settings { tick_limit: 50_000, life: false, ..Settings::default() };
    let battle = assert_paths_agree(&[plain_ring(), plain_ring(), plain_ring()], &settings, 1);
    assert!(battle.instructions > 2 * u64::from(u16::MAX));
}

#[test]
fn stamps_from_before_the_wrap_merge_no_threads() {
    let Battle { world, contenders, .. } = &mut Battle::new(&[plain_ring()], &Settings::default(), 1).unwrap();
    let (mut sprints, lap) = (Sprints { stamp: 0, limit: 64, instructions: 0 }, RING.len() as u32);
    assert_eq!(sprints.melee(world, contenders, 0, lap), lap);
    // The second lap gives each square the stamp that the first left on it.
    sprints.stamp = u16::MAX;
    assert_eq!(sprints.melee(world, contenders, 0, lap), lap);
    assert_eq!((sprints.stamp, contenders[0].threads.len()), (RING.len() as u16, 1));
}

/// Births are passed over only while they can change nothing, so warriors here take and shield land under thick Life.
#[test]
fn births_agree_on_squares_that_are_taken_or_shielded() {
    let aim = Operand::new(Outer::Relative, Inner::Direct, 0, 0);
    let program = |mnemonics: [Mnemonic; 3]| {
        let cells = RING.into_iter().zip(0..).map(|((x, y, way), place)| {
            // Every other cell draws a square, and keeps it in the cell below the ring for the next to act on.
            let pointer = Operand { x: -i64::from(x), y: 2 - i64::from(y), ..aim };
            let target = Operand { outer: Outer::Pointer, inner: Inner::Relative, ..pointer };
            let cell = match (place % 2, mnemonics[place / 2]) {
                (0, _) => Cell::new(Mnemonic::Rand, &[Operand::value(0, 0), pointer], Flow::NONE),
                (_, Mnemonic::Move) => Cell::new(Mnemonic::Move, &[aim, target], Flow::NONE),
                (_, mnemonic) => Cell::new(mnemonic, &[target], Flow::NONE),
            };
            (Point::new(x, y), cell.unwrap().with_flow(Flow::NONE.with(way)))
        });
        Program::new(cells, Point::new(0, 0)).unwrap()
    };
    let programs = [Mnemonic::Move, Mnemonic::Prot].map(|other| program([Mnemonic::Sow, other, Mnemonic::Sow]));
    let settings = Settings {
        size: Size::new(97, 65),
        tick_limit: 1500,
        life_period: 3,
        wild_patterns: 12,
        ..Settings::default()
    };
    let ticks: u32 = (0..20).map(|seed| assert_paths_agree(&programs, &settings, seed).ticks).sum();
    assert!(ticks > 5000, "only {ticks} ticks");
}
