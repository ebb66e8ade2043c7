//! A small line chart of figures over time.

use corelife_studio::view::axis::Axis;
use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::theme;

const TITLE_HEIGHT: f32 = 18.0;
const LABEL_FONT: FontId = FontId::proportional(11.0);
/// The least room for a mark on the axis of time, and on that of values.
const MARK_SPACING: [f32; 2] = [56.0, 18.0];

/// How a chart says what its heights mean.
pub(crate) enum Scale<'a> {
    /// The value at the top, and how it is written there.
    Top(f64, String),
    /// Axes: of percentages that reach this fraction, and of time from 0 in this unit.
    PercentAxes { highest: f64, unit: &'a str },
}

pub(crate) struct Chart<'a> {
    pub title: &'a str,
    pub height: f32,
    /// The first and last time shown.
    pub times: [u64; 2],
    pub scale: Scale<'a>,
    /// A time to mark with a line.
    pub now: Option<u64>,
}

impl Chart<'_> {
    /// Draws lines of (time, value) across the width of `ui`. Returns the time that is clicked or dragged over.
    pub fn show<L>(self, ui: &mut Ui, lines: impl IntoIterator<Item = (Color32, L)>) -> Option<u64>
    where
        L: Iterator<Item = (u64, f64)>,
    {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), self.height), Sense::CLICK | Sense::DRAG);
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 6, theme::BACKDROP);
        let inner = rect.shrink2(vec2(8.0, 5.0));
        let font = FontId::proportional(12.0);
        painter.text(inner.left_top(), Align2::LEFT_TOP, self.title, font.clone(), theme::TEXT);
        let below_title = inner.with_min_y(inner.top() + TITLE_HEIGHT);
        let (plot, top) = match self.scale {
            Scale::Top(top, label) => {
                painter.text(inner.right_top(), Align2::RIGHT_TOP, label, font, theme::MUTED);
                for y in [below_title.top(), below_title.bottom()] {
                    painter.hline(below_title.x_range(), y, (1.0, theme::RAISED));
                }
                (below_title, top)
            }
            Scale::PercentAxes { highest, unit } => {
                painter.text(inner.right_top(), Align2::RIGHT_TOP, format!("by {unit}"), font, theme::MUTED);
                percent_axes(&painter, below_title, self.times[1], highest)
            }
        };
        let [first, last] = self.times;
        let span = last.saturating_sub(first).max(1) as f64;
        let x_of = |time: u64| plot.left() + plot.width() * (time.saturating_sub(first) as f64 / span) as f32;
        let y_of = |value: f64| plot.bottom() - plot.height() * (value / top.max(f64::MIN_POSITIVE)) as f32;
        for (colour, line) in lines {
            let mut points: Vec<_> = line.map(|(time, value)| pos2(x_of(time), y_of(value))).collect();
            // Points closer than a pixel make egui's joints spike.
            points.dedup_by(|next, kept| next.x - kept.x < 1.0);
            painter.add(Shape::line(points, Stroke::new(1.3, colour)));
        }
        if let Some(now) = self.now {
            painter.vline(x_of(now), plot.y_range(), (1.0, theme::MUTED));
        }
        let pointer = response.interact_pointer_pos()?;
        Some(first + (f64::from((pointer.x - plot.left()) / plot.width()).clamp(0.0, 1.0) * span).round() as u64)
    }
}

/// Draws both axes within `room`. Returns what is left for the lines, and the fraction at its top.
fn percent_axes(painter: &Painter, room: Rect, last_time: u64, highest: f64) -> (Rect, f64) {
    let plot = Rect::from_min_max(room.min + vec2(32.0, 4.0), room.max - vec2(14.0, 15.0));
    let across = Axis::up_to(last_time, (plot.width() / MARK_SPACING[0]) as u64);
    let up = Axis::of_percent(highest, (plot.height() / MARK_SPACING[1]).clamp(2.0, 4.0) as u64);
    let label = |at, anchor, text| painter.text(at, anchor, text, LABEL_FONT, theme::MUTED);
    for (place, number) in up.marks() {
        let y = plot.bottom() - plot.height() * place as f32;
        painter.hline(plot.x_range(), y, (1.0, theme::RAISED));
        label(pos2(plot.left() - 5.0, y), Align2::RIGHT_CENTER, format!("{number}%"));
    }
    for (place, number) in across.marks() {
        let x = plot.left() + plot.width() * place as f32;
        painter.vline(x, plot.bottom()..=plot.bottom() + 3.0, (1.0, theme::MUTED));
        label(pos2(x, plot.bottom() + 4.0), Align2::CENTER_TOP, number);
    }
    painter.add(Shape::line(vec![plot.left_top(), plot.left_bottom(), plot.right_bottom()], (1.0, theme::MUTED)));
    (plot, up.end as f64 / 100.0)
}
