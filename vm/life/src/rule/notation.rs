//! Golly's notations for rules: what their letters mean, and which one a rule is written in.

/// Whether the middle of each block is alive in the next generation.
type Table<'a> = &'a dyn Fn(u16) -> bool;

/// The neighbours in a block that a rule looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Neighbourhood {
    pub cells: u16,
    /// What follows the counts.
    pub suffix: &'static str,
}

pub(crate) const MOORE: Neighbourhood = Neighbourhood { cells: 0o757, suffix: "" };
pub(crate) const HEXAGONAL: Neighbourhood = Neighbourhood { cells: 0o653, suffix: "H" };
pub(crate) const VON_NEUMANN: Neighbourhood = Neighbourhood { cells: 0o252, suffix: "V" };
pub(crate) const NEIGHBOURHOODS: [Neighbourhood; 3] = [VON_NEUMANN, HEXAGONAL, MOORE];

/// The cell in the middle of a block.
pub(crate) const CENTRE: u16 = 0o020;
pub(crate) const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

impl Neighbourhood {
    pub fn count(self, block: u16) -> usize {
        (block & self.cells).count_ones() as usize
    }

    pub fn size(self) -> usize {
        self.count(self.cells)
    }

    /// The blocks that a MAP rule has a bit for, in its order. That is reading order, but on hexagons bgolly 3.3 takes
    /// the cells from the highest bit as S, SE, W, middle, E, NW, N.
    pub fn map_blocks(self) -> Vec<u16> {
        let in_order = |cells: u16| (0..512).filter(move |block| block & !(cells | CENTRE) == 0);
        if self == HEXAGONAL {
            in_order(upside_down(self.cells)).map(upside_down).collect()
        } else {
            in_order(self.cells).collect()
        }
    }
}

/// Alan Hensel's letters for 0 to 4 neighbours, each with one block of its shape. A letter also stands for that
/// block's turns and mirror images, and after a count of 5 to 7, for the block with its neighbours inverted.
#[rustfmt::skip]
const SHAPES: [&[(u8, u16)]; 5] = [
    &[],
    &[(b'c', 0o400), (b'e', 0o200)],
    &[(b'a', 0o600), (b'c', 0o500), (b'e', 0o240), (b'i', 0o202), (b'k', 0o410), (b'n', 0o401)],
    &[(b'a', 0o640), (b'c', 0o504), (b'e', 0o250), (b'i', 0o700), (b'j', 0o610), (b'k', 0o412), (b'n', 0o604),
      (b'q', 0o601), (b'r', 0o602), (b'y', 0o502)],
    &[(b'a', 0o740), (b'c', 0o505), (b'e', 0o252), (b'i', 0o606), (b'j', 0o612), (b'k', 0o614), (b'n', 0o704),
      (b'q', 0o641), (b'r', 0o650), (b't', 0o702), (b'w', 0o611), (b'y', 0o605), (b'z', 0o603)],
];

/// The letter of each block with a dead middle. Those of 0 and 8 neighbours have none, and are given `a`.
static LETTERS: [u8; 512] = {
    let mut letters = [b'a'; 512];
    let mut count = 1;
    while count <= 4 {
        let mut shape = 0;
        while shape < SHAPES[count].len() {
            let (letter, mut block) = SHAPES[count][shape];
            let mut image = 0;
            while image < 8 {
                block = if image % 2 == 0 { transposed(block) } else { upside_down(block) };
                letters[block as usize] = letter;
                if count < 4 {
                    letters[(block ^ MOORE.cells) as usize] = letter;
                }
                image += 1;
            }
            shape += 1;
        }
        count += 1;
    }
    letters
};

/// A block with X and Y exchanged.
pub(super) const fn transposed(block: u16) -> u16 {
    block & 0o421 | (block & 0o210) >> 2 | (block & 0o042) << 2 | (block & 0o100) >> 4 | (block & 0o004) << 4
}

const fn upside_down(block: u16) -> u16 {
    block >> 6 | block & 0o070 | (block & 0o007) << 6
}

/// A lower-case letter as a set of one.
pub(crate) fn letter_bit(letter: u8) -> u32 {
    1 << (letter - b'a')
}

/// The letters that may follow a count, in alphabetical order.
pub(crate) fn letters_for(count: usize) -> String {
    SHAPES[count.min(8 - count)].iter().map(|&(letter, _)| char::from(letter)).collect()
}

/// For birth and for survival, and for each count of neighbours, the set of letters that give a live cell.
pub(crate) struct Conditions {
    pub neighbourhood: Neighbourhood,
    pub letters: [[u32; 9]; 2],
}

impl Conditions {
    /// The state, count and letter of a block. Only the Moore neighbourhood has letters.
    fn place(&self, block: u16) -> (usize, usize, u32) {
        let letter = if self.neighbourhood == MOORE { LETTERS[usize::from(block & MOORE.cells)] } else { b'a' };
        (usize::from(block & CENTRE != 0), self.neighbourhood.count(block), letter_bit(letter))
    }

    pub fn next(&self, block: u16) -> bool {
        let (state, count, letter) = self.place(block);
        self.letters[state][count] & letter != 0
    }

    /// `None` if no conditions on this neighbourhood make the rule.
    fn of(next: Table, neighbourhood: Neighbourhood) -> Option<Self> {
        let mut conditions = Self { neighbourhood, letters: [[0; 9]; 2] };
        for block in (0..512).filter(|&block| next(block)) {
            let (state, count, letter) = conditions.place(block);
            conditions.letters[state][count] |= letter;
        }
        agree(next, &|block| conditions.next(block)).then_some(conditions)
    }

    fn spell(&self) -> String {
        let mut text = String::new();
        for (prefix, counts) in ["B", "/S"].into_iter().zip(&self.letters) {
            text += prefix;
            for (count, set) in counts.iter().enumerate().filter(|(_, set)| **set != 0) {
                let letters = if self.neighbourhood == MOORE { letters_for(count) } else { String::new() };
                let (with, without): (String, String) = letters.chars().partition(|&c| set & letter_bit(c as u8) != 0);
                text += &match without.len() {
                    0 => format!("{count}"),
                    missing if missing + 1 < with.len() => format!("{count}-{without}"),
                    _ => format!("{count}{with}"),
                };
            }
        }
        text + self.neighbourhood.suffix
    }
}

/// Stephen Wolfram's rule of this number, as Golly runs it: live cells stay, and each row is born from the one above.
pub(crate) fn elementary(number: u8, block: u16) -> bool {
    block & CENTRE != 0 || number >> (block >> 6) & 1 != 0
}

fn agree(one: Table, other: Table) -> bool {
    (0..512).all(|block| one(block) == other(block))
}

/// A rule in the simplest notation that holds it.
pub(super) fn spell(next: Table) -> String {
    let spelled = NEIGHBOURHOODS.iter().filter_map(|&around| Some(Conditions::of(next, around)?.spell()));
    if let Some(text) = spelled.min_by_key(String::len) {
        return text;
    }
    let number = (0..8).fold(0, |number, row| number | u8::from(next(row << 6)) << row);
    if number % 2 == 0 && agree(next, &|block| elementary(number, block)) {
        return format!("W{number}");
    }
    // The short form for hexagons is not written, since its order is not the one that Golly's help implies.
    let is_von_neumann = agree(next, &|block| next(block & (VON_NEUMANN.cells | CENTRE)));
    let mut text = String::from("MAP");
    for blocks in if is_von_neumann { VON_NEUMANN } else { MOORE }.map_blocks().chunks(6) {
        let bits = blocks.iter().fold(0, |bits, &block| bits << 1 | usize::from(next(block)));
        text.push(BASE64[bits << (6 - blocks.len())].into());
    }
    text
}
