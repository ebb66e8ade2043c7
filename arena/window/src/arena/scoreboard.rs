//! The battle's clock, and how each warrior stands.

use corelife_studio::battle::bout::Bout;
use corelife_studio::view::palette::{self, Shades};
use corelife_text as text;
use corelife_vm::{Battle, Status};
use egui::text::LayoutJob;
use egui::{Align2, FontId, Rect, RichText, Sense, Ui, pos2, vec2};

use crate::theme::{self, colour, count};

/// The headings of the figures, and how far each column ends from the right.
const COLUMNS: [(&str, f32); 3] = [("Area", 122.0), ("Threads", 68.0), ("Strength", 8.0)];
/// The room that the figures take from a warrior's name.
const FIGURES_WIDTH: f32 = 172.0;
/// The height that a warrior needs for four lines of its strategy to stand under its figures.
const ROOM_FOR_STRATEGY: f32 = 112.0;

/// The tick, the population and each warrior's share of the field.
pub(super) fn clock(ui: &mut Ui, battle: &Battle) {
    let settings = battle.settings();
    let field = battle.field();
    let life = if settings.life { format!("{} alive", count(field.population())) } else { "no Life".into() };
    let under_way = if battle.is_mid_tick() { "+" } else { "" };
    let clock = format!("Tick {}{under_way} of {}", count(battle.ticks()), count(settings.tick_limit));
    egui::Sides::new().show(ui, |ui| ui.label(clock), |ui| ui.label(theme::note(life)));
    let share = |status: Status| status.area as f32 / settings.size.area() as f32;
    let shares = battle.warriors().zip(&palette::WARRIORS).map(|(status, shades)| (share(status), colour(shades.full)));
    theme::bar(ui, 8.0, shares);
}

/// A row for each warrior, within `room` points of height if they can be. Returns one whose "Why?" was clicked.
pub(super) fn show(ui: &mut Ui, bout: &Bout, battle: &Battle, room: f32) -> Option<usize> {
    let (headings, response) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    response.on_hover_text("Strength is area for each thread. It sets the odds of writing on an enemy's square.");
    for (heading, inset) in COLUMNS {
        let at = pos2(headings.right() - inset, headings.bottom());
        ui.painter().text(at, Align2::RIGHT_BOTTOM, heading, FontId::proportional(12.0), theme::MUTED);
    }
    let largest = battle.warriors().map(|status| status.area).max().unwrap_or(0).max(1);
    let each = (room - 20.0) / bout.entrants.len() as f32;
    let height = (each - 6.0).clamp(30.0, 44.0).floor();
    let roomy = each >= ROOM_FOR_STRATEGY;
    let mut asked = None;
    for (warrior, (name, status)) in super::rows::names(bout).into_iter().zip(battle.warriors()).enumerate() {
        let shades = &palette::WARRIORS[warrior];
        let strategy = theme::readable(&text::printable(&bout.entrants[warrior].warrior.strategy.join(" ")));
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        row(ui, rect, &name, status, shades, largest);
        if status.exit.is_some() && why_button(ui, rect) {
            asked = Some(warrior);
        }
        if roomy && !strategy.is_empty() {
            let mut job = LayoutJob::simple(strategy.clone(), FontId::proportional(12.0), theme::MUTED, rect.width());
            job.wrap.max_rows = 4;
            ui.label(ui.painter().layout_job(job));
            ui.add_space(4.0);
        }
        response.on_hover_ui(|ui| {
            ui.label(RichText::new(name).color(colour(shades.text)));
            ui.label(strategy);
        });
    }
    asked
}

fn why_button(ui: &mut Ui, row: Rect) -> bool {
    let rect = Rect::from_center_size(pos2(row.right() - 27.0, row.center().y - 3.0), vec2(44.0, 20.0));
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    ui.add(egui::Button::new(RichText::new("Why?").small()).fill(theme::LINE))
        .on_hover_text("Why did it die?")
        .clicked()
}

fn row(ui: &Ui, rect: Rect, name: &str, status: Status, shades: &Shades, largest_area: u32) {
    let mut painter = ui.painter().clone();
    painter.rect_filled(rect, 6, theme::RAISED);
    let middle = rect.center().y - 3.0;
    let figure = |painter: &egui::Painter, column: usize, text: String, font, tint| {
        painter.text(pos2(rect.right() - COLUMNS[column].1, middle), Align2::RIGHT_CENTER, text, font, tint);
    };
    let digits = FontId::monospace(12.0);
    if status.exit.is_some() {
        figure(&painter, 1, "out".into(), FontId::proportional(12.0), theme::MUTED);
        painter.set_opacity(0.55);
    } else {
        figure(&painter, 1, count(status.threads), digits.clone(), theme::TEXT);
        figure(&painter, 2, strength(status.area, status.threads), digits.clone(), theme::TEXT);
    }
    figure(&painter, 0, count(status.area), digits, theme::TEXT);

    let mut job = LayoutJob::simple_singleline(name.into(), FontId::proportional(15.0), colour(shades.text));
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - FIGURES_WIDTH - 10.0);
    let name = painter.layout_job(job);
    painter.galley(pos2(rect.left() + 10.0, middle - name.size().y / 2.0), name, theme::TEXT);

    let length = (rect.width() - 18.0) * status.area as f32 / largest_area as f32;
    let bar = Rect::from_min_size(pos2(rect.left() + 10.0, middle + 11.0), vec2(length.max(3.0), 3.0));
    painter.rect_filled(bar, 1.5, colour(shades.full));
}

/// Area for each thread, with a decimal while that matters. Threads can run out before the tick's end finds it.
fn strength(area: u32, threads: u32) -> String {
    match area.checked_div(threads) {
        None => "–".into(),
        Some(0..100) => format!("{:.1}", f64::from(area) / f64::from(threads)),
        Some(whole) => count(whole),
    }
}

#[cfg(test)]
mod tests {
    use super::strength;

    #[test]
    fn strength_is_area_for_each_thread() {
        assert_eq!([strength(144, 64), strength(4001, 2), strength(144, 0)], ["2.2", "2,000", "–"]);
    }
}
