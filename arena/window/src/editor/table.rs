//! Where the plot's cells go on the screen. As in a drawing in boxes, a column is as wide as its longest line.

use corelife_assembler::edit::{At, SIDE, WrittenCell};
use corelife_studio::editor::{Draft, PLOT, places};
use egui::{Pos2, Rect, Vec2, vec2};

/// The sizes of type, in points. A warrior that does not fit at the smallest is scrolled.
pub(super) const SMALLEST_FONT: f32 = 9.0;
pub(super) const LARGEST_FONT: f32 = 24.0;
const LARGEST_FITTED_FONT: f32 = 15.0;
/// The width of a character of the monospace font, and the height of a line, for each point of its size.
const ADVANCE: f32 = 0.603;
pub(super) const LEADING: f32 = 1.12;
/// A longer line is broken, so that one cell cannot push all the others out of view.
const LONGEST_LINE: usize = 28;
const MOST_LINES: usize = 8;
/// The fewest columns and rows that the view is fitted to.
const SMALLEST_VIEW: At = [6, 4];
/// Spare room makes no cell larger than this.
const ROOMY_CELL: Vec2 = vec2(150.0, 104.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Label,
    Mnemonic,
    Operand,
}

pub(super) type Line = Vec<(Part, String)>;

/// All that a cell says: its labels and mnemonic, and then a line for each operand.
pub(super) fn lines(entry: &WrittenCell) -> Vec<Line> {
    let labels: String = entry.labels.iter().map(|label| format!("{label}: ")).collect();
    let pieces = |part, text: &str| -> Vec<Line> {
        let characters: Vec<char> = text.chars().collect();
        characters.chunks(LONGEST_LINE).map(|piece| vec![(part, piece.iter().collect())]).collect()
    };
    let mut lines = [pieces(Part::Label, &labels), pieces(Part::Mnemonic, &entry.mnemonic)].concat();
    if lines.len() == 2 && labels.len() + entry.mnemonic.len() <= LONGEST_LINE {
        lines = vec![lines.concat()];
    }
    lines.extend(entry.operands.iter().flat_map(|operand| pieces(Part::Operand, operand)));
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES - 1.., [vec![(Part::Operand, "…".into())]]);
    }
    lines
}

/// The room between cells, where their arrows are.
pub(super) fn gap(font: f32) -> f32 {
    (font * 0.7).round()
}

/// The room between a cell's edge and its text.
pub(super) fn padding(font: f32) -> Vec2 {
    vec2(font * 0.8 - 5.0, font * 0.5 - 3.5).round()
}

/// What the columns and rows must hold.
pub(super) struct Contents {
    /// The characters across each column, and the lines down each row.
    text: [[usize; SIDE]; 2],
    /// The columns and rows that should be in view.
    in_use: At,
    pixels_per_point: f32,
}

impl Contents {
    /// `numbered` cells keep room beside their first line.
    pub fn of(draft: &Draft, numbered: &[At], pixels_per_point: f32) -> Self {
        let mut contents = Self { text: [[3; SIDE], [1; SIDE]], in_use: SMALLEST_VIEW, pixels_per_point };
        for at @ [x, y] in places(PLOT) {
            let Some(slot) = draft.slot(at).filter(|slot| slot.entry != WrittenCell::default()) else { continue };
            let lines = lines(&slot.entry);
            for (index, line) in lines.iter().enumerate() {
                let number = if index == 0 && numbered.contains(&at) { 3 } else { 0 };
                let length: usize = line.iter().map(|(_, text)| text.chars().count()).sum();
                contents.text[0][x] = contents.text[0][x].max(length + number);
            }
            contents.text[1][y] = contents.text[1][y].max(lines.len());
            contents.in_use = [0, 1].map(|axis| contents.in_use[axis].max(at[axis] + 2).min(SIDE));
        }
        contents
    }

    /// The width of a character, which egui makes a whole number of pixels.
    fn advance(&self, font: f32) -> f32 {
        (ADVANCE * (font * self.pixels_per_point).round()).round() / self.pixels_per_point
    }

    /// The least length of each column or row, with its gap.
    fn least(&self, axis: usize, font: f32) -> [f32; SIDE] {
        let unit = [self.advance(font), LEADING * font][axis];
        let margin = 2.0 * padding(font)[axis] + gap(font);
        self.text[axis].map(|count| (count as f32 * unit + margin).ceil())
    }

    fn fits(&self, axis: usize, lengths: [f32; SIDE], font: f32, room: Vec2) -> bool {
        lengths[..self.in_use[axis]].iter().sum::<f32>() + gap(font) <= room[axis]
    }

    /// The largest type in which all that is written fits in `room`, or else the smallest.
    pub fn fitting_font(&self, room: Vec2) -> f32 {
        let fonts = (SMALLEST_FONT as u8..=LARGEST_FITTED_FONT as u8).rev().map(f32::from);
        let fits = |&font: &f32| (0..2).all(|axis| self.fits(axis, self.least(axis, font), font, room));
        fonts.into_iter().find(fits).unwrap_or(SMALLEST_FONT)
    }

    /// Spare room goes to the narrowest columns and the lowest rows.
    pub fn table(&self, font: f32, room: Vec2) -> Table {
        let edges = [0, 1].map(|axis| {
            let least = self.least(axis, font);
            let mut raised = (0..=ROOMY_CELL[axis] as u16).rev().map(|floor| least.map(|own| own.max(floor.into())));
            let lengths = raised.find(|&lengths| self.fits(axis, lengths, font, room)).unwrap_or(least);
            std::array::from_fn(|count| gap(font) / 2.0 + lengths[..count].iter().sum::<f32>())
        });
        Table { font, corner: Pos2::ZERO, edges }
    }
}

pub(super) struct Table {
    pub font: f32,
    /// Where its top left is in the window.
    pub corner: Pos2,
    /// The middles of the gaps round the columns, and of those round the rows.
    edges: [[f32; SIDE + 1]; 2],
}

impl Table {
    pub fn size(&self) -> Vec2 {
        Vec2::from(self.edges.map(|edges| edges[SIDE] + edges[0]))
    }

    /// The rectangle round a block of cells, given by its top-left and bottom-right ones.
    pub fn block(&self, [min, max]: [At; 2]) -> Rect {
        let point = |[x, y]: At| self.corner + vec2(self.edges[0][x], self.edges[1][y]);
        Rect::from_min_max(point(min), point(max.map(|n| n + 1))).shrink(gap(self.font) / 2.0)
    }

    /// The cell at a position in the window. Each has half of the gaps round it.
    pub fn cell_at(&self, position: Pos2) -> Option<At> {
        let [x, y] = [0, 1].map(|axis| {
            let offset = (position - self.corner)[axis];
            self.edges[axis].windows(2).position(|edges| (edges[0]..edges[1]).contains(&offset))
        });
        Some([x?, y?])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_operand_is_broken_and_nothing_of_it_is_lost() {
        let entry = WrittenCell::parse("top: move (0,0) @(^>a_long_pointer+STRIDE*COL,a_long_pointer)").unwrap();
        let texts: Vec<String> =
            lines(&entry).iter().map(|line| line.iter().map(|(_, text)| text.as_str()).collect()).collect();
        assert_eq!(texts, ["top: move", "(0,0)", "@(^>a_long_pointer+STRIDE*CO", "L,a_long_pointer)"]);
    }
}
