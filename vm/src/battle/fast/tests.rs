//! The fast path against the plain interpreter, on warriors built to reach each of its parts.

use super::*;
use crate::dice::Dice;
use crate::form::{FORMS, Shape, form_of};
use crate::instruction::Instruction;
use crate::{Cell, Direction, Flow, Inner, Mnemonic, Operand, Outer, Point, Program, Role, Settings, Size, Step};

const RING: [(u16, u16, Direction); 6] = {
    use Direction::*;
    [(0, 0, East), (1, 0, East), (2, 0, South), (2, 1, West), (1, 1, West), (0, 1, North)]
};

/// Every form, in the order of their numbers: the common ones, then the general one for each mnemonic.
fn forms() -> Vec<(Mnemonic, [Shape; 2])> {
    FORMS.into_iter().chain(Mnemonic::ALL.iter().map(|&mnemonic| (mnemonic, [Shape::Any; 2]))).collect()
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
        Shape::Near | Shape::NearStepBefore => (pick(dice, &[Outer::Relative, Outer::Pointer]), Inner::Relative),
        Shape::Sweep | Shape::SweepTwice => (Outer::Value, pick(dice, &[Inner::Relative, Inner::Origin])),
        Shape::Any => (pick(dice, &Outer::ALL), pick(dice, &Inner::ALL)),
        _ => (pick(dice, &Outer::ALL), pick(dice, &[Inner::Relative, Inner::Origin])),
    };
    let steps: &[Step] = match shape {
        _ if inner == Inner::Direct => &[Step::None],
        Shape::Indirect | Shape::Near => &[Step::None],
        Shape::StepBefore | Shape::NearStepBefore => &[Step::None, Step::PreIncrement, Step::PreDecrement],
        Shape::StepAfter => &[Step::None, Step::PostIncrement, Step::PostDecrement],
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
    let fillers: Vec<_> = FORMS.into_iter().filter(stays).collect();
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
    plain.keep_totals();
    assert_eq!(fast.run(), plain.run_observed(&mut ()), "{programs:?} {settings:?} {seed}");
    let totals = plain.totals();
    plain.world.referee.counter = None;
    assert!(fast == plain, "{programs:?} {settings:?} {seed}");

    let mut counted = Battle::new(programs, settings, seed).unwrap();
    counted.keep_totals();
    assert_eq!(counted.run(), fast.run(), "{programs:?} {settings:?} {seed}");
    assert_eq!(counted.totals(), totals, "{programs:?} {settings:?} {seed}");
    fast
}

/// Two warriors begin in a duel and three in a crowd, and each starts on a cell of the form under test.
#[test]
fn every_form_agrees_in_a_duel_and_in_a_crowd() {
    let dice = &mut Dice::new(1993);
    let mut reached = [false; FORMS.len()];
    let mut long_duels = 0;
    let mut crowds = 0;
    for form in forms().into_iter().filter(|form| form.0 != Mnemonic::Data) {
        for seed in 0..180 {
            let warriors = 2 + seed as u16 % 2;
            let forks = seed % 3 == 0;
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
            if let Some(reached) = reached.get_mut(usize::from(form_of(&Instruction::decode(&first, size)))) {
                *reached = true;
            }
            let programs: Vec<_> = (0..warriors).map(|_| ring(dice, first, forks)).collect();
            let battle = assert_paths_agree(&programs, &settings, seed);
            long_duels += u32::from(warriors == 2 && battle.ticks == 200 && battle.instructions == 400);
            crowds += u32::from(battle.instructions > 2000);
        }
    }
    let missed: Vec<_> =
        FORMS.iter().zip(reached).filter(|(form, reached)| !reached && form.0 != Mnemonic::Data).collect();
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
    let Battle { mut world, contenders, settings, .. } = Battle::new(&[plain_ring()], &Settings::default(), 1).unwrap();
    let mut lists = ListBuilder::new(settings.size, 64);
    let at = contenders[0].threads[0].pair();
    let successors = FlowTable::new(settings.size).along(Flow::NONE.with(Direction::East), at);
    let machine = Machine::<thread::Alone>::new(&mut world, 0, None);
    // The last list gets the stamp that the first left on the square.
    for stamp in [0, u16::MAX] {
        lists.stamp = stamp;
        let mut list = lists.start(1, &machine);
        list.add(at, successors, &machine);
        assert_eq!((list.places().len(), lists.stamp), (1, 1));
    }
}

/// A block in which every cell forks to its neighbours. Most cells only wait, and a few are drawn from `mnemonics`,
/// with operands that mostly stay in the block.
fn block(dice: &mut Dice, mnemonics: &[Mnemonic]) -> Program {
    let size = Size::new(pick(dice, &[3, 6, 12]), pick(dice, &[3, 7, 12]));
    let busy = pick(dice, &[3, 10, 40]);
    let cells = size.points().map(|at| {
        let is_inside = |way: &Direction| {
            let (x, y) = way.offset();
            (0..size.width.into()).contains(&(i64::from(at.x) + x))
                && (0..size.height.into()).contains(&(i64::from(at.y) + y))
        };
        let mnemonic = if dice.below(busy) == 0 { pick(dice, mnemonics) } else { Mnemonic::Nop };
        let shapes = [(); 2].map(|()| pick(dice, &[Shape::Relative, Shape::Relative, Shape::Value, Shape::Any]));
        let shapes =
            [0, 1].map(|n| if mnemonic.roles().get(n) == Some(&Role::Square) { Shape::Any } else { shapes[n] });
        (at, cell(dice, (mnemonic, shapes)).with_flow(Direction::ALL.into_iter().filter(is_inside).collect()))
    });
    Program::new(cells.collect::<Vec<_>>(), Point::new(1, 1)).unwrap()
}

/// How many threads a battle's remembered lists have.
fn remembered(battle: &Battle) -> usize {
    battle.cache.0.as_ref().map_or(0, |cache| cache.1.iter().map(|turns| turns.threads.len()).sum())
}

/// A remembered turn must give way when a flow or a cell is rewritten under it, or a jump comes out otherwise.
#[test]
fn blocks_that_rewrite_themselves_agree_at_the_limit_and_across_the_edges() {
    use Mnemonic::*;
    let kinds: [&[Mnemonic]; 4] = [
        &[SetN, SetE, SetS, SetW, RstN, RstE, RstS, RstW],
        &[Move, Move, Rand, Add, Prot],
        &[JmpRz, JmpXn, JmpOt, Split, Add],
        &[Move, SetE, RstS, JmpRn, Split, Sow, Reap],
    ];
    let dice = &mut Dice::new(1993);
    let mut repeated = 0;
    let mut at_the_limit = 0;
    for seed in 0..240 {
        let size = Size::new(pick(dice, &[49, 65, 70]), pick(dice, &[16, 23]));
        let corner = [size.width, size.height].map(|side| i64::from(side) - dice.below(4) as i64);
        let warriors = 1 + seed as i64 % 3;
        let settings = Settings {
            size,
            tick_limit: 150,
            thread_limit: pick(dice, &[2, 7, 30, 64, 200]),
            origins: (0..warriors).map(|warrior| size.fold(corner[0] + 16 * warrior, corner[1])).collect(),
            ..Settings::default()
        };
        let programs: Vec<_> = (0..warriors).map(|_| block(dice, kinds[seed as usize % 4])).collect();
        let battle = assert_paths_agree(&programs, &settings, seed);
        repeated += u32::from(remembered(&battle) > 0);
        at_the_limit += u32::from(battle.warriors().any(|status| status.threads == settings.thread_limit.into()));

        let mut sliced = Battle::new(&programs, &settings, seed).unwrap();
        while !sliced.is_over() {
            sliced.run_ticks(pick(dice, &[1, 2, 7, 30]));
            (0..pick(dice, &[0, 0, 1, 100])).for_each(|_| sliced.step_instruction(&mut ()));
        }
        assert!(sliced == battle, "{programs:?} {settings:?} {seed}");
    }
    assert!(repeated >= 150 && at_the_limit >= 50, "{repeated} repeated a turn and {at_the_limit} hit the limit");
}

/// Imps on a large field stand on more squares than can be remembered, and then on the same ones again.
#[test]
fn lists_that_were_forgotten_are_made_again() {
    let operands = [0, 1].map(|x| Operand::new(Outer::Relative, Inner::Direct, x, 0));
    let imp = Cell::new(Mnemonic::Move, &operands, Flow::NONE.with(Direction::East)).unwrap();
    let imp = Program::new([(Point::new(0, 0), imp)], Point::new(0, 0)).unwrap();
    let settings = Settings { size: Size::new(1024, 64), tick_limit: 3000, life: false, ..Settings::default() };
    let battle = assert_paths_agree(&vec![imp; 4], &settings, 1);
    assert!(battle.ticks == 3000 && 4 * usize::from(settings.size.width) > REMEMBERED_THREADS);
    assert!((1..=REMEMBERED_THREADS).contains(&remembered(&battle)));
}

/// Each of these instructions may throw the dice seven times, which is the most that the loops allow for.
#[test]
fn the_dice_last_a_crowd_that_throws_them_most() {
    let stepped = |x, y| Operand {
        step_x: Step::PreIncrement,
        step_y: Step::PostDecrement,
        ..Operand::new(Outer::Pointer, Inner::Origin, x, y)
    };
    let rand = Cell::new(Mnemonic::Rand, &[stepped(17, 1), stepped(18, 2)], Flow::from_iter(Direction::ALL)).unwrap();
    let crowd = Program::new(Size::new(12, 12).points().map(|at| (at, rand)), Point::new(6, 6)).unwrap();
    let origins = vec![Point::new(0, 0), Point::new(16, 0)];
    let settings = Settings { size: Size::new(32, 16), tick_limit: 40, life: false, origins, ..Settings::default() };
    let battle = assert_paths_agree(&[crowd.clone(), crowd], &settings, 1);
    assert!(battle.instructions > 500, "{}", battle.instructions);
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
    let mut square_by_square = Battle::new(&programs, &settings, 0).unwrap();
    square_by_square.run_plainly();
    assert!(square_by_square == assert_paths_agree(&programs, &settings, 0));
    assert!(ticks > 5000, "only {ticks} ticks");

    // A crowd of sweepers takes land by stepping pointers, which has code of its own.
    let sweeps = RING.map(|(x, y, _)| {
        let lane = Operand::new(Outer::Value, Inner::Relative, 13 * i64::from(x) + 37 * i64::from(y), 12);
        let source = Operand { step_x: Step::PreIncrement, step_y: Step::PostIncrement, ..lane };
        let itself = Operand { step_y: Step::PreIncrement, ..Operand::new(Outer::Origin, Inner::Relative, 0, 0) };
        let ways = Direction::ALL.into_iter().filter(|way| way.offset().1 != 2 * i64::from(y) - 1);
        (Point::new(x, y), Cell::new(Mnemonic::Move, &[source, itself], ways.collect()).unwrap())
    });
    let [sower, _] = programs;
    let programs = [sower, Program::new(sweeps, Point::new(0, 0)).unwrap()];
    let ticks: u32 = (0..20).map(|seed| assert_paths_agree(&programs, &settings, seed).ticks).sum();
    assert!(ticks > 5000, "only {ticks} ticks");
}
