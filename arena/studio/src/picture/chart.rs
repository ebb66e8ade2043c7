//! A line chart of a percentage over a town's moves.

use corelife_text::percent;

use super::canvas::{Canvas, Pixels};
use super::layout::ROOM;
use super::lettering::Style;
use super::theme::Theme;
use crate::view::axis::Axis;

pub(super) const CHART_HEIGHT: i32 = 168;
/// Where the axes meet, from the chart's top left.
const ORIGIN: Pixels = [44, CHART_HEIGHT - 38];
const PLOT_SIZE: Pixels = [ROOM - ORIGIN[0] - 22, ORIGIN[1] - 34];
const MOST_STEPS: u64 = 4;

pub(super) struct Chart<'a> {
    pub title: &'a str,
    /// Moves and fractions. There is at least one.
    pub points: Vec<(u64, f64)>,
    pub last_move: u64,
    /// The scale reaches this fraction, and any higher point.
    pub least_top: f64,
    pub theme: &'a Theme,
}

impl Chart<'_> {
    pub fn draw(&self, canvas: &mut Canvas, [left, top]: Pixels) {
        canvas.fill([left, top], [ROOM, CHART_HEIGHT], self.theme.backdrop);
        let label = Style(15.0, self.theme.text);
        let [first, last] = [0, self.points.len() - 1].map(|place| percent(self.points[place].1));
        label.write(canvas, [left + 8, top + 19], ROOM, self.title);
        label.write_before(canvas, [left + ROOM - 8, top + 19], &format!("{first} to {last}"));

        let highest = self.points.iter().map(|&(_, fraction)| fraction).fold(self.least_top, f64::max);
        let across = Axis::up_to(self.last_move, MOST_STEPS);
        let up = Axis::of_percent(highest, MOST_STEPS);
        let origin = [left + ORIGIN[0], top + ORIGIN[1]];
        self.axes(canvas, origin, across, up);
        let place = |&(moves, fraction): &(u64, f64)| {
            let x = moves as f64 / across.end as f64 * f64::from(PLOT_SIZE[0]);
            let y = fraction * 100.0 / up.end as f64 * f64::from(PLOT_SIZE[1]);
            [f64::from(origin[0]) + x, f64::from(origin[1]) - y]
        };
        for pair in self.points.windows(2) {
            self.segment(canvas, place(&pair[0]), place(&pair[1]));
        }
    }

    fn axes(&self, canvas: &mut Canvas, [left, bottom]: Pixels, across: Axis, up: Axis) {
        let [width, height] = PLOT_SIZE;
        let style = Style(13.0, self.theme.muted);
        for (place, number) in up.marks() {
            let y = bottom - (place * f64::from(height)).round() as i32;
            canvas.fill([left, y], [width + 1, 1], self.theme.raised);
            style.write_before(canvas, [left - 6, y + 4], &format!("{number}%"));
        }
        for (place, number) in across.marks() {
            let x = left + (place * f64::from(width)).round() as i32;
            canvas.fill([x, bottom], [1, 4], self.theme.muted);
            style.write_before(canvas, [x + style.width(&number) / 2 + 1, bottom + 17], &number);
        }
        canvas.fill([left, bottom], [width + 1, 1], self.theme.muted);
        canvas.fill([left, bottom - height], [1, height], self.theme.muted);
        style.write_before(canvas, [left + (width + style.width("moves")) / 2, bottom + 32], "moves");
    }

    /// A smooth line between two pixels, from left to right.
    fn segment(&self, canvas: &mut Canvas, [x0, y0]: [f64; 2], [x1, y1]: [f64; 2]) {
        let slope = (y1 - y0) / (x1 - x0);
        for x in x0.ceil() as i32..x1.ceil() as i32 {
            let line = y0 + slope * (f64::from(x) - x0);
            let reach = 2 + slope.abs() as i32;
            for y in (line as i32 - reach).max(y0.min(y1) as i32 - 1)..=(line as i32 + reach).min(y0.max(y1) as i32 + 2)
            {
                let distance = (f64::from(y) - line).abs() / slope.hypot(1.0);
                canvas.blend([x, y], self.theme.text, (1.2 - distance).max(0.0) as f32);
            }
        }
    }
}
