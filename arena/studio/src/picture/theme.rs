//! A picture's colours: the window's, or the same hues on white.

use corelife_vm::{Colour, MAX_WARRIORS};

use super::lettering::Style;
use crate::view::palette::{self, Rgb, Shades};

const WHITE: Rgb = Rgb([255; 3]);
const BLACK: Rgb = Rgb([0; 3]);

/// Each is named as in [`palette`].
pub(super) struct Theme {
    pub ground: Rgb,
    pub shield: Rgb,
    pub thread: Rgb,
    pub backdrop: Rgb,
    pub panel: Rgb,
    pub raised: Rgb,
    pub line: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    pub warriors: [Shades; MAX_WARRIORS],
    pub wild: Shades,
}

pub(super) static DARK: Theme = Theme {
    ground: palette::GROUND,
    shield: palette::SHIELD,
    thread: palette::THREAD,
    backdrop: palette::BACKDROP,
    panel: palette::PANEL,
    raised: palette::RAISED,
    line: palette::LINE,
    text: palette::TEXT,
    muted: palette::MUTED,
    warriors: palette::WARRIORS,
    wild: palette::WILD,
};

pub(super) static LIGHT: Theme = Theme {
    ground: WHITE,
    shield: Rgb([60, 68, 86]),
    thread: BLACK,
    backdrop: WHITE,
    panel: Rgb([243, 245, 248]),
    raised: Rgb([221, 225, 233]),
    line: Rgb([180, 187, 200]),
    text: Rgb([18, 22, 32]),
    muted: Rgb([78, 87, 106]),
    warriors: [
        on_white([16, 126, 226]),
        on_white([230, 150, 0]),
        on_white([206, 84, 172]),
        on_white([0, 130, 80]),
        on_white([228, 44, 16]),
        on_white([48, 200, 196]),
        on_white([84, 60, 206]),
        on_white([176, 186, 0]),
    ],
    wild: on_white([140, 144, 146]),
};

/// The window's ladder of brightness, upside down: territory is palest, then data, code and Life.
const fn on_white(rgb: [u8; 3]) -> Shades {
    let full = Rgb(rgb);
    Shades {
        full,
        text: full.towards(BLACK, 30),
        territory: WHITE.towards(full, 20),
        data: WHITE.towards(full, 48),
        code: WHITE.towards(full, 85),
        life: full.towards(BLACK, 38),
    }
}

impl Theme {
    pub fn of_owner(&self, owner: Option<usize>) -> &Shades {
        owner.map_or(&self.wild, |warrior| &self.warriors[warrior])
    }

    pub fn life(&self, colour: Colour) -> Rgb {
        match colour {
            Colour::Wild => self.wild.life,
            Colour::Warrior(warrior) => self.warriors[warrior].life,
        }
    }

    pub fn heading(&self) -> Style {
        Style(26.0, self.text)
    }

    pub fn note(&self) -> Style {
        Style(15.0, self.muted)
    }

    pub fn footnote(&self) -> Style {
        Style(14.0, self.muted)
    }
}
