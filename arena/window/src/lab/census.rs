//! The list of what the run leaves, which takes turns with the chart of its population.

use corelife_life::census::{Census, ObjectCount};
use corelife_studio::lab::census::{LabCensus, Visit};
use corelife_studio::lab::geometry;
use corelife_text::shortened;
use egui::{Label, RichText, ScrollArea, Ui};

use super::LabScreen;
use crate::{keys, theme};

/// The pixels to a cell at which an object is shown, unless the view is closer already.
const OBJECT_ZOOM: f64 = 12.0;
const LONGEST_APGCODE: usize = 200;

#[derive(Default)]
pub(super) struct CensusPanel {
    /// It is only taken while it is shown.
    shown: Option<LabCensus>,
}

impl LabScreen {
    /// The buttons that choose between the chart and the census. Returns whether the census is chosen.
    pub(super) fn census_switch(&mut self, ui: &mut Ui) -> bool {
        let mut is_shown = self.census.shown.is_some() ^ (keys::typed(ui.ctx(), "c") % 2 == 1);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut is_shown, false, "Now").on_hover_text("This generation's figures  (C)");
            ui.selectable_value(&mut is_shown, true, "Census").on_hover_text("What the run leaves  (C)");
        });
        self.census.shown = is_shown.then(|| self.census.shown.take().unwrap_or_default());
        is_shown
    }

    pub(super) fn census_list(&mut self, ui: &mut Ui, height: f32) {
        let Some(state) = &mut self.census.shown else { return };
        state.follow(&self.lab, &*self.host);
        let list = ui.vertical(|ui| {
            ui.set_height(height);
            match state.result() {
                _ if self.lab.run.origin.cells.is_empty() => _ = ui.label(theme::note("There are no cells to run.")),
                Some(Ok(census)) => return objects(ui, census, state.visit()),
                Some(Err(error)) => _ = ui.label(theme::note(format!("No census: {error}.")).color(theme::DANGER)),
                None => {
                    ui.label(theme::note("Running until it settles…"));
                    ui.ctx().request_repaint();
                }
            }
            None
        });
        if let Some(place) = list.inner.and_then(|apgcode| state.go_to(&apgcode, &mut self.lab)) {
            let (x, y) = geometry::middle(place);
            self.camera.close_in_on([x as f64 + 0.5, y as f64 + 0.5], OBJECT_ZOOM);
        }
    }
}

/// Returns the apgcode that was clicked.
fn objects(ui: &mut Ui, census: &Census, visit: Option<&Visit>) -> Option<String> {
    ui.add(Label::new(format!("{census}.")).wrap());
    if census.objects.is_empty() {
        return None;
    }
    ui.label(theme::note("Click one to find it, and again for the next."));
    let mut clicked = None;
    let list = ScrollArea::vertical().id_salt("census").auto_shrink(false);
    list.show_rows(ui, ui.spacing().interact_size.y, census.objects.len(), |ui, rows| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
            for object in &census.objects[rows] {
                let index = visit.filter(|visit| visit.apgcode == object.apgcode).map(|visit| visit.index);
                let row = ui.selectable_label(index.is_some(), words(object, index));
                if row.on_hover_text(RichText::new(shortened(&object.apgcode, LONGEST_APGCODE)).monospace()).clicked() {
                    clicked = Some(object.apgcode.clone());
                }
            }
        });
    });
    clicked
}

fn words(object: &ObjectCount, visited: Option<usize>) -> String {
    let name = object.name.map_or_else(|| shortened(&object.apgcode, LONGEST_APGCODE), String::from);
    let which = visited.filter(|_| object.count > 1).map(|index| format!("  (no. {})", index + 1));
    format!("{} × {name}{}", theme::count(object.count), which.unwrap_or_default())
}
