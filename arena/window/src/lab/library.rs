//! The dialog that lists the user's patterns and the classics, with a picture of the chosen one.

use std::rc::Rc;

use corelife_life::{Cells, Pattern};
use corelife_studio::host::files::Files;
use corelife_studio::patterns::{self, ListedPattern, PatternLibrary};
use corelife_text::{printable, shortened};
use egui::{Button, Context, Key, Rect, RichText, Sense, Ui, Vec2, vec2};

use super::prompt::Prompt;
use crate::problem::{Problem, Result};
use crate::{dialog, double_click, theme};

const ROW_HEIGHT: f32 = 26.0;

pub(super) enum Choice {
    Open(Pattern),
    Stamp(Pattern),
    Cancel,
}

struct Item {
    entry: ListedPattern,
    is_own: bool,
}

impl Item {
    fn matches(&self, search: &str) -> bool {
        let ListedPattern { name, credit, description, .. } = &self.entry;
        let text = format!("{name} {credit} {description}").to_lowercase();
        search.split_whitespace().all(|word| text.contains(word))
    }

    fn read(&self, files: &dyn Files) -> Result<Pattern> {
        let name = &self.entry.name;
        if self.is_own {
            Ok(PatternLibrary::of(files)?.open(name)?)
        } else {
            patterns::classic(name).ok_or_else(|| Problem::new("no such classic"))
        }
    }
}

pub(super) struct Library {
    files: Rc<dyn Files>,
    items: Vec<Item>,
    search: Prompt,
    /// The place of the chosen item among those that match.
    row: usize,
    /// The item that was last read, and what it held.
    read: Option<(usize, Result<Pattern>)>,
}

impl Library {
    pub fn new(files: Rc<dyn Files>) -> Self {
        let mut search = Prompt::default();
        let own = PatternLibrary::of(&*files).and_then(|library| library.entries());
        let own = search.accept(own.map_err(Into::into)).unwrap_or_default();
        let own = own.into_iter().map(|entry| Item { entry, is_own: true });
        let classics = patterns::classics().into_iter().map(|entry| Item { entry, is_own: false });
        Self { files, items: own.chain(classics).collect(), search, row: 0, read: None }
    }

    /// The items that match, those that do so by name first.
    fn listed(&self) -> Vec<usize> {
        let search = self.search.text.trim().to_lowercase();
        let mut listed: Vec<usize> =
            (0..self.items.len()).filter(|&index| self.items[index].matches(&search)).collect();
        listed.sort_by_key(|&index| {
            let name = self.items[index].entry.name.to_lowercase();
            (name != search, !name.contains(&search))
        });
        listed
    }

    pub fn show(&mut self, ctx: &Context) -> Option<Choice> {
        let mut opens = false;
        let mut stamps = false;
        let cancelled = dialog::show(ctx, "Library", 720.0, |ui| {
            let before = self.search.text.clone();
            let entered = self.search.field(ui, "Search by name, discoverer or kind");
            if before != self.search.text {
                self.row = 0;
            }
            let height = dialog::room(ctx, 96.0).min(480.0);
            ui.columns_const(|[left, right]| {
                opens = self.list(left, height);
                self.details(right, height);
            });
            let ready = matches!(self.read, Some((_, Ok(_))));
            let (open, cancel) = dialog::buttons(ui, "Open", ready, |ui| {
                let stamp = ui.add_enabled(ready, Button::new("Stamp into scene"));
                stamps = stamp.on_hover_text("Add it to what is there  (Shift+Enter)").clicked();
            });
            let is_shifted =
                |event: &egui::Event| matches!(event, egui::Event::Key { modifiers, .. } if modifiers.shift);
            stamps |= entered && ui.input(|input| input.events.iter().any(is_shifted));
            opens |= open || entered;
            cancel
        });
        match &self.read {
            _ if cancelled => Some(Choice::Cancel),
            Some((_, Ok(pattern))) if stamps => Some(Choice::Stamp(pattern.clone())),
            Some((_, Ok(pattern))) if opens => Some(Choice::Open(pattern.clone())),
            _ => None,
        }
    }

    /// Returns whether an item was double-clicked.
    fn list(&mut self, ui: &mut Ui, height: f32) -> bool {
        let listed = self.listed();
        let mut opens = false;
        let [up, down] = [Key::ArrowUp, Key::ArrowDown].map(|key| ui.input(|input| input.num_presses(key)));
        self.row = (self.row + down).saturating_sub(up).min(listed.len().saturating_sub(1));
        dialog::well().show(ui, |ui| {
            ui.set_height(height);
            ui.spacing_mut().item_spacing.y = 0.0;
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for (row, &index) in listed.iter().enumerate() {
                    let Item { entry, is_own } = &self.items[index];
                    if row == self.row {
                        let band = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
                        ui.painter().rect_filled(band, 4, theme::ACCENT);
                        if up != down {
                            ui.scroll_to_rect(band, None);
                        }
                    }
                    let name = format!(
                        "{}{}",
                        theme::readable(&printable(&entry.name)),
                        if *is_own { "  (yours)" } else { "" }
                    );
                    let response = dialog::row(ui, ROW_HEIGHT, RichText::new(name));
                    if response.clicked() {
                        self.row = row;
                        opens = response.double_clicked();
                        double_click::allow_second_click(ui.ctx());
                    }
                }
                crate::focus::reveal(ui);
            });
        });
        let chosen = listed.get(self.row).copied();
        if chosen != self.read.as_ref().map(|&(index, _)| index) {
            self.read = chosen.map(|index| (index, self.items[index].read(&*self.files)));
        }
        opens
    }

    fn details(&self, ui: &mut Ui, height: f32) {
        let Some((index, pattern)) = &self.read else {
            ui.label(theme::note("No pattern matches."));
            return;
        };
        let entry = &self.items[*index].entry;
        egui::ScrollArea::vertical().id_salt("details").max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.with_layout(egui::Layout::top_down(egui::Align::LEFT), |ui| {
                match pattern {
                    Ok(pattern) => thumbnail(ui, &pattern.cells, (height * 0.5).min(ui.available_width())),
                    Err(error) => _ = ui.colored_label(theme::DANGER, error.to_string()),
                }
                ui.label(RichText::new(printable(&entry.name)).size(16.0));
                ui.label(theme::note(printable(&shortened(&entry.credit, 100))));
                ui.label(printable(&shortened(&entry.description, 240)));
            });
        });
    }
}

fn thumbnail(ui: &mut Ui, cells: &Cells, height: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 8, theme::BACKDROP);
    let Some(bounds) = cells.bounds() else { return };
    let size = vec2(bounds.width() as f32, bounds.height() as f32);
    let zoom = ((rect.size() - Vec2::splat(24.0)) / size).min_elem().min(18.0);
    let zoom = if zoom > 2.0 { zoom.floor() } else { zoom };
    let corner = (rect.center() - size * zoom / 2.0).round();
    let side = Vec2::splat((zoom - 1.0).max(1.0));
    cells.for_each_occupied(bounds, (-zoom.log2()).ceil().max(0.0) as u32, |x, y| {
        let offset = vec2((x - bounds.left) as f32, (y - bounds.top) as f32) * zoom;
        painter.rect_filled(Rect::from_min_size(corner + offset, side), 0, theme::colour(super::view::LIVE));
    });
}
