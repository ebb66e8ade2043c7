//! The shapes that stand on squares, for the window and for pictures alike.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sprite {
    Tile,
    Chip,
    Frame,
    Bead,
    Diamond,
    Glow,
}

impl Sprite {
    pub const ALL: [Self; 6] = [Self::Tile, Self::Chip, Self::Frame, Self::Bead, Self::Diamond, Self::Glow];

    /// How much of the pixel at `offset` from the middle it covers, in a square of `side` pixels.
    pub fn coverage(self, offset: [f32; 2], side: f32) -> f32 {
        let [x, y] = offset.map(f32::abs);
        let half = side / 2.0;
        let inside = |depth: f32| (depth + 0.5).clamp(0.0, 1.0);
        let square = |reach: f32| inside(reach - x.max(y));
        match self {
            Self::Tile => square(half - (side * 0.05).max(0.5)),
            Self::Chip => square(side * 0.27),
            Self::Frame => 1.0 - square(half - (side * 0.06).max(0.8)),
            Self::Bead => inside(side * 0.45 - x.hypot(y)),
            Self::Diamond => inside((half - x - y) * std::f32::consts::FRAC_1_SQRT_2),
            Self::Glow => (1.0 - x.hypot(y) / half).max(0.0).powi(2),
        }
    }
}
