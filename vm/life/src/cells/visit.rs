//! Listing cells: by block, by row, or coarsely for a picture.

use super::tree::{EMPTY, Id, LEAF_LEVEL};
use super::{Bounds, Cells, Frame};
use crate::arrays::MapEach;
use crate::bits::set_bits;

impl Cells {
    /// Calls `visit` with the X and Y of a cell near each group of live ones in `window`, for drawing at 2^`scale`
    /// cells to a pixel. A group is at most that wide, so the time follows the pixels and not the population.
    /// At scale 0 it is exactly the live cells, in no stated order.
    pub fn for_each_occupied(&self, window: Bounds, scale: u32, mut visit: impl FnMut(i64, i64)) {
        self.descend(self.root, self.frame, window, scale.max(LEAF_LEVEL), &mut |id, frame| {
            if scale >= LEAF_LEVEL {
                let inside =
                    |first: i128, min: i64, max: i64| (first + frame.side() / 2).clamp(min.into(), max.into()) as i64;
                return visit(
                    inside(frame.left, window.left, window.right),
                    inside(frame.top, window.top, window.bottom),
                );
            }
            let cells = set_bits(self.nodes.bits(id))
                .map(|bit| (frame.left as i64 + bit as i64 % 8, frame.top as i64 + bit as i64 / 8));
            cells.filter(|&(x, y)| window.contains(x, y)).for_each(|(x, y)| visit(x, y));
        });
    }

    /// Calls `visit` with the top left and the bits of each 8 × 8 leaf that has a live cell. Leaves lie at multiples
    /// of 8 from the frame's corner.
    pub(crate) fn for_each_leaf(&self, visit: &mut dyn FnMut(i64, i64, u64)) {
        self.descend(self.root, self.frame, Bounds::EVERYWHERE, LEAF_LEVEL, &mut |id, frame| {
            visit(frame.left as i64, frame.top as i64, self.nodes.bits(id));
        });
    }

    fn descend(&self, id: Id, frame: Frame, window: Bounds, level: u32, visit: &mut dyn FnMut(Id, Frame)) {
        if id == EMPTY || !frame.meets(window) {
            return;
        }
        if frame.level <= level {
            return visit(id, frame);
        }
        for (quarter, child) in self.nodes.children(id).into_iter().enumerate() {
            self.descend(child, frame.quarter(quarter), window, level, visit);
        }
    }

    /// The live cells in reading order. It holds eight whole rows at a time, which in a vast pattern can exhaust memory:
    /// look at the [`population`](Self::population) first, or take a [`cropped`](Self::cropped) part.
    pub fn iter(&self) -> impl Iterator<Item = (i64, i64)> {
        self.leaf_rows().flat_map(|(top, leaves)| {
            let row = |y: i64| {
                leaves.iter().flat_map(move |&(left, bits)| {
                    set_bits(bits >> (8 * y) & 0xff).map(move |x| (left + x as i64, top + y))
                })
            };
            (0..8).flat_map(row).collect::<Vec<_>>()
        })
    }

    /// Each row of leaves that has a live cell, from the north: its Y, and from the west each leaf's X and bits.
    pub(crate) fn leaf_rows(&self) -> impl Iterator<Item = (i64, Vec<(i64, u64)>)> {
        let Frame { left, top, level } = self.frame;
        let mut strips = vec![(top, level, if self.is_empty() { vec![] } else { vec![(left, self.root)] })];
        std::iter::from_fn(move || {
            loop {
                let (top, level, strip) = strips.pop()?;
                if strip.is_empty() {
                    continue;
                }
                if level == LEAF_LEVEL {
                    return Some((
                        top as i64,
                        strip.into_iter().map(|(x, id)| (x as i64, self.nodes.bits(id))).collect(),
                    ));
                }
                let half = 1 << (level - 1);
                for side in [1, 0] {
                    let pair = |&(x, id): &(i128, Id)| {
                        [0, 1].map_each(|east| (x + half * east as i128, self.nodes.children(id)[2 * side + east]))
                    };
                    let halves = strip.iter().flat_map(pair).filter(|&(_, id)| id != EMPTY).collect();
                    strips.push((top + half * side as i128, level - 1, halves));
                }
            }
        })
    }
}
