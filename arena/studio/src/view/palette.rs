//! The colours of the field, as plain RGB, for the window and for pictures alike.
//!
//! Hue says whose a thing is. Brightness says what it is: territory is darkest, then data, code and Life.

use corelife_life::segregation::Agent;
use corelife_vm::{Colour, Field, MAX_WARRIORS, Point};

/// Red, green and blue, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The colour `percent` of the way from this one to `other`.
    pub const fn towards(self, other: Self, percent: u16) -> Self {
        const fn mix(from: u8, to: u8, percent: u16) -> u8 {
            ((from as u16 * (100 - percent) + to as u16 * percent + 50) / 100) as u8
        }
        let Self([r, g, b]) = self;
        let Self([to_r, to_g, to_b]) = other;
        Self([mix(r, to_r, percent), mix(g, to_g, percent), mix(b, to_b, percent)])
    }
}

/// A blank square that nobody owns.
pub const GROUND: Rgb = Rgb([16, 20, 30]);
/// The frame on a shielded square.
pub const SHIELD: Rgb = Rgb([200, 212, 230]);
/// The middle of a thread.
pub const THREAD: Rgb = WHITE;

// What surrounds the field.
pub const BACKDROP: Rgb = Rgb([8, 10, 16]);
pub const PANEL: Rgb = Rgb([20, 24, 35]);
pub const RAISED: Rgb = Rgb([31, 37, 52]);
pub const LINE: Rgb = Rgb([46, 54, 74]);
pub const TEXT: Rgb = Rgb([232, 236, 245]);
pub const MUTED: Rgb = Rgb([150, 160, 182]);

const WHITE: Rgb = Rgb([255, 255, 255]);

/// One side's colour, at the brightness of each thing that it can have on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shades {
    /// The colour itself, for swatches, charts and the glow of a thread.
    pub full: Rgb,
    /// The colour lightened enough to be read as text on a dark ground.
    pub text: Rgb,
    pub territory: Rgb,
    pub data: Rgb,
    pub code: Rgb,
    pub life: Rgb,
}

impl Shades {
    const fn new(rgb: [u8; 3]) -> Self {
        let full = Rgb(rgb);
        Self {
            full,
            text: full.towards(WHITE, 25),
            territory: GROUND.towards(full, 24),
            data: GROUND.towards(full, 42),
            code: GROUND.towards(full, 64),
            life: full.towards(WHITE, 45),
        }
    }
}

/// The warriors' colours. They began as Okabe and Ito's, and were moved apart under simulated colour blindness.
pub static WARRIORS: [Shades; MAX_WARRIORS] = [
    Shades::new([46, 164, 255]),
    // Darkened alike, amber and yellow are hard to tell apart. So one territory leans to brown, and the other to green.
    Shades { territory: Rgb([78, 50, 10]), ..Shades::new([238, 176, 0]) },
    Shades::new([216, 102, 185]),
    Shades::new([0, 149, 101]),
    Shades::new([244, 53, 21]),
    Shades::new([146, 255, 239]),
    Shades::new([92, 76, 221]),
    Shades { territory: Rgb([72, 84, 14]), ..Shades::new([255, 255, 46]) },
];

/// The colour of what is nobody's. Its Life is not lightened, so that it cannot be taken for a thread.
pub static WILD: Shades = Shades { life: Rgb([158, 164, 166]), ..Shades::new([181, 186, 184]) };

/// The shades of a square's owner.
pub fn of_owner(owner: Option<usize>) -> &'static Shades {
    owner.map_or(&WILD, |warrior| &WARRIORS[warrior])
}

/// The colour of a live cell.
pub fn life(colour: Colour) -> Rgb {
    match colour {
        Colour::Wild => WILD.life,
        Colour::Warrior(warrior) => WARRIORS[warrior].life,
    }
}

/// One colour for an agent of Schelling's model, where its square is too small for shapes.
pub fn agent(agent: Agent) -> Rgb {
    if agent.happy { WARRIORS[agent.group].full } else { WARRIORS[agent.group].data }
}

/// The colour under whatever stands on a square.
pub fn territory(owner: Option<usize>) -> Rgb {
    owner.map_or(GROUND, |warrior| WARRIORS[warrior].territory)
}

/// One colour for a whole square, where it is too small for shapes. Threads are drawn over it.
pub fn square(field: &Field, at: Point) -> Rgb {
    if let Some(colour) = field.life(at) {
        return life(colour);
    }
    let owner = field.owner(at);
    let cell = match owner {
        // Only a birth takes a square's owner away, and it blanks the cell too.
        None => GROUND,
        Some(_) if field.is_blank(at) => territory(owner),
        Some(_) if field.is_code(at) => of_owner(owner).code,
        Some(_) => of_owner(owner).data,
    };
    if field.is_shielded(at) { cell.towards(SHIELD, 35) } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Matrix = [[f64; 3]; 3];

    /// Machado, Oliveira and Fernandes's simulations at full severity, on linear RGB.
    const VISIONS: [(&str, Matrix); 4] = [
        ("full colour vision", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
        ("protanopia", [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
        ("deuteranopia", [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
        ("tritanopia", [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
    ];

    fn apply(matrix: Matrix, vector: [f64; 3]) -> [f64; 3] {
        matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum())
    }

    /// Ottosson's Oklab, where a distance of about 0.02 can just be seen.
    fn oklab(Rgb(colour): Rgb, vision: Matrix) -> [f64; 3] {
        let linear = colour.map(|channel| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
        let seen = apply(vision, linear).map(|channel| channel.clamp(0.0, 1.0));
        let cones = apply([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]], seen);
        apply([[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]], cones.map(f64::cbrt))
    }

    fn distance(a: Rgb, b: Rgb, vision: Matrix) -> f64 {
        oklab(a, vision).iter().zip(oklab(b, vision)).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
    }

    #[test]
    fn every_pair_of_territories_is_distinct() {
        for (index, a) in WARRIORS.iter().enumerate() {
            for b in &WARRIORS[..index] {
                assert!(distance(a.territory, b.territory, VISIONS[0].1) > 0.065, "{a:?} and {b:?}");
            }
        }
    }

    #[test]
    fn every_pair_of_sides_is_distinct_to_colour_blind_people() {
        let sides: Vec<Rgb> = WARRIORS.iter().chain([&WILD]).map(|shades| shades.full).collect();
        for (name, vision) in VISIONS {
            for (index, &a) in sides.iter().enumerate() {
                for &b in &sides[..index] {
                    assert!(distance(a, b, vision) > 0.1, "{a:?} and {b:?} are alike with {name}");
                }
            }
        }
    }

    #[test]
    fn brightness_alone_tells_what_a_square_holds() {
        for shades in &WARRIORS {
            let ladder = [GROUND, shades.territory, shades.data, shades.code, shades.life];
            let lightness = ladder.map(|colour| oklab(colour, VISIONS[0].1)[0]);
            assert!(lightness.windows(2).all(|pair| pair[1] - pair[0] > 0.06), "{shades:?}: {lightness:?}");
        }
    }
}
