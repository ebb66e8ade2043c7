//! Golly's suffixes for bounded grids, such as `:T80,48` and `:K30*+1,20`.

use crate::Space;
use crate::space::{Edges, Topology};

/// Golly's limit, so that it can read whatever is written.
pub(super) const MAX_SIDE: u32 = 2_000_000_000;
const MALFORMED: &str = "write a grid as in :T80,48, with T, P, K, C or S, and each side from 0 to 2000000000";

/// A side's length, with the twist and the shift of the edges that have it.
#[derive(Clone, Copy)]
struct Side {
    length: u32,
    is_twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let (length, marks) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let shift = marks.strip_prefix('*').unwrap_or(marks);
        Some(Self {
            length: length.parse().ok().filter(|&length| length <= MAX_SIDE)?,
            is_twisted: shift.len() < marks.len(),
            shift: match shift.as_bytes() {
                [] => 0,
                [b'+' | b'-', ..] => shift.parse().ok()?,
                _ => return None,
            },
        })
    }
}

/// Reads what follows the colon, in lower case and with no spaces.
pub(super) fn parse(text: &str) -> Result<Space, &'static str> {
    let (letter, sides) = text.split_at_checked(1).ok_or(MALFORMED)?;
    let (across, down) = sides.split_once(',').map_or((sides, None), |(across, down)| (across, Some(down)));
    let across = Side::parse(across).ok_or(MALFORMED)?;
    let down = down.map_or(Some(Side { is_twisted: false, shift: 0, ..across }), Side::parse).ok_or(MALFORMED)?;
    let space = Space::torus(across.length, down.length);
    let is_shifted = across.shift != 0 || down.shift != 0;
    // Which edges have the twist or the shift. As in Golly, a Klein bottle with no twist marked has it at the sides.
    let (edges, marked, other) = if across.is_twisted || across.shift != 0 && letter == "t" {
        (Edges::TopAndBottom, across, down)
    } else {
        (Edges::LeftAndRight, down, across)
    };
    let topology = match letter {
        "t" | "p" | "c" | "s" if marked.is_twisted || other.is_twisted => Err("only a Klein bottle takes a `*`"),
        "p" | "c" | "s" if is_shifted => Err("only a torus or a Klein bottle can have a shift"),
        "t" if !is_shifted => Ok(Topology::Torus),
        "p" if space == Space::PLANE => Ok(Topology::Torus),
        "p" => Ok(Topology::Plane),
        "t" | "k" | "c" | "s" if !space.is_finite() => {
            Err("only a plane or a torus with no shift can have a side of 0")
        }
        "t" if other.shift != 0 => Err("a torus can have a shift on only one pair of edges"),
        "t" => Ok(match marked.shift % i64::from(marked.length) {
            0 => Topology::Torus,
            shift => Topology::ShiftedTorus(edges, shift as i32),
        }),
        "k" if other.is_twisted => Err("a Klein bottle has one twist; with two it is a cross-surface, as in :C30,20"),
        "k" if other.shift != 0 => Err("a Klein bottle can have a shift only on its twisted edges"),
        // Golly takes every shift for 1 on an even side, and for none on an odd one.
        "k" => {
            let is_shifted = marked.shift % i64::from(marked.length) != 0 && marked.length % 2 == 0;
            Ok(Topology::KleinBottle { twisted: edges, is_shifted })
        }
        "c" => Ok(Topology::CrossSurface),
        "s" if across.length != down.length => Err("the sides of a sphere are equal, as in :S30"),
        "s" => Ok(Topology::Sphere),
        _ => Err(MALFORMED),
    }?;
    Ok(Space { topology, ..space })
}
