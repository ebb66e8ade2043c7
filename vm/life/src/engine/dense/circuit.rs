//! Any rule as a short program of bitwise choices, for those that counting neighbours cannot decide.
//!
//! The program is the rule's reduced binary decision diagram (Randal Bryant, 1986), run from the leaves up on 512
//! cells at once. A typical rule has about 60 choices, and none has more than 141.

use crate::Rule;

/// The words that are decided at once.
pub(super) const WIDTH: usize = 8;
pub(super) type Words = [u64; WIDTH];

/// Orders in which to ask about the bits of a block, the last question first. The shortest program is kept.
const ORDERS: [[u8; 9]; 3] = [[1, 5, 7, 3, 0, 2, 8, 6, 4], [0, 2, 8, 6, 1, 5, 7, 3, 4], [0, 1, 2, 5, 8, 7, 6, 3, 4]];

/// Registers 0 and 1 hold all dead and all alive, and each choice fills the next.
const CONSTANTS: usize = 2;

/// A register for every `u8`, so that no index needs checking.
#[derive(Clone)]
#[repr(align(64))]
struct Registers([Words; 256]);

#[derive(Clone, Default)]
struct Program {
    /// The register to take where a cell is dead, and the one where it is alive.
    choices: Vec<[u8; 2]>,
    /// A bit of the block, and where the choices that it makes end.
    levels: [(u8, u8); 9],
    result: u8,
}

impl Program {
    fn new(rule: Rule, order: [u8; 9]) -> Self {
        // Listed so that the two outcomes of the last question are side by side, then those of the one before.
        let mut blocks = [0; 512];
        for index in 1..512_usize {
            blocks[index] = blocks[index & (index - 1)] | 1 << order[index.trailing_zeros() as usize];
        }
        let mut outcomes: Vec<u8> = blocks.iter().map(|&block| rule.next(block).into()).collect();
        let mut program = Self::default();
        for (level, bit) in order.into_iter().enumerate() {
            let first = program.choices.len();
            for index in 0..256 >> level {
                outcomes[index] = program.choose([outcomes[2 * index], outcomes[2 * index + 1]], first);
            }
            program.levels[level] = (bit, program.choices.len() as u8);
        }
        Self { result: outcomes[0], ..program }
    }

    /// The register that holds a choice, which is shared with an equal one from `first` on.
    fn choose(&mut self, choice: [u8; 2], first: usize) -> u8 {
        if choice[0] == choice[1] {
            return choice[0];
        }
        let index = (first..self.choices.len()).find(|&index| self.choices[index] == choice).unwrap_or_else(|| {
            self.choices.push(choice);
            self.choices.len() - 1
        });
        (CONSTANTS + index) as u8
    }
}

#[derive(Clone)]
pub(super) struct Circuit {
    program: Program,
    registers: Box<Registers>,
}

impl From<Rule> for Circuit {
    fn from(rule: Rule) -> Self {
        let programs = ORDERS.into_iter().map(|order| Program::new(rule, order));
        let mut registers = Box::new(Registers([[0; WIDTH]; 256]));
        registers.0[1] = [u64::MAX; WIDTH];
        Self { program: programs.min_by_key(|program| program.choices.len()).unwrap_or_default(), registers }
    }
}

impl Circuit {
    /// Decides cells from each bit of their blocks, from bit 0, the south-east neighbour, to bit 8, the north-west.
    #[inline(always)]
    pub fn next(&mut self, block: &[Words; 9]) -> Words {
        let registers = &mut self.registers.0;
        let mut first = 0;
        for &(bit, end) in &self.program.levels {
            let by = block[usize::from(bit)];
            for (index, &[clear, set]) in (first..).zip(&self.program.choices[first..end.into()]) {
                let mut chosen = registers[usize::from(clear)];
                let set = registers[usize::from(set)];
                for word in 0..WIDTH {
                    chosen[word] ^= by[word] & (chosen[word] ^ set[word]);
                }
                registers[(CONSTANTS + index) % 256] = chosen;
            }
            first = end.into();
        }
        registers[usize::from(self.program.result)]
    }
}
