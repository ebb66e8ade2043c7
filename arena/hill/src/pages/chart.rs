//! Ranks over time, as SVG: a line for each warrior, with the best rank at the top.

use corelife_text::shortened;
use maud::{Markup, html};

use super::layout::Links;
use crate::history::{RankLine, Ranks};

const ROW_HEIGHT: f64 = 20.0;
/// Beyond this many ranks, rows get narrower.
const MOST_ROWS: u32 = 50;
const WIDEST_STEP: usize = 28;
/// Room for a number of five digits.
const LABEL_WIDTH: usize = 56;
const PLOT_WIDTH: usize = 800;
const LEFT: usize = 44;
const TOP: f64 = 14.0;
const NAMES_WIDTH: usize = 230;
const AXIS_HEIGHT: f64 = 50.0;
/// In degrees. Steps of this much never meet, and keep neighbours far apart.
const GOLDEN_ANGLE: f64 = 137.508;

pub(super) fn ranks(ranks: &Ranks, links: Links) -> Markup {
    let all_ranks = ranks.lines.iter().flat_map(|line| &line.points).map(|&(_, rank)| rank);
    let Some(lowest) = all_ranks.max() else { return html! {} };
    let last = ranks.moments.len() - 1;
    let ranks_per_row = lowest.div_ceil(MOST_ROWS);
    let step = (PLOT_WIDTH / last.max(1)).min(WIDEST_STEP);
    let x = |moment: usize| LEFT + moment * step;
    let y = |rank: u32| (TOP + f64::from(rank - 1) * ROW_HEIGHT / f64::from(ranks_per_row)).round();
    let line = |RankLine { number, name, points }: &RankLine| {
        let first = points[0];
        let end = points[points.len() - 1];
        let is_on_hill = end.0 == last;
        html! {
            a class=[(!is_on_hill).then_some("gone")] href=(links.warrior(*number)) {
                title { (name) }
                g color=[is_on_hill.then(|| colour(end.1))] {
                    polyline points={ @for &(moment, rank) in points { (x(moment)) "," (y(rank)) " " } } {}
                    @for (moment, rank) in [first, end] { circle cx=(x(moment)) cy=(y(rank)) r="4" {} }
                }
                @if is_on_hill { text x=(x(last) + 10) y=(y(end.1) + 4.0) { (end.1) " " (shortened(name, 16)) } }
            }
        }
    };
    let labelled = (0..=last).rev().step_by(LABEL_WIDTH.div_ceil(step));
    html! {
        .chart {
            svg width=(x(last) + NAMES_WIDTH) height=(y(lowest) + AXIS_HEIGHT) role="group"
                aria-label="Rank after each change of the hill" {
                @for rank in (1..=lowest).step_by(ranks_per_row as usize) {
                    text x=(LEFT - 14) y=(y(rank) + 4.0) text-anchor="end" { (rank) }
                    line x1=(LEFT - 8) x2=(x(last)) y1=(y(rank)) y2=(y(rank)) {}
                }
                @for moment in labelled {
                    text x=(x(moment)) y=(y(lowest) + 26.0) text-anchor="middle" { (ranks.moments[moment]) }
                }
                text x=(x(last) + 26) y=(y(lowest) + 26.0) { "challenge" }
                @for one in &ranks.lines { (line(one)) }
            }
        }
    }
}

/// The colour of the line that ends at this rank. Like hues differ in lightness, and all show on white and on black.
fn colour(rank: u32) -> String {
    let hue = (250.0 + f64::from(rank - 1) * GOLDEN_ANGLE) % 360.0;
    let lightness = [0.6, 0.7, 0.5][rank as usize % 3];
    format!("oklch({lightness} 0.17 {hue:.0})")
}
