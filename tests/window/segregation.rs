//! Schelling's model in the window, compared with the library's own run.

use corelife_life::segregation::{Settings, Town};

use crate::desktop::Desktop;
use crate::picture::{Picture, Rgb};

const GROUND: Rgb = [16, 20, 30];
const GROUPS: [Rgb; 2] = [[46, 164, 255], [238, 176, 0]];
const SIDE: u16 = 20;

/// Whether the screen shows the end of the run with this threshold.
fn shows_ending(threshold: &str) -> impl Fn(&Picture) -> bool {
    let mut settings = Settings::default();
    settings.width = SIDE;
    settings.height = SIDE;
    settings.threshold = threshold.parse().unwrap();
    let mut town = Town::new(&settings, 1).unwrap();
    town.run();
    move |picture| {
        let Some(grid) = picture.bounds_of(GROUND) else { return false };
        (0..SIDE * SIDE).map(|at| [at % SIDE, at / SIDE]).all(|[x, y]| {
            let middle = grid.at([x, y].map(|n| (f64::from(n) + 0.5) / f64::from(SIDE)));
            picture.pixel(middle) == town.agent(x, y).map_or(GROUND, |agent| GROUPS[agent.group])
        })
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_town_plays_to_its_end_and_again_when_the_threshold_changes() {
    let mut window = Desktop::start([1024, 640], 1, &[]).open(&["segregate", "--watch", "--size", "20", "--seed", "1"]);
    window.keys("plus plus");
    window.wait_for("the end of the run", shows_ending("0.3"));
    window.keys("bracketright");
    window.wait_for("the end of a choosier run", shows_ending("0.35"));
}
