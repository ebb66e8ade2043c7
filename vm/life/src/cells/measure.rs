//! The bounds of a tree, each node looked at once.

use super::tree::{EMPTY, Id, LEAF_LEVEL, Nodes};
use super::{Bounds, Frame};
use crate::{LifeError, MAX_COORDINATE};

pub(super) fn bounds(nodes: &Nodes, root: Id, frame: Frame) -> Result<Option<Bounds>, LifeError> {
    if root == EMPTY {
        return Ok(None);
    }
    let edge = |first: i128, axis, far| {
        let coordinate = i64::try_from(first + extreme(nodes, root, frame.level, axis, far)).ok();
        coordinate.filter(|n| (-MAX_COORDINATE..=MAX_COORDINATE).contains(n)).ok_or(LifeError::CoordinateOverflow)
    };
    let left = edge(frame.left, 0, false)?;
    let right = edge(frame.left, 0, true)?;
    Ok(Some(Bounds { left, right, top: edge(frame.top, 1, false)?, bottom: edge(frame.top, 1, true)? }))
}

/// The offset of the nearest or farthest live cell along an axis, found by narrowing a strip of nodes level by level.
fn extreme(nodes: &Nodes, root: Id, level: u32, axis: usize, far: bool) -> i128 {
    let mut strip = vec![root];
    let mut offset = 0;
    for level in (LEAF_LEVEL..level).rev() {
        let half = |side: usize| -> Vec<Id> {
            let quarters = strip.iter().flat_map(|&id| nodes.children(id).into_iter().enumerate());
            quarters.filter(|&(quarter, id)| quarter >> axis & 1 == side && id != EMPTY).map(|(_, id)| id).collect()
        };
        let preferred = half(far.into());
        let side = preferred.is_empty() != far;
        strip = if preferred.is_empty() { half(side.into()) } else { preferred };
        strip.sort_unstable();
        strip.dedup();
        offset += i128::from(side) << level;
    }
    let bits = strip.iter().fold(0, |bits, &id| bits | nodes.bits(id));
    let line = |n: &u32| bits & if axis == 0 { 0x0101_0101_0101_0101 << n } else { 0xff << (8 * n) } != 0;
    let found = if far { (0..8).rfind(line) } else { (0..8).find(line) };
    offset + i128::from(found.unwrap_or(0))
}
