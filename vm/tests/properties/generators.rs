//! Random programs and settings.

use corelife_vm::{
    Battle, Cell, Direction, Flow, Inner, MAX_WARRIORS, Mnemonic, Operand, Outer, Point, Program, Role, Settings, Size,
    Step,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

/// All that decides a battle. It is what a failing test prints.
#[derive(Clone, Debug)]
pub struct Setup {
    programs: Vec<Program>,
    settings: Settings,
    seed: u64,
}

impl Setup {
    pub fn battle(&self) -> Battle {
        Battle::new(&self.programs, &self.settings, self.seed).expect("the field has room")
    }

    /// Fights these programs the other way round for a while, and then loads its own battle in that one's memory.
    pub fn battle_after_another(&self) -> Battle {
        let reversed = Vec::from_iter(self.programs.iter().rev());
        let mut battle = Battle::new(&reversed, &self.settings, self.seed).expect("the field has room");
        battle.run_ticks(50);
        battle.reload(&Vec::from_iter(&self.programs), &self.settings, self.seed).expect("the field has room");
        battle
    }
}

pub fn setup() -> impl Strategy<Value = Setup> {
    (prop::collection::vec(program(), 1..=MAX_WARRIORS), settings(), any::<u64>()).prop_map(
        |(mut programs, settings, seed)| {
            // Each origin rules out fewer than 32 × 32 squares, so this many always fit.
            let room = usize::from(settings.size.width / 32).max(1) * usize::from(settings.size.height / 32).max(1);
            programs.truncate(room);
            Setup { programs, settings, seed }
        },
    )
}

fn settings() -> impl Strategy<Value = Settings> {
    // Life is stored in 64-bit words, so sides near their multiples matter most.
    let side = || prop_oneof![16..=100u16, select(&[16, 63, 64, 65, 127, 128, 129][..])];
    let thread_limit = prop_oneof![1..=4u16, 5..=300u16];
    let reach = prop_oneof![3 => Just(Settings::NO_REACH), 1 => 1..=9u16];
    (side(), side(), 1..=80u32, thread_limit, prop::bool::weighted(0.85), 1..=9u16, 0..=30u16, reach).prop_map(
        |(width, height, tick_limit, thread_limit, life, life_period, wild_patterns, reach)| {
            let mut settings = Settings::default();
            settings.size = Size::new(width, height);
            settings.tick_limit = tick_limit;
            settings.thread_limit = thread_limit;
            settings.life = life;
            settings.life_period = life_period;
            settings.wild_patterns = wild_patterns;
            settings.reach = reach;
            settings
        },
    )
}

/// A rectangle of cells whose flow mostly stays inside it, so that it lives long enough to do something.
fn program() -> impl Strategy<Value = Program> {
    (2..=5u16, 2..=5u16, prop::collection::vec(cell(), 25)).prop_filter_map("no code", |(width, height, cells)| {
        let places = || Size::new(width, height).points();
        let placed: Vec<(Point, Cell)> = (places().zip(cells))
            .map(|(at, cell)| {
                let inward = if at.x == 0 { Direction::East } else { Direction::West };
                (at, cell.with_flow(cell.flow().with(inward)))
            })
            .collect();
        let start = placed.iter().find(|(_, cell)| cell.is_code())?.0;
        Program::new(placed, start).ok()
    })
}

fn cell() -> impl Strategy<Value = Cell> {
    // Most mnemonics are jumps, so those that change the field get extra weight.
    let busy = [Mnemonic::Move, Mnemonic::Rand, Mnemonic::Sow, Mnemonic::Sow, Mnemonic::Prot, Mnemonic::Split];
    let mnemonic = prop_oneof![select(Mnemonic::ALL), select(busy.to_vec())];
    let flow = subsequence(Direction::ALL.to_vec(), 0..=3).prop_map(Flow::from_iter);
    (mnemonic, [operand(), operand()], flow).prop_map(|(mnemonic, operands, flow)| {
        let operands: Vec<_> = mnemonic.roles().iter().zip(operands).map(|(&role, any)| fitted(any, role)).collect();
        Cell::new(mnemonic, &operands, flow).expect("the operands fit their roles")
    })
}

fn operand() -> impl Strategy<Value = Operand> {
    let number = || prop_oneof![6 => -3..=3i64, 3 => -70..=70i64, 1 => any::<i64>()];
    let step = || prop_oneof![Just(Step::None), select(Step::ALL.to_vec())];
    (select(Outer::ALL.to_vec()), select(Inner::ALL.to_vec()), number(), number(), step(), step())
        .prop_map(|(outer, inner, x, y, step_x, step_y)| Operand { outer, inner, x, y, step_x, step_y })
}

/// The nearest operand that is legal in this role.
fn fitted(operand: Operand, role: Role) -> Operand {
    let outer = match (role, operand.outer, operand.inner) {
        (Role::Held, ..) => return Operand::value(operand.x, operand.y),
        (Role::Square, Outer::Value, _) | (_, Outer::Pointer, Inner::Direct) => Outer::Relative,
        (_, outer, _) => outer,
    };
    match operand.inner {
        Inner::Direct => Operand::new(outer, Inner::Direct, operand.x, operand.y),
        _ => Operand { outer, ..operand },
    }
}
