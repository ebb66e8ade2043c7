//! A small line chart of figures over time.

use egui::{Align2, Color32, FontId, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::theme;

const TITLE_HEIGHT: f32 = 18.0;

pub(crate) struct Chart<'a> {
    pub title: &'a str,
    pub height: f32,
    /// The first and last time shown.
    pub times: [u64; 2],
    /// The value at the top, and how it is written there.
    pub top: (f64, String),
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
        painter.text(inner.right_top(), Align2::RIGHT_TOP, self.top.1, font, theme::MUTED);
        let plot = inner.with_min_y(inner.top() + TITLE_HEIGHT);
        for y in [plot.top(), plot.bottom()] {
            painter.hline(plot.x_range(), y, (1.0, theme::RAISED));
        }
        let [first, last] = self.times;
        let span = last.saturating_sub(first).max(1) as f64;
        let x_of = |time: u64| plot.left() + plot.width() * (time.saturating_sub(first) as f64 / span) as f32;
        let y_of = |value: f64| plot.bottom() - plot.height() * (value / self.top.0.max(f64::MIN_POSITIVE)) as f32;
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
