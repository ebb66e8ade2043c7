//! Fills a grid's border with the cells that lie next to each of its parts, and across its edges.

use super::grid::{Grid, LANES};

pub(super) enum Border {
    /// Whole words are copied from the opposite edge.
    Torus,
    /// Each bit that lies across an edge, and the bit that it copies, both counted from the grid's first.
    Links(Vec<[u64; 2]>),
}

/// Stands for the source of a bit that is always dead.
const DEAD: u64 = u64::MAX;

impl Border {
    /// About the most bytes that links take.
    pub fn bytes(width: u64, height: u64) -> u128 {
        u128::from(2 * (width + height + 140)) * size_of::<[u64; 2]>() as u128
    }

    /// `source` gives the cell that is seen at an X and Y just outside the grid.
    pub fn linked(grid: &Grid, source: &dyn Fn(i64, i64) -> Option<(i64, i64)>) -> Self {
        let number = |(column, lane): (usize, usize), (line, bit): (usize, usize)| {
            ((column * grid.pitch() + line) * LANES + lane) as u64 * 64 + bit as u64
        };
        let mut links = Vec::new();
        let mut link = |(column, lane): (usize, usize), (line, bit): (usize, usize)| {
            let x = (lane * grid.columns + column) as i64 - 1;
            let y = (bit * grid.lines + line) as i64 - 1;
            if x <= grid.width as i64 && y <= grid.height as i64 {
                let from = source(x, y).map(|(x, y)| number(grid.column_of(x as usize), grid.line_of(y as usize)));
                links.push([number((column, lane), (line, bit)), from.unwrap_or(DEAD)]);
            }
        };
        let (last_column, last_lane) = grid.column_of(grid.width - 1);
        let (last_line, last_bit) = grid.line_of(grid.height - 1);
        for place in 0..LANES * (grid.columns + 2) {
            link((place / LANES, place % LANES), (0, 0));
            link((place / LANES, place % LANES), (last_line + 1, last_bit));
        }
        for place in 0..64 * (grid.lines + 2) {
            link((0, 0), (place / 64, place % 64));
            link((last_column + 1, last_lane), (place / 64, place % 64));
        }
        Self::Links(links)
    }

    #[inline(always)]
    pub fn fill(&self, grid: &mut Grid) {
        let (last_line, last_bit) = grid.line_of(grid.height - 1);
        let lines = grid.lines;
        let pitch = grid.pitch();
        // Above each part is the last line of the part before, and below it is the first line of the next.
        for column in grid.vectors_mut().chunks_exact_mut(pitch) {
            let first = column[1];
            let mut north = column[lines];
            let bottom = column[last_line];
            let mut south = first;
            let mut under = if last_line == lines { first } else { column[last_line + 1] };
            for lane in 0..LANES {
                north[lane] = north[lane] << 1 | bottom[lane] >> last_bit & 1;
                south[lane] >>= 1;
                under[lane] >>= u32::from(last_line == lines);
                under[lane] = under[lane] & !(1 << last_bit) | (first[lane] & 1) << last_bit;
            }
            column[0] = north;
            column[lines + 1] = south;
            column[last_line + 1] = under;
        }
        self.fill_sides(grid);
    }

    #[inline(never)]
    fn fill_sides(&self, grid: &mut Grid) {
        let (last_column, last_lane) = grid.column_of(grid.width - 1);
        let columns = grid.columns;
        let pitch = grid.pitch();
        let vectors = grid.vectors_mut();
        for line in 0..pitch {
            let [first, b, c, d] = vectors[pitch + line];
            let [w, x, y, _] = vectors[columns * pitch + line];
            vectors[line] = [vectors[last_column * pitch + line][last_lane], w, x, y];
            vectors[(columns + 1) * pitch + line] = [b, c, d, 0];
            vectors[(last_column + 1) * pitch + line][last_lane] = first;
        }
        let (Self::Links(links), words) = (self, vectors.as_flattened_mut()) else { return };
        for &[to, from] in links {
            let bit = if from == DEAD { 0 } else { words[(from / 64) as usize] >> (from % 64) & 1 };
            let word = &mut words[(to / 64) as usize];
            *word = *word & !(1 << (to % 64)) | bit << (to % 64);
        }
    }
}
